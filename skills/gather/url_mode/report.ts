/** Telling the user what was gathered. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { isWithin, projectPath } from "../../../lib/files/paths.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { counted, oneLine, painter } from "../../../lib/terminal/text.ts";
import type { RefreshReport } from "../gather.ts";
import type { GatherResult } from "../result.ts";

const STYLES = { created: "green", changed: "yellow", unchanged: "dim", failed: "red" } as const;

/** Prints a line for each target; reasons and notes go to stderr. */
export function printReport(report: RefreshReport, invocation: Invocation, io: Io): void {
  const { results, skipped } = withShortPaths(report, io.cwd);
  const asJson = invocation.has("json");
  const paint = painter(io.colour);
  for (const { url, change, output, kept, failure, notes } of results) {
    const word = change ?? "failed";
    if (!asJson) io.out(`${paint(STYLES[word], word.padEnd(9))}  ${oneLine(output ?? url)}\n`);
    const remarks = [failure?.message, kept && `Kept the earlier copy, ${kept}`, ...notes];
    for (const remark of remarks) if (remark) io.err(`${oneLine(`${url}: ${remark}`)}\n`);
  }
  for (const { path, reason } of skipped) io.err(`${oneLine(`Skipped ${path}: ${reason}`)}\n`);
  if (asJson) printJson(io, { results, skipped });
  else if (invocation.has("refresh")) io.err(`${summaryOf(results)}\n`);
  else if (io.ask && results.some(({ change }) => change === "created")) {
    io.err("For background on any of this: lorekit gather --search <query>\n");
  }
}

function summaryOf(results: GatherResult[]): string {
  if (results.length === 0) return "Nothing to refresh: the output folder has no gathered file";
  const groups = Map.groupBy(results, ({ change }) => change ?? "failed");
  const counts = [...groups].map(([word, group]) => `${group.length} ${word}`);
  return `Refreshed ${counted(results.length, "source")}: ${counts.join(", ")}`;
}

function withShortPaths({ results, skipped }: RefreshReport, cwd: string): RefreshReport {
  const short = (path: string): string => isWithin(cwd, path) ? projectPath(cwd, path) : path;
  return {
    results: results.map((result) => ({
      ...result,
      output: result.output && short(result.output),
      kept: result.kept && short(result.kept),
      meta: result.meta && short(result.meta),
    })),
    skipped: skipped.map((entry) => ({ ...entry, path: short(entry.path) })),
  };
}
