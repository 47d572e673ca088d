/** The URL mode: links, gathered files and `--refresh`. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import type { ExitCode } from "../../../lib/errors.ts";
import { isWithin, projectPath } from "../../../lib/files/paths.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { withProgress } from "../../../lib/terminal/progress.ts";
import { counted, oneLine, painter } from "../../../lib/terminal/text.ts";
import { createRun, type FetchOptions, type RefreshReport } from "../gather.ts";
import { outputFolder } from "../output/folder.ts";
import type { GatherResult } from "../result.ts";
import { servicesOf } from "../services.ts";
import { gatherTargets } from "../targets.ts";
import { confirmPrivate } from "./confirm.ts";
import { confirmedUrls, readRequest } from "./request.ts";

const STYLES = { created: "green", changed: "yellow", unchanged: "dim", failed: "red" } as const;

/** Gives `undefined` if the command line and stdin ask for nothing. */
export async function runUrls(invocation: Invocation, io: Io): Promise<ExitCode | undefined> {
  const { targets, skipped } = await readRequest(invocation, io);
  if (targets.length === 0 && !invocation.has("refresh")) return undefined;
  const given = confirmedUrls(invocation);
  // Where the front door has named the handlers, it has also asked.
  const answers = invocation.has("handler") ? [] : await confirmPrivate(targets, given, io);
  const seconds = invocation.integer("timeout", 1);
  const results = await withProgress(io, (report) => {
    const options: FetchOptions = {
      services: servicesOf(io.env),
      allowPrivate: [...given, ...answers],
      timeoutMs: seconds && seconds * 1000,
      fetch: io.fetch,
      now: io.now,
      onProgress: (done, total) => report(`Gathering: ${done} of ${total} done`),
      onStatus: report,
    };
    const run = createRun(options, (it) => outputFolder(invocation, io, it.folderVariable));
    return gatherTargets(targets, run);
  });
  printReport({ results, skipped }, invocation, io);
  const hasFailed = results.some(({ status }) => status === "failed") ||
    skipped.some(({ isError }) => isError);
  return hasFailed ? 1 : 0;
}

/** Prints a line for each target; reasons and notes go to stderr. */
function printReport(report: RefreshReport, invocation: Invocation, io: Io): void {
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
