import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { isWithin, lstatIfPresent, projectPath, realPath } from "../files/paths.ts";
import { decodeText, MIB } from "../files/text.ts";
import { type WalkedFile, walkProject } from "../files/walk.ts";
import type { Repository } from "../git/objects.ts";
import { filesOfIndex, type TrackedFile } from "../git/tracked_files.ts";
import type { FileTree } from "./file_tree.ts";
import { blobText, ownFiles } from "./revision_tree.ts";

const MAX_FILE_BYTES = 16 * MIB;

/** Options of {@link workingTree}. */
export interface WorkingTreeOptions {
  /**
   * With the repository round the project, unchanged files get their ids without being read, and
   * those that a sparse checkout leaves off the disk are still there.
   */
  repository?: Repository;
  /** The files of a walk that has been made already. */
  walked?: readonly WalkedFile[];
}

/**
 * A project as it is on the disk. Content ids are git's. Nothing is read through a symbolic link.
 *
 * @param root Absolute, with links resolved.
 */
export function workingTree(root: string, options: WorkingTreeOptions = {}): FileTree {
  return new WorkingTree(root, options);
}

/** The project's folder in its repository: empty, or ending in `/`. */
export function prefixOf({ location }: Repository, root: string): string {
  const folder = projectPath(location.workTree, root);
  return folder && `${folder}/`;
}

class WorkingTree implements FileTree {
  readonly #repository: Repository | undefined;
  readonly #ids = new Map<string, string | undefined>();
  #walked: Map<string, WalkedFile> | undefined;
  #tracked: Map<string, TrackedFile> | undefined;
  #listed: string[] | undefined;

  constructor(readonly root: string, { repository, walked }: WorkingTreeOptions) {
    this.#repository = repository;
    this.#walked = walked && byPath(walked);
  }

  list(): readonly string[] {
    if (this.#listed) return this.#listed;
    const walked = this.#walked ??= byPath(walkProject(this.root).files);
    const sparse = [...this.#index()]
      .filter(([path, { isSparse, kind }]) => isSparse && kind === "file" && !walked.has(path));
    return this.#listed = [...walked.keys(), ...ownFiles(sparse.map(([path]) => path))].sort();
  }

  read(path: string): string | undefined {
    const file = this.#stat(path);
    if (file) return file.size > MAX_FILE_BYTES ? undefined : decodeText(this.#bytes(path));
    const id = this.#sparseId(path);
    return id && this.#repository && blobText(this.#repository, id);
  }

  contentId(path: string): string | undefined {
    if (!this.#ids.has(path)) this.#ids.set(path, this.#identify(path));
    return this.#ids.get(path);
  }

  #identify(path: string): string | undefined {
    const file = this.#stat(path);
    if (!file) return this.#sparseId(path);
    const { size, mtime, ctime } = file;
    const { id, stamp } = this.#index().get(path) ?? {};
    // Deno gives `ctime` in whole seconds.
    if (stamp?.size === size && stamp.mtime === mtime && Math.abs(stamp.ctime - ctime) < 1000) {
      return id;
    }
    if (size > MAX_FILE_BYTES) return `${size}-${mtime}`;
    const bytes = this.#bytes(path);
    const own = this.#hash(bytes);
    if (id === undefined || id === own || !bytes.includes("\r\n")) return own;
    // Git for Windows checks files out with other line ends than it stores.
    const stored = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    return this.#hash(stored) === id ? id : own;
  }

  #stat(path: string): WalkedFile | undefined {
    const walked = this.#walked?.get(path);
    if (walked) return walked;
    const full = join(this.root, path);
    const info = isWithin(this.root, full) && !path.includes("\0") && lstatIfPresent(full);
    if (!info || !info.isFile || realPath(full) !== full) return undefined;
    const [mtime, ctime] = [info.mtime, info.ctime].map((time) => time?.getTime() ?? 0);
    return { path, size: info.size, mtime, ctime };
  }

  #bytes(path: string): Buffer {
    const { buffer, byteOffset, length } = Deno.readFileSync(join(this.root, path));
    return Buffer.from(buffer, byteOffset, length);
  }

  #hash(bytes: Uint8Array): string {
    return createHash(this.#repository?.algorithm ?? "sha1")
      .update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  }

  #sparseId(path: string): string | undefined {
    const tracked = this.#index().get(path);
    return tracked?.isSparse && tracked.kind === "file" ? tracked.id : undefined;
  }

  #index(): Map<string, TrackedFile> {
    if (this.#tracked || !this.#repository) return this.#tracked ??= new Map();
    const prefix = prefixOf(this.#repository, this.root);
    const all = filesOfIndex(this.#repository);
    if (prefix === "") return this.#tracked = all;
    const own = [...all].filter(([path]) => path.startsWith(prefix));
    return this.#tracked = new Map(own.map(([path, file]) => [path.slice(prefix.length), file]));
  }
}

function byPath(files: readonly WalkedFile[]): Map<string, WalkedFile> {
  return new Map(files.map((file) => [file.path, file]));
}
