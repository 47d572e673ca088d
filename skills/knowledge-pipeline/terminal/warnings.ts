/** What goes to stderr after a run, whatever the format of the report. */

import { counted, oneLine } from "../../../lib/terminal/text.ts";
import { inert } from "../../../lib/terminal/workflow_command.ts";
import { PARTLY_PARSED } from "../reconcile/unchecked.ts";
import { blindSpotSentence, sidesSentence } from "../report/phrases.ts";
import type { PipelineResult } from "../result.ts";

const MAX_NAMED = 3;

/** Lines that each end in a newline. `hasLog` says that the report lists the removals itself. */
export function warnings(result: PipelineResult, { hasLog }: { hasLog: boolean }): string {
  const removals = hasLog ? [] : result.remediations.filter(({ action }) => action === "removed");
  return [
    ...result.unreadable.map((source) => `Warning: ${blindSpotSentence(source)}`),
    ...removals.map(({ id, path }) => `Removed ${id}, last seen in ${path}`),
    ...result.remarks,
    ...partlyParsedLines(result),
    ...uncertainLines(result),
  ].map((line) => inert(`${oneLine(line)}\n`)).join("");
}

function partlyParsedLines({ skipped }: PipelineResult): string[] {
  const partial = skipped.filter(({ reason }) => reason.startsWith(PARTLY_PARSED));
  if (partial.length === 0) return [];
  const names = partial.slice(0, MAX_NAMED).map(({ path }) => path).join(", ");
  const more = partial.length > MAX_NAMED ? ", ... (--json lists all under skipped)" : "";
  return [`Read around syntax errors in ${counted(partial.length, "file")}: ${names}${more}`];
}

function uncertainLines({ disagreements }: PipelineResult): string[] {
  const uncertain = disagreements.filter(({ status }) => status === "uncertain");
  const lines = uncertain.slice(0, MAX_NAMED).map(({ name, sources }) =>
    `Perhaps a contradiction on ${sidesSentence({ name, sources })}`
  );
  const rest = uncertain.length - lines.length;
  return rest > 0 ? [...lines, `... and ${rest} more; --check-contradictions lists all`] : lines;
}
