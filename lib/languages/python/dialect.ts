import { type Dialect, wildcardSources } from "../dialect.ts";
import { declare } from "./_declarations.ts";
import { form } from "./_form.ts";
import { importStatements } from "./_imports.ts";
import { lowering } from "./_lowering.ts";
import { scoping } from "./_scoping.ts";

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
