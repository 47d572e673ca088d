/**
 * A clone's objects, read in this process. Starting git would leave the sandbox, and isomorphic-git
 * loads whole packs into memory and knows no alternates.
 */

import type { Buffer } from "node:buffer";
import { join } from "node:path";
import { InputError } from "../errors.ts";
import { lstatIfPresent, namesIn } from "../files/paths.ts";
import { damaged, type GitObject, inflate, MAX_OBJECT_BYTES, TooLarge } from "./_encoding.ts";
import { Pack } from "./_pack.ts";
import type { GitLocation } from "./location.ts";
import { configValue } from "./refs.ts";

const REFETCH =
  ', which is a partial one; run "git fetch --refetch --no-filter", or clone with no filter';

/** What a tree's or the index's entry stands for. */
export type EntryKind = "file" | "tree" | "link" | "submodule";

/** A file or a folder in a tree. */
export interface TreeEntry {
  name: string;
  id: string;
  kind: EntryKind;
}

/** What is needed of a commit. */
export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  /** When it was committed, in seconds since 1970. */
  time: number;
}

/** The objects of a clone, loose or packed, its alternates' included. */
export class Repository {
  /** The hash that names its objects. */
  readonly algorithm: "sha1" | "sha256";
  readonly idBytes: number;
  #packs: Pack[] | undefined;

  constructor(readonly location: GitLocation) {
    const isWide = configValue(location, "extensions", "objectformat") === "sha256";
    this.algorithm = isWide ? "sha256" : "sha1";
    this.idBytes = isWide ? 32 : 20;
  }

  /** @throws {InputError} If the object is missing, damaged or too large. */
  object(id: string): GitObject {
    if (id.length !== this.idBytes * 2 || /[^0-9a-f]/.test(id)) {
      throw new InputError("it names an object by no valid id");
    }
    for (const pack of this.#allPacks()) {
      const object = pack.read(id);
      if (object) return object;
    }
    for (const objects of this.location.objectDirs) {
      const object = readLoose(join(objects, id.slice(0, 2), id.slice(2)));
      if (object) return object;
    }
    const isPartial = configValue(this.location, "remote.origin", "promisor") === "true";
    throw new InputError(`object ${id} is not in the clone${isPartial ? REFETCH : ""}`);
  }

  /** A file's content, or nothing if it is too large to read. */
  blob(id: string): Buffer | undefined {
    try {
      return this.object(id).content;
    } catch (error) {
      if (error instanceof TooLarge) return undefined;
      throw error;
    }
  }

  /** The commit `id`, or the one that the tag `id` leads to. */
  commit(id: string): Commit {
    const { type, content } = this.object(id);
    const end = content.indexOf("\n\n");
    const header = content.toString("latin1", 0, end < 0 ? undefined : end);
    const tagged = type === "tag" && /^object (\w+)\n/.exec(header)?.[1];
    if (tagged && tagged !== id) return this.commit(tagged);
    if (type !== "commit") throw new InputError(`${id} is a ${type}, not a commit`);
    const tree = /^tree (\w+)\n/.exec(header)?.[1];
    if (!tree) throw damaged(`Commit ${id}`);
    const parents = [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent]) => parent);
    return { id, tree, parents, time: Number(/^committer .*> (\d+) /m.exec(header)?.[1] ?? 0) };
  }

  /** A tree's entries, each stored as `mode name`, a zero byte and the id. */
  tree(id: string): TreeEntry[] {
    const { content } = this.object(id);
    const entries: TreeEntry[] = [];
    for (let start = 0; start < content.length;) {
      const space = content.indexOf(0x20, start);
      const zero = content.indexOf(0, start);
      if (space < 0 || zero < space) throw damaged(`Tree ${id}`);
      const kind = kindOfMode(parseInt(content.toString("latin1", start, space), 8));
      const name = content.toString("utf8", space + 1, zero);
      start = zero + 1 + this.idBytes;
      entries.push({ name, id: content.toString("hex", zero + 1, start), kind });
    }
    return entries;
  }

  /** The ids that an abbreviation may stand for; not all of them, if there are many. */
  idsStartingWith(prefix: string): string[] {
    const [head, rest] = [prefix.slice(0, 2), prefix.slice(2)];
    const loose = this.location.objectDirs.flatMap((objects) => namesIn(join(objects, head)))
      .filter((name) => name.startsWith(rest)).map((name) => head + name);
    const packed = this.#allPacks().flatMap((pack) => pack.idsStartingWith(prefix));
    return [...new Set([...loose, ...packed])];
  }

  #allPacks(): Pack[] {
    return this.#packs ??= this.location.objectDirs.flatMap((objects) =>
      namesIn(join(objects, "pack")).filter((name) => name.endsWith(".idx"))
        .map((name) => new Pack(join(objects, "pack", name), this.idBytes))
    );
  }
}

/** What the mode of an entry makes it. */
export function kindOfMode(mode: number): EntryKind {
  const type = mode & 0o170000;
  if (type === 0o040000) return "tree";
  if (type === 0o160000) return "submodule";
  return type === 0o120000 ? "link" : "file";
}

function readLoose(path: string): GitObject | undefined {
  const size = lstatIfPresent(path)?.size;
  if (size === undefined) return undefined;
  if (size > MAX_OBJECT_BYTES) throw new TooLarge();
  const bytes: Buffer = inflate(Deno.readFileSync(path));
  const type = bytes.toString("latin1", 0, Math.max(bytes.indexOf(0x20), 0));
  return { type, content: bytes.subarray(bytes.indexOf(0) + 1) };
}
