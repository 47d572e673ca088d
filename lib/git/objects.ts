/**
 * A clone's objects, read in this process. Starting git would leave the sandbox, and isomorphic-git
 * loads whole packs into memory and knows no alternates.
 */

import type { Buffer } from "node:buffer";
import { join } from "node:path";
import { InputError } from "../errors.ts";
import { lstatIfPresent } from "../files/paths.ts";
import { damaged, inflate, MAX_OBJECT_BYTES } from "./_encoding.ts";
import { readPacked } from "./_pack.ts";
import type { GitLocation } from "./location.ts";

const ID_BYTES = 20;

/** A file or a folder in a tree. */
export interface TreeEntry {
  name: string;
  id: string;
  isTree: boolean;
}

/** The content of an object, loose or packed, in the clone or one of its alternates. */
export function readObject({ objectDirs }: GitLocation, id: string): Buffer {
  if (!/^[0-9a-f]{40}$/.test(id)) throw new InputError("it names an object by no SHA-1 id");
  for (const objects of objectDirs) {
    const content = readLoose(join(objects, id.slice(0, 2), id.slice(2))) ??
      readFromPacks(objects, id);
    if (content) return content;
  }
  throw new InputError(`object ${id} is not in the clone`);
}

/** The id of a commit's tree. */
export function treeOfCommit(location: GitLocation, id: string): string {
  const tree = /^tree (\w+)\n/.exec(readObject(location, id).toString("latin1", 0, 80))?.[1];
  if (!tree) throw damaged(`Commit ${id}`);
  return tree;
}

/** A tree's entries, each stored as `mode name`, a zero byte and the id. */
export function readTree(location: GitLocation, id: string): TreeEntry[] {
  const tree = readObject(location, id);
  const entries: TreeEntry[] = [];
  for (let start = 0; start < tree.length;) {
    const zero = tree.indexOf(0, start);
    if (zero < 0) throw damaged(`Tree ${id}`);
    const [mode, name = ""] = tree.toString("utf8", start, zero).split(" ");
    start = zero + 1 + ID_BYTES;
    entries.push({ name, id: tree.toString("hex", zero + 1, start), isTree: mode === "40000" });
  }
  return entries;
}

function readLoose(path: string): Buffer | undefined {
  const size = lstatIfPresent(path)?.size;
  if (size === undefined) return undefined;
  if (size > MAX_OBJECT_BYTES) throw damaged("An object");
  const object = inflate(Deno.readFileSync(path));
  return object.subarray(object.indexOf(0) + 1);
}

function readFromPacks(objects: string, id: string): Buffer | undefined {
  const folder = join(objects, "pack");
  for (const { name } of lstatIfPresent(folder) ? Deno.readDirSync(folder) : []) {
    const content = name.endsWith(".idx") && readPacked(join(folder, name), id);
    if (content) return content;
  }
  return undefined;
}
