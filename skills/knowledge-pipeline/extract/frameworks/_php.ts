import type { Program } from "../code/routes/program.ts";
import type { Class } from "../code/routes/values.ts";

/** The class that the file `from` names in a string, such as `App\Controller\Blog`. */
export function phpClassNamed(
  { sources, modules }: Program,
  { from, name }: { from: string; name: string },
): Class | undefined {
  const namespace = name.split("\\").filter((it) => /^\w+$/.test(it));
  const own = namespace.pop();
  // Any file of the language will do to ask from, and a settings file will not.
  const [file] = own ? sources.resolve(`${from}.php`, namespace.join("."), own) : [];
  return file ? modules.classesIn(file).find((it) => it.name === own) : undefined;
}
