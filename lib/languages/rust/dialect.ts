import { type Dialect, wildcardSources } from "../dialect.ts";
import { declare } from "./_declarations.ts";
import { form } from "./_form.ts";
import { importExpressions, importStatements, useByPath } from "./_imports.ts";
import { lowering } from "./_lowering.ts";
import { scoping } from "./_scoping.ts";

/** Rust. */
export const dialect: Dialect = {
  form,
  lowering,
  scoping,
  declare,
  importCue: /\b(use|mod)\b/g,
  importStatements,
  importExpressions,
  visibility: new Set(["visibility_modifier"]),
  orderedOverloads: false,
  useByPath,
  implicitSources: (_name, imports) => wildcardSources(imports),
};
