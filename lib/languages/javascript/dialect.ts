import type { Dialect } from "../dialect.ts";
import { markupOf, scriptsOf } from "./_components.ts";
import { declare } from "./_declarations.ts";
import { form } from "./_form.ts";
import { importExpressions, importStatements } from "./_imports.ts";
import { lowering } from "./_lowering.ts";
import {
  withNamedImportTypes,
  withoutBareAmpersands,
  withoutNewerKeywords,
  withoutTypesOfTags,
  withSafeNames,
  withSeparatedSignatures,
} from "./_repairs.ts";
import { scoping } from "./_scoping.ts";

/** TypeScript, TSX and JavaScript. */
export const dialect: Dialect = {
  form,
  lowering,
  scoping,
  declare,
  disguise: (text, path) => withSafeNames(scriptsOf(text, path)),
  unparsed: markupOf,
  repairs: [withSeparatedSignatures],
  laterRepairs: [
    withNamedImportTypes,
    withoutNewerKeywords,
    withoutTypesOfTags,
    withoutBareAmpersands,
  ],
  importCue: /import|require|from/g,
  importStatements,
  importExpressions,
  visibility: new Set(["export", "default", "accessibility_modifier"]),
  orderedOverloads: true,
};
