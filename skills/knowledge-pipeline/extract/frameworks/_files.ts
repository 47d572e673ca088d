/** For frameworks whose routes are files, and whose handlers are what those export. */
import { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import type { Value } from "../code/routes/values.ts";

/** An export, with a call at its place through which to declare it. */
export interface Export {
  value: Value;
  call: Call;
}

/** What a file exports, by name. */
export function exportsAt(program: Program, file: string): Map<string, Export> {
  const scope = program.modules.load(file);
  if (!scope) return new Map();
  const exported = [...program.modules.exportsOf({ kind: "module", files: [file] })];
  return new Map(exported.map(([name, value]) => {
    const isHere = value.kind === "function" && value.scope === scope;
    const line = (isHere ? value.func : scope.slots.get(name)?.declaration)?.line ??
      scope.file.form.imports.find(({ names }) => names.some((it) => it.local === name))?.line;
    const site = { scope, line: line ?? 1 };
    return [name, { value, call: new Call(program, { name, args: [], site }) }];
  }));
}
