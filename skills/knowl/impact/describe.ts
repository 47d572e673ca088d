/** Saying what changed. */

import { oneLine } from "../../../lib/terminal/text.ts";
import { isSecretFile } from "../../../lib/text/secrets.ts";
import type { Change, Step } from "./compare.ts";
import type { Detail } from "./finding_rows.ts";
import { describeSpans, linesIn, readable, union } from "./lines.ts";
import { EXPORT_PREFIX, NOTHING, WHOLE_FILE } from "./version.ts";

const MAX_NAMED = 6;
const MAX_HUNKS = 3;
const MAX_LINES_PER_SIDE = 4;
const LINE_WIDTH = 160;

export function describeChanges(step: Step, changes: readonly Change[], read: string[]): Detail {
  const { path } = step.before;
  const phrases = changes.slice(0, MAX_NAMED).map((change) => phraseFor(step, change));
  if (changes.length > MAX_NAMED) phrases.push(`${changes.length - MAX_NAMED} more`);
  return {
    path,
    symbols: changes.map(({ name }) => name).filter((name) => name !== WHOLE_FILE),
    read,
    summary: `${path}: ${phrases.join(", ")}${usedBy(path, read)}`,
    // Findings are shown to other sessions and outlive the file.
    diff: isSecretFile(path) ? [] : excerpt(step, changes),
  };
}

export function describeLoss(path: string, symbols: string[], read: string[]): Detail {
  return { path, symbols, read, summary: `${path} is gone${usedBy(path, read)}`, diff: [] };
}

function usedBy(path: string, read: string[]): string {
  const others = read.filter((each) => each !== path).slice(0, MAX_NAMED);
  return others.length > 0 ? ` (used by ${others.join(", ")})` : "";
}

function phraseFor({ before, after }: Step, { name, hunks }: Change): string {
  if (name === WHOLE_FILE) {
    if (after.snapshot.text === undefined) return "its content changed";
    const spans = union(hunks.map((hunk) => readable(hunk.after, after.lines.length)));
    return `${describeSpans(spans)} changed`;
  }
  const subject = name.replace(EXPORT_PREFIX, "the export ");
  if (after.meaningOf(name) === NOTHING) return `${subject} is gone`;
  return `${subject} ${before.meaningOf(name) === NOTHING ? "was added" : "changed"}`;
}

function excerpt({ before, after }: Step, changes: readonly Change[]): string[] {
  const side = (sign: string, lines: string[]): string[] => {
    const written = lines.filter(Boolean);
    const shown = written.slice(0, MAX_LINES_PER_SIDE).map((line) => oneLine(line, LINE_WIDTH));
    return [...shown, ...written.length > shown.length ? ["…"] : []].map((it) => `${sign} ${it}`);
  };
  return [...new Set(changes.flatMap(({ hunks }) => hunks))].slice(0, MAX_HUNKS).flatMap((hunk) => [
    ...side("-", linesIn(before.lines, hunk.before)),
    ...side("+", linesIn(after.lines, hunk.after)),
  ]);
}
