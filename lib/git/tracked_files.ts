/** What git tracks: the files of a tree, and those of the index, whose format is gitformat-index(5). */

import { Buffer } from "node:buffer";
import { join } from "node:path";
import { lstatIfPresent } from "../files/paths.ts";
import { MIB } from "../files/text.ts";
import { Cursor, damaged } from "./_encoding.ts";
import { type EntryKind, kindOfMode, type Repository } from "./objects.ts";

const MAX_INDEX_BYTES = 512 * MIB;
const MAX_DEPTH = 256;
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const EXTENDED = 0x4000;
const STAGE = 0x3000;
const SKIP_WORKTREE = 0x4000;
const INTENT_TO_ADD = 0x2000;

/** A tracked file, link or submodule. */
export interface TrackedFile {
  id: string;
  kind: EntryKind;
  /** Left off the disk by a sparse checkout. */
  isSparse?: boolean;
  /** While the file on the disk has this size and these times, in milliseconds, it is `id`. */
  stamp?: { size: number; mtime: number; ctime: number };
}

/** Everything below a tree, by path. */
export function filesOfTree(repository: Repository, tree: string): Map<string, TrackedFile> {
  const files = new Map<string, TrackedFile>();
  function add(id: string, prefix: string, depth: number): void {
    if (depth > MAX_DEPTH) throw damaged(`Tree ${tree}`);
    for (const entry of repository.tree(id)) {
      if (entry.kind === "tree") add(entry.id, `${prefix}${entry.name}/`, depth + 1);
      else files.set(prefix + entry.name, entry);
    }
  }
  add(tree, "", 0);
  return files;
}

/** The id of the folder at `path` in a tree, if there is one. `path` is empty or ends in `/`. */
export function subtreeOf(repository: Repository, tree: string, path: string): string | undefined {
  let id: string | undefined = tree;
  for (const name of path.split("/").slice(0, -1)) {
    id = id &&
      repository.tree(id).find((entry) => entry.name === name && entry.kind === "tree")?.id;
  }
  return id;
}

/** The index, by path from the top of the work tree. A file in conflict is left out. */
export function filesOfIndex(repository: Repository): Map<string, TrackedFile> {
  const files = new Map<string, TrackedFile>();
  const path = join(repository.location.gitDir, "index");
  const info = lstatIfPresent(path);
  if (!info?.isFile || info.size < HEADER_BYTES || info.size > MAX_INDEX_BYTES) return files;
  const bytes = Buffer.from(Deno.readFileSync(path).buffer);
  const [version, count] = [bytes.readUInt32BE(4), bytes.readUInt32BE(8)];
  const timeAt = (at: number): number =>
    bytes.readUInt32BE(at) * 1000 + Math.floor(bytes.readUInt32BE(at + 4) / 1e6);
  const cursor = new Cursor(bytes);
  cursor.take(HEADER_BYTES);
  let name: Buffer = Buffer.alloc(0);
  for (let entry = 0; entry < count; entry++) {
    const start = cursor.position;
    cursor.take(STAT_BYTES + repository.idBytes);
    const id = bytes.toString("hex", start + STAT_BYTES, cursor.position);
    const flags = cursor.byte() << 8 | cursor.byte();
    const more = flags & EXTENDED ? cursor.byte() << 8 | cursor.byte() : 0;
    // Version 4 stores how much of the last name to drop, then the rest; the others pad with zeros.
    const kept = version === 4 ? name.subarray(0, name.length - cursor.offset()) : undefined;
    const end = bytes.indexOf(0, cursor.position);
    if (end < 0) throw damaged("The index");
    name = bytes.subarray(cursor.position, end);
    if (kept) name = Buffer.concat([kept, name]);
    cursor.position = kept ? end + 1 : start + ((end - start + 8) & ~7);
    if (flags & STAGE || more & INTENT_TO_ADD) continue;

    const kind = kindOfMode(bytes.readUInt32BE(start + 24));
    if (kind === "tree") {
      for (const [below, file] of filesOfTree(repository, id)) {
        files.set(name.toString() + below, { ...file, isSparse: true });
      }
      continue;
    }
    const [ctime, mtime] = [timeAt(start), timeAt(start + 8)];
    // A file written in the same instant as the index may have changed again unnoticed.
    const isSettled = mtime < (info.mtime?.getTime() ?? 0);
    const stamp = isSettled ? { size: bytes.readUInt32BE(start + 36), mtime, ctime } : undefined;
    files.set(name.toString(), { id, kind, isSparse: Boolean(more & SKIP_WORKTREE), stamp });
  }
  return files;
}
