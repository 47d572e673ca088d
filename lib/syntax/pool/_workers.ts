/** Both ends of the work that is spread over workers. */

import "../../sandbox/env_shield.ts";
import { analyseFile } from "./_analyse_file.ts";
import type { Analyse, Batch, FileOutcome, Job, ReadFile, Reply } from "./types.ts";

const FILES_PER_BATCH = 16;
/** Batches queued behind the current one keep a worker busy while this thread does other work. */
const BATCHES_IN_FLIGHT = 8;

interface Run<Result, Context> {
  worker: URL;
  count: number;
  unattendedFrom: number;
  job: Job<Context>;
  read: (path: string) => ReadFile;
  record: (index: number, outcome: FileOutcome<Result>) => void;
}

/** Deals `paths` out to workers in small batches, and ends the workers whatever happens. */
export async function runInWorkers<Result, Context>(
  paths: readonly string[],
  { worker: entry, count, unattendedFrom, job, read, record }: Run<Result, Context>,
): Promise<void> {
  if (paths.length === 0) return;
  const { promise: finished, resolve, reject } = Promise.withResolvers<void>();
  let dealt = 0;
  let answered = 0;

  function deal(worker: Worker): void {
    if (dealt >= paths.length) return;
    const batch: Batch<Context> = {
      job,
      start: dealt,
      files: paths.slice(dealt, dealt += FILES_PER_BATCH).map(read),
    };
    worker.postMessage(batch);
    // This thread may be too busy to end them, and each holds a heap until then.
    if (dealt >= paths.length) workers.forEach((it) => it.postMessage(null));
  }

  function receive(worker: Worker, reply: Reply<Result>): void {
    if ("fatal" in reply) throw revive(reply.fatal);
    deal(worker);
    while (dealt >= unattendedFrom && dealt < paths.length) workers.forEach(deal);
    reply.outcomes.forEach((outcome, offset) => record(reply.start + offset, outcome));
    answered += reply.outcomes.length;
    if (answered === paths.length) resolve();
  }

  const workers: Worker[] = [];
  try {
    while (workers.length < count) {
      const worker = new Worker(entry, { type: "module" });
      workers.push(worker);
      worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
        try {
          receive(worker, data);
        } catch (error) {
          reject(error);
        }
      };
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(`Cannot run the parsing worker "${entry}": ${event.message}`));
      };
    }
    for (let round = 0; round < BATCHES_IN_FLIGHT; round++) workers.forEach(deal);
    await finished;
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

/** Errors lose their class between threads, and a missing permission must stay recognisable. */
function revive({ name, message }: { name: string; message: string }): Error {
  return name === "NotCapable" ? new Deno.errors.NotCapable(message) : new Error(message);
}

/** The part of a worker's global scope that is used here. */
interface WorkerScope<Result, Context> {
  onmessage: (event: MessageEvent<Batch<Context> | null>) => void;
  close(): void;
  postMessage(reply: Reply<Result>): void;
}

/** The whole of a worker entry: answers `analyseFiles` by running `analyse` on each file. */
export function serveAnalysis<Result, Context = undefined>(
  analyse: Analyse<Result, Context>,
): void {
  const scope = globalThis as unknown as WorkerScope<Result, Context>;
  async function answer({ job, start, files }: Batch<Context>): Promise<void> {
    try {
      const outcomes: FileOutcome<Result>[] = [];
      for (const file of files) outcomes.push(await analyseFile(file, { ...job, analyse }));
      scope.postMessage({ start, outcomes });
    } catch (error) {
      const { name, message } = error instanceof Error ? error : new Error(String(error));
      scope.postMessage({ fatal: { name, message } });
    }
  }
  // Batches that arrive together would otherwise take turns, and all be answered at the end.
  let queue = Promise.resolve();
  scope.onmessage = ({ data }) => queue = queue.then(() => data ? answer(data) : scope.close());
}
