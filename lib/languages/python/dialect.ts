import { type Dialect, wildcardSources } from "../dialect.ts";
import { declare, importStatements, scoping } from "./_outline.ts";
import { form } from "./_form.ts";
import { lowering } from "./_lowering.ts";

/** Python. */
export const dialect: Dialect = {
  form,
  lowering,
  scoping,
  declare,
  importCue: /import/g,
  importStatements,
  visibility: new Set(),
  orderedOverloads: true,
  implicitSources: (_name, imports) => wildcardSources(imports),
};
