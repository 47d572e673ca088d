/** Writing several atom files as one: a failed or killed write is taken back. */

import { InputError } from "../../../lib/errors.ts";
import { join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { assertConfined, writeAtomic } from "../../../lib/files/write.ts";
import { sha256 } from "../../../lib/hash.ts";
import { ATOMS_FOLDER, KNOWL_FOLDER } from "../project.ts";
import { readAtomText } from "./files.ts";

/** Its name is among those that `.knowl/.gitignore` leaves out. */
const JOURNAL = `${KNOWL_FOLDER}/.unfinished.tmp`;
const FORMAT = 1;
/** Waiting for the disk on every file would make a large import take minutes. */
const MOST_FILES_FLUSHED = 20;

/** A file's text before and after; `undefined` where there is no file. */
export interface Edit {
  file: string;
  from?: string;
  to?: string;
}

/** How to take an edit back: `from` is restored if the file's hash is still `written`. */
interface Undo extends Omit<Edit, "to"> {
  written?: string;
}

/** Makes all the edits or none. Call it under the write lock. */
export function applyEdits(root: string, edits: readonly Edit[]): void {
  const flush = edits.length <= MOST_FILES_FLUSHED;
  if (edits.length < 2) return edits.forEach(({ file, to }) => put(root, { file, text: to }));
  // New files go first: taking them back needs no room on a full disk.
  const ordered = edits.toSorted((a, b) => Number(!!a.from) - Number(!!b.from));
  const undos = ordered.map(({ to, ...edit }): Undo => ({
    ...edit,
    written: to && sha256(to, 16),
  }));
  writeAtomic(join(root, JOURNAL), JSON.stringify({ format: FORMAT, undos }), { within: root });
  try {
    for (const { file, to } of ordered) put(root, { file, text: to, flush });
  } catch (error) {
    takeBack(root, undos);
    throw error;
  }
  Deno.removeSync(join(root, JOURNAL));
}

/** Whether a write of several files is under way, or was killed. */
export function hasUnfinishedEdits(root: string): boolean {
  return lstatIfPresent(join(root, JOURNAL)) !== undefined;
}

/** Takes back what a killed writer left, but for files edited since. Call it under the write lock. */
export function undoUnfinishedEdits(root: string): void {
  if (hasUnfinishedEdits(root)) takeBack(root, readJournal(root));
}

function takeBack(root: string, undos: readonly Undo[]): void {
  for (const { file, from, written } of undos) {
    assertConfined(join(root, ATOMS_FOLDER), join(root, file));
    const now = readAtomText(root, file);
    const isAsWritten = now ? "hash" in now && now.hash === written : written === undefined;
    if (isAsWritten) put(root, { file, text: from, flush: false });
  }
  Deno.removeSync(join(root, JOURNAL));
}

function readJournal(root: string): Undo[] {
  const path = join(root, JOURNAL);
  assertConfined(root, path);
  try {
    const { format, undos } = JSON.parse(Deno.readTextFileSync(path));
    if (format === FORMAT && Array.isArray(undos)) return undos;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new InputError(`Cannot read "${JOURNAL}": check the atoms with git, then remove it`);
}

function put(
  root: string,
  { file, text, flush }: { file: string; text: string | undefined; flush?: boolean },
): void {
  const path = join(root, file);
  if (text !== undefined) return writeAtomic(path, text, { within: root, flush });
  assertConfined(root, path);
  Deno.removeSync(path);
}
