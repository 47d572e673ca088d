/** Notes a file's schemas and annotated classes, and the constants that their bounds may use. */
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import type { ValueNotes } from "../values/notes.ts";
import { scanValues } from "../values/scan.ts";
import { boundedParameters } from "./scan_parameters.ts";
import { inlineSchemas } from "./schemas/scan_inline.ts";

/** What the linker gets. */
export type Notes = ValueNotes;

/** The file's declarations, with the rules that it states in functions and their parameters. */
export function scan(file: ParsedFile): Notes | undefined {
  if (file.language.name === "python") return scanValues(file, boundedParameters(file));
  return scanValues(file, file.language.name === "javascript" ? inlineSchemas(file) : []);
}
