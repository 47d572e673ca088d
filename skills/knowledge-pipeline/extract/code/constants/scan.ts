/** Notes a file's enums, constants and settings. */
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import type { ValueNotes } from "../values/notes.ts";
import { scanValues } from "../values/scan.ts";
import { settingsIn } from "./scan_settings.ts";

/** What the linker gets. */
export type Notes = ValueNotes;

/** The file's declarations, and the defaults it gives to settings anywhere in its code. */
export function scan(file: ParsedFile): Notes | undefined {
  return scanValues(file, settingsIn(file));
}
