/** An open project: what every operation of knowl takes first. It may be kept for a long time. */

import { InputError } from "../../lib/errors.ts";
import { join } from "node:path";
import { withLock } from "../../lib/files/write.ts";
import { type Catalogue, scanAtoms } from "./atoms/files.ts";
import { hasUnfinishedEdits, undoUnfinishedEdits } from "./atoms/journal.ts";
import { KNOWL_FOLDER, requireProject } from "./project.ts";
import { AtomIndex } from "./vault/atom_index.ts";
import { Vault } from "./vault/open.ts";

/** How to open a project. */
export interface OpenOptions {
  /** Writes nothing: the indexes are built in memory and vault.db is left alone. */
  readOnly?: boolean;
  /** The clock for recorded times. */
  now?: () => Date;
  /** Told how far the parsing of many files has come. */
  onProgress?: (done: number, total: number) => void;
}

export interface StoreOptions extends OpenOptions {
  busyTimeoutMs?: number;
  /** For reading a project in which knowl may not be set up yet. */
  root?: string;
}

export class Store {
  readonly root: string;
  /** The folder it was opened from, against which relative paths are tried first. */
  readonly cwd: string;
  readonly readOnly: boolean;
  readonly now: () => Date;
  readonly onProgress: OpenOptions["onProgress"];
  readonly vault: Vault;
  readonly atoms: AtomIndex;

  /** Opens the project in or above the absolute path `cwd`. */
  constructor(
    cwd: string,
    { readOnly = false, now, onProgress, busyTimeoutMs, root }: StoreOptions = {},
  ) {
    this.root = root ?? requireProject(cwd);
    this.cwd = cwd;
    this.readOnly = readOnly;
    this.now = now ?? (() => new Date());
    this.onProgress = onProgress;
    this.vault = new Vault(this.root, { inMemory: readOnly, busyTimeoutMs });
    this.atoms = new AtomIndex(this.root, this.vault);
  }

  /** Runs one whole operation, recovering from a killed writer and from a damaged vault. */
  operate<T>(work: () => T | Promise<T>): Promise<T> {
    return this.vault.recovering(async () => {
      // Taking the lock waits for a writer that is alive, and takes back the work of a dead one.
      if (!this.readOnly && hasUnfinishedEdits(this.root)) await this.writing(() => {});
      return await work();
    });
  }

  /** Every atom as it is on disk now. */
  async catalogue(): Promise<Catalogue> {
    // An index that is thrown away afterwards is not worth building for one pass.
    if (this.readOnly) return await scanAtoms(this.root);
    await this.atoms.sync();
    return this.atoms.catalogue();
  }

  /** Runs `work` as the project's only writer, with the index up to date. It does not nest. */
  async writing<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.readOnly) throw new InputError(`Cannot change "${this.root}": it is open read-only`);
    const lock = { path: join(this.root, KNOWL_FOLDER, "write.lock"), within: this.root };
    return await withLock(lock, async () => {
      undoUnfinishedEdits(this.root);
      await this.atoms.sync();
      return await work();
    });
  }

  [Symbol.dispose](): void {
    this.vault.close();
  }
}
