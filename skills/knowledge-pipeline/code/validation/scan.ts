/** Notes a file's schemas and annotated classes, and the constants that their bounds may use. */
import { familyOf } from "../../../../lib/syntax/languages.ts";
import type { ParsedFile } from "../../../../lib/syntax/parser.ts";
import type { ValueNotes } from "../values/notes.ts";
import { scanValues } from "../values/scan.ts";
import { inlineSchemas } from "./schemas/scan_inline.ts";

/** What the linker gets. */
export type Notes = ValueNotes;

/** The file's declarations, with the schemas that it builds in functions and arguments. */
export function scan(file: ParsedFile): Notes | undefined {
  return scanValues(file, familyOf(file.language) === "javascript" ? inlineSchemas(file) : []);
}
