/**
 * Stamps that hold for files written a moment ago.
 *
 * Deno gives `ctime` in whole seconds, and some file systems keep no finer `mtime`, so such a file
 * can be written again and keep its stamp. Its checksum is therefore part of the stamp, and is
 * taken afresh in every run until one comes late enough for the times alone to be proof.
 */

import { rethrowIfDenied } from "../../../lib/errors.ts";
import { rawStampOf } from "../../../lib/files/stamp.ts";
import { MIB } from "../../../lib/files/text.ts";
import type { WalkedFile } from "../../../lib/files/walk.ts";
import type { Project } from "../project.ts";
import { loadCached, saveCached } from "./store.ts";

/** The step of the coarsest clock, FAT's, and a second for rounding. */
const TICK_MS = 3000;
/** No source reads a file as large as this. */
const MAX_CHECKED_BYTES = 64 * MIB;
const SLOT = { name: "recent", key: "crc32" };

/** A file, and text that differs whenever its content does. */
export interface StampedFile {
  path: string;
  stamp: string;
}

/** The stamped files. */
export interface Stamps {
  files: StampedFile[];
  /** Keeps the checksums for the next run. A run that is refused leaves every file as it was. */
  save(): Promise<void>;
}

interface Check {
  times: string;
  checksum: number;
  isFinal: boolean;
}

/** Stamps the files of a walk that began at `walkedAt`. */
export async function stampFiles(
  project: Project,
  { files, walkedAt }: { files: readonly WalkedFile[]; walkedAt: number },
): Promise<Stamps> {
  const checks = new Map(await loadCached<[string, Check][]>(project, SLOT));
  const isSettled = ({ mtime, ctime }: WalkedFile): boolean =>
    (ctime || mtime) < walkedAt - TICK_MS;
  const checkOf = (file: WalkedFile): Check | undefined => {
    const check = checks.get(file.path);
    return check && check.times === rawStampOf(file) ? check : undefined;
  };

  const due = files.filter((file) => !(checkOf(file)?.isFinal ?? isSettled(file)));
  if (due.length > 0) {
    const { crc32 } = await import("node:zlib");
    for (const file of due) {
      const checksum = crc32(contentOf(project, file));
      checks.set(file.path, { times: rawStampOf(file), checksum, isFinal: isSettled(file) });
    }
  }
  return {
    files: files.map((file) => ({
      path: file.path,
      stamp: `${rawStampOf(file)} ${checkOf(file)?.checksum ?? ""}`,
    })),
    async save(): Promise<void> {
      if (due.length === 0) return;
      const current = files.filter(checkOf).map(({ path }) => [path, checks.get(path)]);
      await saveCached(project, SLOT, current);
    },
  };
}

/** Whoever reads the file for its facts will report why it cannot be read. */
function contentOf({ root }: Project, { path, size }: WalkedFile): Uint8Array | string {
  try {
    return size > MAX_CHECKED_BYTES ? "" : Deno.readFileSync(`${root}/${path}`);
  } catch (error) {
    rethrowIfDenied(error);
    return "";
  }
}
