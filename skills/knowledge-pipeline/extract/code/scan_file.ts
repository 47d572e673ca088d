/** What is done with one source file's tree, in a worker or not. */

import type { ParsedFile } from "../../../../lib/syntax/parser.ts";
import { scan as scanConstants } from "./constants/scan.ts";
import type { FileScan } from "./file_scan.ts";
import { scan as scanRoutes } from "./routes/scan.ts";
import { mergeMarkerLine, syntaxDamage } from "./syntax_damage.ts";
import { scan as scanTests } from "./tests/scan.ts";
import { roleOf } from "../../../../lib/languages/table.ts";
import { scan as scanValidation } from "./validation/scan.ts";

/** Runs the extractors that apply to this file. */
export function scanFile(file: ParsedFile): FileScan {
  // Asked even if no extractor wants the tree: garbage has no facts, yet must not make any stale.
  const damage = file.hasErrors ? syntaxDamage(file) : undefined;
  const line = damage && mergeMarkerLine(file.text);
  if (line) return { unreadable: { line, reason: "it holds the markers of an unfinished merge" } };
  if (roleOf(file.path) === "test") return { damage, notes: { tests: scanTests(file) } };
  const notes = {
    routes: scanRoutes(file),
    validation: scanValidation(file),
    constants: scanConstants(file),
    // Rust keeps its tests beside the code.
    tests: file.language.name === "rust" ? scanTests(file) : undefined,
  };
  return { damage, notes };
}
