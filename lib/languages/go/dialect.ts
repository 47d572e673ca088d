import type { Node } from "web-tree-sitter";
import { wordSet } from "../../text/word_set.ts";
import { stringValue } from "../../syntax/tree/syntax.ts";
import { type Dialect, type ImportReader, wildcardSources } from "../dialect.ts";
import { declare, scoping } from "./_outline.ts";
import { form } from "./_form.ts";
import { lowering } from "./_lowering.ts";

const PREDECLARED = wordSet(`
  _ any append bool byte cap clear close comparable complex complex64 complex128 copy delete error
  float32 float64 imag int int8 int16 int32 int64 len make max min new panic print println real
  recover rune string uint uint8 uint16 uint32 uint64 uintptr
`);

const readImports: ImportReader = (node) =>
  (node.find("import_spec_list") ?? node).filter("import_spec").map((spec) => {
    const specifier = stringValue(spec.get("path")) ?? "";
    const local = spec.get("name")?.spelling ?? packageName(specifier);
    const names = local === "." || local === "_" ? [] : [{ imported: "*", local }];
    return { specifier, names, wildcard: local === "." };
  });

/** Go. */
export const dialect: Dialect = {
  form,
  lowering,
  scoping,
  declare,
  // The grammar wants a type after `new`, which may be given a value. Another function takes either.
  laterRepairs: [
    (text) => text.replace(/\bnew(?=\((?!\s*(\[|(struct|map|chan|func|interface)\b)))/g, "New"),
  ],
  hasErrors,
  importCue: /import/g,
  importStatements: { import_declaration: readImports },
  visibility: new Set(),
  orderedOverloads: false,
  implicitSources: (name, imports) =>
    PREDECLARED.has(name) ? [] : [".", ...wildcardSources(imports)],
};

/** By convention: `chi` for `go-chi/chi/v5`, `yaml` for `yaml.v3`, `redis` for `go-redis`. */
function packageName(path: string): string {
  const last = path.replace(/[./]v\d+$/, "").split("/").at(-1) ?? path;
  return last.replace(/^go-|[-.]go$/, "").replaceAll("-", "");
}

/** Whether there are errors other than the `;` that may be left out before the `)` of a group. */
function hasErrors(root: Node): boolean {
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.isError) return true;
    const broken = node.children.filter((child) => child.hasError);
    if (broken.length === 0 && !lacksOnlyLastSemicolon(node)) return true;
    for (const child of broken) pending.push(child);
  }
  return false;
}

/** The missing token is hidden, so its place shows only by every other one being there. */
function lacksOnlyLastSemicolon(group: Node): boolean {
  if (group.type !== "const_declaration" && group.type !== "var_spec_list") return false;
  const parts = group.children.filter((child) => !child.isExtra);
  return parts.at(-1)?.type === ")" && parts.every((part, at) => {
    const next = parts[at + 1];
    return !part.isNamed || !next?.isNamed || next.startPosition.row > part.endPosition.row;
  });
}
