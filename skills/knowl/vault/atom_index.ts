/** The vault's copy of the atom files, which are the truth. */

import { InputError } from "../../../lib/errors.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { isUnchanged, NO_STAMP } from "../../../lib/files/stamp.ts";
import type { Database, SqlValue } from "../../../lib/sqlite.ts";
import type { AtomProblem, StoredAtom } from "../atoms/atom.ts";
import { atomFile, type Catalogue, readAtomText, settleDuplicates } from "../atoms/files.ts";
import { ATOMS_FOLDER } from "../project.ts";
import type { FileReading } from "./atom_rows.ts";
import { scanForChanges, stampAt } from "./atom_scan.ts";
import { parseCached, type Vault } from "./open.ts";

const SHORTEST_ID_PREFIX = 4;

export class AtomIndex {
  readonly #root: string;
  readonly #vault: Vault;
  /** While someone watches the folder: the files reported since, and the database last scanned. */
  #watch: { reported: Set<string>; scanned?: Database } | undefined;

  constructor(root: string, vault: Vault) {
    this.#root = root;
    this.#vault = vault;
  }

  /**
   * For a caller that watches the atoms' folder: from now on {@link sync} looks only at the
   * project-relative atom files passed to the returned function. Pass none to ask for a full scan.
   */
  trackChanges(): (file?: string) => void {
    const watch = this.#watch ??= { reported: new Set() };
    return (file) => {
      if (file === undefined) watch.scanned = undefined;
      else watch.reported.add(file);
    };
  }

  /** Brings the index up to date with the folder. */
  async sync(): Promise<void> {
    const { db } = this.#vault;
    const watch = this.#watch;
    const reported = [...watch?.reported ?? []];
    watch?.reported.clear();
    if (watch?.scanned === db) return void await this.refresh(reported);
    const scan = scanForChanges(db, this.#root);
    await this.refresh(scan.files);
    scan.finish();
    if (watch) watch.scanned = db;
  }

  /** Brings the index up to date with these files alone, and says whether any had changed. */
  async refresh(files: readonly string[]): Promise<boolean> {
    const { db } = this.#vault;
    const readings: FileReading[] = [];
    const gone: string[] = [];
    for (const file of files) {
      const stamp = stampAt(`${this.#root}/${file}`);
      const row = db.get<FileReading>("SELECT stamp, hash FROM atom_files WHERE file = ?", file);
      if (isUnchanged(row?.stamp, stamp)) continue;
      const source = readAtomText(this.#root, file);
      if (!source) gone.push(file);
      else if ("line" in source) readings.push({ file, stamp: NO_STAMP, hash: "", parsed: source });
      else if (source.hash !== row?.hash) {
        const { parseAtom } = await import("../atoms/format.ts");
        const parsed = await parseAtom(source.text, file);
        // Another version of lorekit may read a file that this one cannot, so no fault is cached.
        const hash = "id" in parsed ? source.hash : "";
        readings.push({ file, stamp: hash && stamp, hash, parsed });
      } else if (stamp !== row.stamp) readings.push({ file, stamp, hash: source.hash });
    }
    if (readings.length + gone.length === 0) return false;
    // Loaded late, like the parser above: a hook that finds no atom changed cannot afford them.
    const { forgetFile, recordReading } = await import("./atom_rows.ts");
    db.transaction(() => {
      // Asked again under the lock: a scan trusts that a file which is there has its row.
      for (const file of gone) if (!lstatIfPresent(`${this.#root}/${file}`)) forgetFile(db, file);
      for (const reading of readings) recordReading(db, reading);
    });
    return gone.length > 0 || readings.some(({ parsed }) => parsed);
  }

  /** Everything, as of the last {@link sync}. */
  catalogue(): Catalogue {
    return settleDuplicates({ atoms: this.#select("1"), problems: this.#malformed() });
  }

  /** How many atoms are active, as of the last {@link sync}. */
  activeCount(): number {
    const sql = "SELECT count(DISTINCT id) AS count FROM atom_files WHERE active";
    return this.#vault.db.get<{ count: number }>(sql)!.count;
  }

  /** The files that cannot be used, as of the last {@link sync}. */
  problems(): AtomProblem[] {
    const atoms = this.#select(
      `id IN (SELECT id FROM atom_files NOT INDEXED WHERE file <> '${ATOMS_FOLDER}/' || id || '.md')`,
    );
    return settleDuplicates({ atoms, problems: this.#malformed() }).problems;
  }

  /** The atoms, sorted by id, whose row of `atom_files` meets an SQL condition. */
  where(condition: string, ...parameters: SqlValue[]): StoredAtom[] {
    const atoms = this.#select(condition, ...parameters);
    return settleDuplicates({ atoms, problems: [] }).atoms.filter(({ atom, file }) =>
      file === atomFile(atom.id) || this.find(atom.id)?.file === file
    );
  }

  find(id: string): StoredAtom | undefined {
    return settleDuplicates({ atoms: this.#select("id = ?", id), problems: [] }).atoms[0];
  }

  /** The atom with this id, or the only one whose id starts so, as its file has it now. */
  async get(idOrPrefix: string): Promise<StoredAtom> {
    const prefix = idOrPrefix.trim().toLowerCase();
    const matches = (): StoredAtom[] =>
      prefix.length < SHORTEST_ID_PREFIX
        ? []
        : this.where("id BETWEEN ? AND ?", prefix, `${prefix}g`);
    await this.refresh(matches().map(({ file }) => file));
    const found = matches();
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const ids = found.map(({ atom }) => atom.id).join(", ");
      throw new InputError(`Cannot tell which atom "${idOrPrefix}" means: ${ids}`);
    }
    const problem = this.#malformed().find(({ file }) => file === atomFile(prefix));
    const reason = problem
      ? `${problem.file}:${problem.line}: ${problem.message}`
      : 'there is none; "lorekit knowl list" shows the ids';
    throw new InputError(`Cannot read the atom "${idOrPrefix}": ${reason}`);
  }

  #select(condition: string, ...parameters: SqlValue[]): StoredAtom[] {
    return this.#vault.db.all<{ file: string; hash: string; json: string }>(
      `SELECT file, hash, json FROM atom_files JOIN atoms USING (key) WHERE ${condition}`,
      ...parameters,
    ).map(({ file, hash, json }) => ({ atom: parseCached(json), file, hash }));
  }

  #malformed(): AtomProblem[] {
    return this.#vault.db.all<{ problem: string }>(
      "SELECT problem FROM atom_files WHERE id IS NULL",
    )
      .map(({ problem }) => parseCached(problem));
  }
}
