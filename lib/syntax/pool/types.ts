import type { FileTree } from "../../source/file_tree.ts";
import type { RefusalKind } from "../limits.ts";
import type { ParsedFile } from "../parser.ts";

/** Reads one file's tree. The result crosses threads, so it must be plain data without nodes. */
export type Analyse<Result, Context = undefined> = (file: ParsedFile, context: Context) => Result;

/**
 * Why a file gave no result. The first four say it is not source a person wrote; after the
 * others, what it holds is unknown.
 */
export type UnanalysedKind =
  | "unsupported"
  | "binary"
  | "minified"
  | "generated"
  | "unreadable"
  | "failed"
  | RefusalKind;

/** What became of one file. `hasErrors` says that part of it did not parse. */
export type FileOutcome<Result> =
  | { path: string; ok: true; result: Result; hasErrors: boolean }
  | { path: string; ok: false; kind: UnanalysedKind; reason: string };

/** Options of `analyseFiles`. */
export interface AnalyseOptions<Result, Context = undefined> {
  /** The folder that the paths are relative to. */
  root: string;
  /** Where the files are read from, in place of that folder. */
  tree?: FileTree;
  /** A module that calls `serveAnalysis` with the same function as `analyse`. */
  worker: URL;
  /** Used for the files that fall to this thread. */
  analyse: Analyse<Result, Context>;
  /** Plain data handed to every call, such as settings. */
  context?: Context;
  /** Analyses generated and minified files too, for files that a person named. */
  includeGenerated?: boolean;
  /** How many workers to start. By default it follows the cores and the files. */
  workers?: number;
  /** Sees each outcome as it arrives, in no fixed order, while the workers carry on. */
  onOutcome?: (outcome: FileOutcome<Result>) => void;
  pause?: Pause;
  /** Called after each file. */
  onProgress?: (done: number, total: number) => void;
}

/** Tells that this thread will turn to other work, so that the workers are given enough before. */
export interface Pause {
  /** How many files, from the first, must be done by then. */
  after: number;
  /** How many files one worker gets through meanwhile. */
  files: number;
}

/** A file's text, or why there is none. */
export type ReadFile = { path: string; text: string } | FileOutcome<never>;

/** What holds for every file of a run. */
export interface Job<Context> {
  includeGenerated: boolean;
  context: Context;
}

/** A message to a worker: consecutive files, the first of which has the index `start`. */
export interface Batch<Context> {
  job: Job<Context>;
  start: number;
  files: ReadFile[];
}

/** A worker's answer: the outcomes, or the error that ends the whole run. */
export type Reply<Result> =
  | { start: number; outcomes: FileOutcome<Result>[] }
  | { fatal: { name: string; message: string } };
