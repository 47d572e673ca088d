/**
 * Runs one function over the syntax trees of many files, spread over this thread and workers.
 *
 * A consumer writes the function, a worker entry that is only `serveAnalysis(theFunction)`, and
 * calls {@linkcode analyseFiles} with both. Importing this module loads no parser.
 * @module
 */
import { readFile } from "./pool/_analyse_file.ts";
import { runInThreads } from "./pool/_workers.ts";
import type { AnalyseOptions, FileOutcome, Job, ReadFile } from "./pool/types.ts";

export { serveAnalysis } from "./pool/_workers.ts";
export type { Analyse, AnalyseOptions, FileOutcome, UnanalysedKind } from "./pool/types.ts";

/** A worker takes as long to start as half this many typical files take to parse. */
const FILES_WORTH_A_WORKER = 120;
/** Each worker holds its own grammars and heap, about 100 MB. */
const MAX_WORKERS = 2;

/** Analyses project-relative `paths` and gives one outcome for each, in the same order. */
export async function analyseFiles<Result, Context = undefined>(
  paths: readonly string[],
  options: AnalyseOptions<Result, Context>,
): Promise<FileOutcome<Result>[]> {
  const { worker, analyse, pause, onOutcome, onProgress, includeGenerated = false } = options;
  const job: Job<Context> = { includeGenerated, context: options.context as Context };
  const outcomes = new Array<FileOutcome<Result>>(paths.length);
  const read = (path: string): ReadFile => readFile(path, options);
  let done = 0;
  const record = (index: number, outcome: FileOutcome<Result>): void => {
    outcomes[index] = outcome;
    onOutcome?.(outcome);
    onProgress?.(++done, paths.length);
  };

  const count = options.workers ?? Math.min(
    navigator.hardwareConcurrency - 1,
    MAX_WORKERS,
    Math.floor(paths.length / FILES_WORTH_A_WORKER),
  );
  await runInThreads(paths, { worker, count, pause, job, analyse, read, record });
  return outcomes;
}
