import { wordSet } from "../../text/word_set.ts";
import { stringValue } from "../../syntax/tree/syntax.ts";
import { type Dialect, type ImportReader, wildcardSources } from "../dialect.ts";
import { declare } from "./_declarations.ts";
import { form } from "./_form.ts";
import { scoping } from "./_scoping.ts";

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
export const go: Dialect = {
  form,
  scoping,
  declare,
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
