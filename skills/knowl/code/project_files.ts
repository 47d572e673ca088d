/** The project's files by content hash, read only where a `stat` cannot vouch for the last hash. */

import { messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { isWithin } from "../../../lib/files/paths.ts";
import { isUnchanged, stampOf, timesOf } from "../../../lib/files/stamp.ts";
import { decodeText, MIB } from "../../../lib/files/text.ts";
import { contentSkip } from "../../../lib/files/_content_skip.ts";
import type { WalkedFile } from "../../../lib/files/walk.ts";
import { SqliteError } from "../../../lib/sqlite.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import { leavesProject } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import { bytesHash, textHash } from "./content.ts";

export const MAX_FILE_BYTES = 128 * MIB;
/** An operation that has come this far is likely to want most of the table. */
const MOST_SINGLE_LOOKUPS = 200;

/** A file that could be read. `skip` says why the code index leaves it out. */
export interface Content {
  hash: string;
  skip: string | null;
}

/** Something that cannot be read or parsed. The phrase follows its path, as in "is a folder". */
export interface Unusable {
  problem: string;
}

interface Row extends Content {
  path: string;
  stamp: string;
}

/** One operation's look at the disk: each file is examined once. */
export class ProjectFiles {
  readonly #store: Store;
  readonly #seen = new Map<string, Content | Unusable | undefined>();
  readonly #unsaved: Row[] = [];
  #realRoot: string | undefined;
  #allRows: Map<string, Row> | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** What is at a project-relative path; `undefined` if nothing is. */
  at(path: string): Content | Unusable | undefined {
    if (!this.#seen.has(path)) this.#remember(path, () => this.#examine(path));
    return this.#seen.get(path);
  }

  /** Takes in files whose `stat` a walk has done, and which are known to lie behind no link. */
  admit(files: readonly WalkedFile[]): void {
    for (const file of files.filter(({ path }) => !this.#seen.has(path))) {
      this.#remember(file.path, () => this.#content(file, this.#row(file.path)));
    }
  }

  /** Notes that a file turned out to have changed since it was examined. */
  correct(path: string, hash: string): void {
    this.#seen.set(path, { hash, skip: null });
  }

  /** Keeps what was learnt for the next operation. */
  save(): void {
    const rows = this.#unsaved.splice(0);
    if (rows.length === 0 || this.#store.readOnly) return;
    const { db } = this.#store.vault;
    db.transaction(() => {
      for (const { path, stamp, hash, skip } of rows) {
        db.run("REPLACE INTO project_files VALUES (?, ?, ?, ?)", path, stamp, hash, skip);
      }
    });
  }

  #row(path: string): Row | undefined {
    const { db } = this.#store.vault;
    if (this.#seen.size < MOST_SINGLE_LOOKUPS) {
      return db.get<Row>("SELECT * FROM project_files WHERE path = ?", path);
    }
    this.#allRows ??= new Map(
      db.all<Row>("SELECT * FROM project_files").map((row) => [row.path, row]),
    );
    return this.#allRows.get(path);
  }

  #remember(path: string, look: () => Content | Unusable): void {
    try {
      this.#seen.set(path, look());
    } catch (error) {
      rethrowIfDenied(error);
      if (error instanceof SqliteError) throw error;
      const isAbsent = error instanceof Deno.errors.NotFound ||
        error instanceof Deno.errors.NotADirectory;
      const problem = `cannot be read: ${messageOf(error)}`;
      this.#seen.set(path, isAbsent ? undefined : { problem });
    }
  }

  #examine(path: string): Content | Unusable {
    const { root } = this.#store;
    const outside = { problem: "is outside the project" };
    if (leavesProject(path)) return outside;
    const info = Deno.statSync(`${root}/${path}`);
    if (!info.isFile) {
      return { problem: info.isDirectory ? "is a folder" : "is not a regular file" };
    }
    const times = timesOf(info);
    const row = this.#row(path);
    if (row && isUnchanged(row.stamp, stampOf(times))) return row;
    this.#realRoot ??= Deno.realPathSync(root);
    const isInside = isWithin(this.#realRoot, Deno.realPathSync(`${root}/${path}`));
    return isInside ? this.#content({ path, ...times }, row) : outside;
  }

  #content(file: WalkedFile, row: Row | undefined): Content | Unusable {
    const { path, size } = file;
    const stamp = stampOf(file);
    if (row && isUnchanged(row.stamp, stamp)) return row;
    if (size > MAX_FILE_BYTES) return { problem: "is larger than the limit of 128 MiB" };
    const bytes = Deno.readFileSync(`${this.#store.root}/${path}`);
    const text = languageOf(path) ? decodeText(bytes) : undefined;
    const content = text === undefined
      ? { hash: bytesHash(bytes), skip: null }
      : { hash: textHash(text), skip: contentSkip(path, text)?.reason ?? null };
    if (stamp !== row?.stamp || content.hash !== row.hash) {
      this.#unsaved.push({ path, stamp, ...content });
    }
    return content;
  }
}
