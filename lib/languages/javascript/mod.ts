import type { Dialect } from "../dialect.ts";
import { declare } from "./_declarations.ts";
import { form } from "./_form.ts";
import { importExpressions, importStatements } from "./_imports.ts";
import { scoping } from "./_scoping.ts";

/** TypeScript, TSX and JavaScript. */
export const javascript: Dialect = {
  form,
  scoping,
  declare,
  importCue: /import|require|from/g,
  importStatements,
  importExpressions,
  visibility: new Set(["export", "default", "accessibility_modifier"]),
  orderedOverloads: true,
};
