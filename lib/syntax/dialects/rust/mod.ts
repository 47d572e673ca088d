import { type Dialect, wildcardSources } from "../dialect.ts";
import { declare } from "./_declarations.ts";
import { form } from "./_form.ts";
import { importExpressions, importStatements } from "./_imports.ts";
import { scoping } from "./_scoping.ts";

/** Rust. */
export const rust: Dialect = {
  form,
  scoping,
  declare,
  importStatements,
  importExpressions,
  visibility: new Set(["visibility_modifier"]),
  orderedOverloads: false,
  implicitSources: (_name, imports) => wildcardSources(imports),
};
