/** The URL mode: links, gathered files and `--refresh`. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import type { ExitCode } from "../../../lib/errors.ts";
import type { Io } from "../../../lib/terminal/io.ts";
import { withProgress } from "../../../lib/terminal/progress.ts";
import { createRun, type FetchOptions } from "../gather.ts";
import { outputFolder } from "../output/folder.ts";
import { servicesOf } from "../services.ts";
import { gatherTargets } from "../targets.ts";
import { confirmPrivate } from "./confirm.ts";
import { printReport } from "./report.ts";
import { confirmedUrls, readRequest } from "./request.ts";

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
