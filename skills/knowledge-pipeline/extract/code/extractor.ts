import type { RawFact } from "../../fact.ts";

/** What a {@link Linker} may ask about the project. */
export interface CodeProject {
  root: string;
  /** Every source file, relative to the root and sorted, with or without notes. */
  files: readonly string[];
  /**
   * Reads a settings file such as `tsconfig.json`. Hand it on to `createResolver`: what is read
   * through it becomes part of the cache's key.
   */
  readText?: (path: string) => string | undefined;
  /** Tells the user of something that may have kept facts from being found. */
  remark?: (text: string) => void;
}

/**
 * The second half of a code extractor. The first, `scan` in the extractor's `scan.ts`, runs in a
 * worker on one syntax tree and returns plain JSON notes (or nothing), which are cached by file.
 * This half sees every file's notes, so it can follow imports, and never loads a parser.
 */
export type Linker<Notes> = (notes: ReadonlyMap<string, Notes>, project: CodeProject) => RawFact[];
