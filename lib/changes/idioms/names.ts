/** One spelling for a thing of another module, whether it is imported by its name or its owner's. */
import type { Compound, Import, Node } from "../../model/form.ts";
import { dottedName, is, reference } from "../../model/nodes.ts";

/** What standard libraries offer under two names. */
const SYNONYMS = new Map([
  ["datetime.UTC", "datetime.timezone.utc"],
  ["globalThis", "window"],
  ["Number.parseFloat", "parseFloat"],
  ["Number.parseInt", "parseInt"],
]);

/** Gives the full name of a reference in a file with these imports, unless it has that already. */
export function plainNames(imports: readonly Import[]): (node: Compound) => Node | undefined {
  const imported = new Map(imports.flatMap(({ specifier, names }) =>
    // A path says where a module is, and is no part of any name.
    /^\.|\//.test(specifier) ? [] : names.map(({ imported, local }) => {
      const own = imported === "*" || imported === "default" ? [] : [imported];
      return [local, [...specifier.split(/\.|::/), ...own].join(".")];
    })
  ));
  return (node) => {
    if (!is(node, "name") && !is(node, "access")) return undefined;
    const written = dottedName(node);
    const full = (is(node, "name") && imported.get(written)) || written;
    const plain = SYNONYMS.get(full) ?? full;
    return plain === written ? undefined : reference(plain.split("."));
  };
}
