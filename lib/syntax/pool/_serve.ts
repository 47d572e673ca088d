import "../../sandbox/env_shield.ts";
import { analyseFile } from "./_analyse_file.ts";
import type { Analyse, Batch, FileOutcome, Reply } from "./types.ts";

/** The part of a worker's global scope that is used here. */
interface WorkerScope<Result, Context> {
  onmessage: (event: MessageEvent<Batch<Context>>) => void;
  postMessage(reply: Reply<Result>): void;
}

/** The whole of a worker entry: answers `analyseFiles` by running `analyse` on each file. */
export function serveAnalysis<Result, Context = undefined>(
  analyse: Analyse<Result, Context>,
): void {
  const scope = globalThis as unknown as WorkerScope<Result, Context>;
  scope.onmessage = async ({ data: { job, start, files } }) => {
    try {
      const outcomes: FileOutcome<Result>[] = [];
      for (const file of files) outcomes.push(await analyseFile(file, { ...job, analyse }));
      scope.postMessage({ start, outcomes });
    } catch (error) {
      const { name, message } = error instanceof Error ? error : new Error(String(error));
      scope.postMessage({ fatal: { name, message } });
    }
  };
}
