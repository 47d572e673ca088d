/** What is done with one source file's tree, in a worker or not. */

import { roleOf } from "../../../../lib/languages/table.ts";
import { offeredNames } from "../../../../lib/model/declarations.ts";
import { lowerFile } from "../../../../lib/model/module.ts";
import type { UnanalysedKind } from "../../../../lib/syntax/analyse.ts";
import type { ParsedFile } from "../../../../lib/syntax/parser.ts";
import { type RouteNotes, scanRoutes } from "./routes/scan.ts";
import { mergeMarkerLine, type SyntaxDamage, syntaxDamage } from "./syntax_damage.ts";
import { scanTests, type TestNote } from "./tests/scan.ts";
import { scanValues, type ValueNotes } from "./values/scan.ts";

/** Why a file has no other notes. */
export interface Refusal {
  reason: string;
  line?: number;
  kind?: UnanalysedKind;
}

/** All that is kept of one source file. Each kind is stored, and decoded, by itself. */
export interface Notes extends RouteNotes {
  values?: ValueNotes;
  /** With these, a search for a name does not depend on the files that lack it. */
  offered?: string[];
  tests?: TestNote[];
  damage?: SyntaxDamage;
  refusal?: Refusal;
}

/** A file's notes as JSON, which crosses threads faster than objects do and is stored as it is. */
export function scanFile(file: ParsedFile): Record<string, string> {
  const present = Object.entries(notesOn(file)).filter(([, notes]) => notes !== undefined);
  return Object.fromEntries(present.map(([kind, notes]) => [kind, JSON.stringify(notes)]));
}

function notesOn(file: ParsedFile): Notes {
  // Asked even if no extractor wants the tree: garbage has no facts, yet must not make any stale.
  const damage = file.hasErrors ? syntaxDamage(file) : undefined;
  const line = damage && mergeMarkerLine(file.text);
  if (line) return { refusal: { line, reason: "it holds the markers of an unfinished merge" } };
  if (roleOf(file.path) === "test") return { damage, tests: scanTests(file) };
  const [form, values] = [lowerFile(file), scanValues(file)];
  const offered = [form, values].flatMap((it) => it ? offeredNames(it, file.path) : []);
  return {
    damage,
    ...scanRoutes(file.language, file.path, form),
    values,
    offered: [...new Set(offered)],
    tests: file.language.hasInlineTests ? scanTests(file, lowerFile) : undefined,
  };
}
