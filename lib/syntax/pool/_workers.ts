/** Both ends of the work that is spread over threads. */

import "../../sandbox/env_shield.ts";
import { sleep } from "../../sleep.ts";
import { analyseFile } from "./_analyse_file.ts";
import type { Analyse, Batch, FileOutcome, Job, Pause, ReadFile, Reply } from "./types.ts";

const FILES_PER_BATCH = 16;
/** Batches queued behind the current one keep a worker busy while this thread does other work. */
const BATCHES_IN_FLIGHT = 6;

interface Run<Result, Context> {
  worker: URL;
  /** How many workers to start. */
  count: number;
  pause?: Pause;
  job: Job<Context>;
  analyse: Analyse<Result, Context>;
  read: (path: string) => ReadFile;
  record: (index: number, outcome: FileOutcome<Result>) => void;
}

/**
 * Deals `paths` out in small batches to some workers and to this thread, which would otherwise only
 * compete with them for a core. Ends the workers whatever happens.
 */
export async function runInThreads<Result, Context>(
  paths: readonly string[],
  { worker: entry, count, pause, job, analyse, read, record }: Run<Result, Context>,
): Promise<void> {
  if (paths.length === 0) return;
  const { promise: finished, resolve, reject } = Promise.withResolvers<void>();
  /** How many batches each worker has not answered. */
  const loads = new Map<Worker, number>();
  let dealt = 0;
  let answered = 0;
  let untilPause = pause?.after ?? 0;

  function take(): Batch<Context> {
    const start = dealt;
    return { job, start, files: paths.slice(start, dealt += FILES_PER_BATCH).map(read) };
  }

  function fill(worker: Worker, batches: number): void {
    for (let load = loads.get(worker)!; load < batches && dealt < paths.length; load++) {
      worker.postMessage(take());
      loads.set(worker, load + 1);
    }
  }

  function note(index: number, outcome: FileOutcome<Result>): void {
    if (pause && index < pause.after && --untilPause === 0) {
      for (const worker of loads.keys()) fill(worker, pause.files / FILES_PER_BATCH);
    }
    record(index, outcome);
    if (++answered === paths.length) resolve();
  }

  function receive(worker: Worker, reply: Reply<Result>): void {
    if ("fatal" in reply) throw revive(reply.fatal);
    loads.set(worker, loads.get(worker)! - 1);
    // Towards the end, a long queue would leave the other threads waiting for it.
    const share = (paths.length - dealt) / FILES_PER_BATCH / count;
    fill(worker, Math.min(BATCHES_IN_FLIGHT, Math.max(share, 2)));
    reply.outcomes.forEach((outcome, offset) => note(reply.start + offset, outcome));
  }

  async function workHere(): Promise<void> {
    while (dealt < paths.length) {
      const { start, files } = take();
      for (const [offset, file] of files.entries()) {
        note(start + offset, await analyseFile(file, { ...job, analyse }));
      }
      // Lets the workers' answers in.
      if (count > 0) await sleep(0);
    }
  }

  try {
    while (loads.size < count) {
      const worker = new Worker(entry, { type: "module" });
      loads.set(worker, 0);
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
      fill(worker, 2);
    }
    await Promise.all([finished, workHere()]);
  } finally {
    dealt = paths.length;
    for (const worker of loads.keys()) worker.terminate();
  }
}

/** Errors lose their class between threads, and a missing permission must stay recognisable. */
function revive({ name, message }: { name: string; message: string }): Error {
  return name === "NotCapable" ? new Deno.errors.NotCapable(message) : new Error(message);
}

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
  scope.onmessage = ({ data }) => queue = queue.then(() => answer(data));
}
