import { type Dialect, wildcardSources } from "../dialect.ts";
import { declare, importExpressions, importStatements, scoping, useByPath } from "./_outline.ts";
import { form } from "./_form.ts";
import { lowering } from "./_lowering.ts";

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
