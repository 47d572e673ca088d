/** Opening vault.db. Nothing here loads an npm package, so that a hook can afford it. */

import { join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { assertConfined, writeAtomic } from "../../../lib/files/write.ts";
import { Database, SqliteError } from "../../../lib/sqlite.ts";
import { KNOWL_FOLDER } from "../project.ts";
import { MIGRATIONS } from "./migrations.ts";

const VAULT_FILES = ["vault.db-wal", "vault.db-shm", "vault.db-journal", "vault.db"];
const LOCAL_FILES = "vault.db*\n*.lock\n.*.tmp\n";

/** A project's vault, opened on first use and replaced when it turns out to be damaged. */
export class Vault {
  readonly #root: string;
  readonly #busyTimeoutMs: number | undefined;
  #isInMemory: boolean;
  #database: Database | undefined;
  #inode: number | null | undefined;

  constructor(
    root: string,
    { inMemory = false, busyTimeoutMs }: { inMemory?: boolean; busyTimeoutMs?: number } = {},
  ) {
    this.#root = root;
    this.#isInMemory = inMemory;
    this.#busyTimeoutMs = busyTimeoutMs;
  }

  /** Whether what is written now ends with the process. */
  get isInMemory(): boolean {
    return this.#isInMemory;
  }

  get db(): Database {
    return this.#database ??= this.#open();
  }

  /**
   * Runs `work`, and once more on a new vault if this one proves damaged or cannot be written.
   * Damage can show at any statement, so whole operations go through here.
   */
  async recovering<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.#database && !this.#isInMemory && this.#inodeOnDisk() !== this.#inode) this.close();
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof SqliteError) || !(error.isDamage || error.isUnwritable)) throw error;
      this.close();
      if (error.isUnwritable) this.#isInMemory = true;
      else if (!this.#isInMemory) this.#discard();
      return await work();
    }
  }

  close(): void {
    this.#database?.close();
    this.#database = undefined;
  }

  #open(): Database {
    if (this.#isInMemory) return new Database(":memory:", MIGRATIONS);
    for (const name of VAULT_FILES) assertConfined(this.#root, this.#path(name));
    this.#inode = this.#inodeOnDisk();
    if (this.#inode === undefined) ignoreLocalFiles(this.#root);
    const database = new Database(this.#path("vault.db"), MIGRATIONS, {
      busyTimeoutMs: this.#busyTimeoutMs,
    });
    this.#inode = this.#inodeOnDisk();
    return database;
  }

  #discard(): void {
    // Another process may have met the same damage and replaced the file already.
    if (this.#inode !== undefined && this.#inodeOnDisk() !== this.#inode) return;
    for (const name of VAULT_FILES) {
      try {
        Deno.removeSync(this.#path(name));
      } catch (error) {
        if (!(error instanceof Deno.errors.NotFound)) throw error;
      }
    }
  }

  #inodeOnDisk(): number | null | undefined {
    return lstatIfPresent(this.#path("vault.db"))?.ino;
  }

  #path(name: string): string {
    return join(this.#root, KNOWL_FOLDER, name);
  }
}

/** Makes sure that git leaves the vault and the lock out. */
export function ignoreLocalFiles(root: string): void {
  const path = join(root, KNOWL_FOLDER, ".gitignore");
  if (!lstatIfPresent(path)) writeAtomic(path, LOCAL_FILES, { within: root });
}

/** Reads JSON that the vault holds. SQLite does not notice damage within a value. */
export function parseCached<T>(json: string): T {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new SqliteError("a cached value is malformed", { cause: error });
  }
}
