/** Finding, in today's code, the lines that a review thread was written on. */

import type { CodeVersion } from "../code/version.ts";
import { rangeName, type Target } from "../evidence/locator.ts";
import type { Passage } from "./draft.ts";

/** GitHub shows a comment under the last four lines of its hunk. */
const SHOWN_LINES = 4;
/** Shorter lines, such as `return nil`, are found anywhere. */
const TELLING_LENGTH = 12;

/** The declaration that now holds those lines, or the lines. Nothing if they have gone. */
export async function subjectToday(
  version: CodeVersion,
  { path, hunk }: NonNullable<Passage["subject"]>,
): Promise<Target | undefined> {
  if (version.tree.contentId(path) === undefined) return undefined;
  if (hunk === undefined) return { path };
  const today = version.once(`bare lines ${path}`, () => version.lines(path).map(bare));
  const written = hunk.split("\n").filter((line) => !/^(@@|-|\\)/.test(line))
    .slice(-SHOWN_LINES).map((line) => bare(line.slice(1)));
  const line = lineOf(written, today);
  if (line === undefined) return undefined;
  const symbols = (await version.outline(path))?.symbols ?? [];
  const holder = symbols.findLast((it) => it.line <= line && line <= it.endLine);
  return { path, name: holder?.name ?? rangeName({ line, endLine: line }) };
}

/** The one place that has the most of the lines, each at its own distance from the last. */
function lineOf(written: readonly string[], today: readonly string[]): number | undefined {
  const scores = today.map((_, end) =>
    written.filter((text, at) => text === today[end - (written.length - 1 - at)]).join("").length
  );
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const isCertain = best >= TELLING_LENGTH && scores.indexOf(best) === scores.lastIndexOf(best);
  return isCertain ? scores.indexOf(best) + 1 : undefined;
}

function bare(line: string): string {
  return line.replace(/\s+/g, "");
}
