/**
 * Telling the index which atom files have changed, so that a query need not look at them all.
 *
 * A network or container mount may report local writes and not another machine's. Hits are still
 * checked there, but an atom added from the other side is found only at the next scan.
 */

import { basename, dirname, join } from "node:path";
import { rethrowIfDenied } from "../../../lib/errors.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { assertConfined, ensureFolder } from "../../../lib/files/write.ts";
import { isAtomName } from "../atoms/files.ts";
import { ATOMS_FOLDER, KNOWL_FOLDER } from "../project.ts";
import type { Store } from "../store.ts";

/** Named so that the `.gitignore` in `.knowl` covers it. */
const MARKERS_FOLDER = `${KNOWL_FOLDER}/.watch.tmp`;
const MARKER_TIMEOUT_MS = 250;
/** After this many markers in a row have gone unreported, the file system evidently sends none. */
const MOST_TIMEOUTS = 3;

/**
 * The end of the watch that was closed last. Deno shares watches by path and lets go of one only
 * some time after it is closed, so one that started sooner would stay on a replaced folder.
 */
let released: Promise<void> = Promise.resolve();

/**
 * Events arrive some time after the change, so a query sent right after an edit could overtake the
 * news of it. They do arrive in order, though: once a marker file that was made for the purpose is
 * reported, so is everything before it. Whenever that fails, the index is told to scan instead.
 */
export class AtomWatcher {
  readonly #root: string;
  readonly #report: (file?: string) => void;
  #watch: { events: Deno.FsWatcher; inode: number | null; ended: Promise<void> } | undefined;
  #awaited: { name: string; arrive(): void } | undefined;
  #timeouts = 0;
  #changes = 0;

  constructor(store: Store) {
    this.#root = store.root;
    this.#report = store.atoms.trackChanges();
  }

  /** Grows whenever an atom file may have changed. */
  get changes(): number {
    return this.#changes;
  }

  /** Resolves once the index has been told of every change made before the call. */
  async catchUp(): Promise<void> {
    try {
      // A folder that is moved away with its parent gives no event.
      const inode = lstatIfPresent(join(this.#root, ATOMS_FOLDER))?.ino;
      if (this.#watch?.inode !== inode) this.reset();
      if (this.#watch) await this.#passMarker();
      if (this.#watch) return;
      this.reset();
      await released;
      if (inode !== undefined && this.#timeouts < MOST_TIMEOUTS) this.#start(inode);
    } catch (error) {
      rethrowIfDenied(error);
      // A read-only checkout, or no watches left: scanning is slower, and as right.
      this.reset();
    }
  }

  /** Stops watching until the next {@link catchUp}, and has the index scan the whole folder. */
  reset(): void {
    const watch = this.#watch;
    this.#watch = undefined;
    watch?.events.close();
    released = watch?.ended ?? released;
    this.#changed();
    this.#awaited?.arrive();
  }

  #start(inode: number | null): void {
    const [atoms, markers] = [ATOMS_FOLDER, MARKERS_FOLDER].map((at) => join(this.#root, at));
    assertConfined(this.#root, atoms);
    ensureFolder(this.#root, markers);
    const folders = { atoms: Deno.realPathSync(atoms), markers: Deno.realPathSync(markers) };
    const events = Deno.watchFs([atoms, markers]);
    const listen = async (): Promise<void> => {
      for await (const event of events) {
        if (this.#watch?.events !== events || !this.#follow(event, folders)) return;
      }
    };
    const ended = (): void => {
      if (this.#watch?.events !== events) return;
      // Leaving the loop has closed it.
      this.#watch = undefined;
      this.reset();
    };
    this.#watch = { events, inode, ended: listen().then(ended, ended) };
  }

  /** Says whether the watch can still be relied on, which it cannot once folders come or go. */
  #follow({ flag, paths }: Deno.FsEvent, folders: { atoms: string; markers: string }): boolean {
    if (flag === "rescan") return false;
    const isIn = (path: string, real: string, named: string): boolean =>
      [real, join(this.#root, named)].includes(dirname(path));
    for (const path of paths) {
      const name = basename(path);
      if (isIn(path, folders.markers, MARKERS_FOLDER)) {
        if (name === this.#awaited?.name) this.#awaited.arrive();
      } else if (!isIn(path, folders.atoms, ATOMS_FOLDER) || lstatIfPresent(path)?.isDirectory) {
        return false;
      } else if (isAtomName(name)) this.#changed(`${ATOMS_FOLDER}/${name}`);
      // A hidden temporary file is part of every write. Any other name may have been a folder's.
      else if (!/^\..*\.tmp$/.test(name)) return false;
    }
    return true;
  }

  async #passMarker(): Promise<void> {
    const name = crypto.randomUUID();
    const marker = join(this.#root, MARKERS_FOLDER, name);
    assertConfined(this.#root, marker);
    Deno.openSync(marker, { write: true, createNew: true }).close();
    Deno.removeSync(marker);
    const { promise, resolve } = Promise.withResolvers<boolean>();
    this.#awaited = { name, arrive: () => resolve(true) };
    const timer = setTimeout(() => resolve(false), MARKER_TIMEOUT_MS);
    const hasArrived = await promise;
    clearTimeout(timer);
    this.#timeouts = hasArrived ? 0 : this.#timeouts + 1;
    if (!hasArrived) this.reset();
  }

  #changed(file?: string): void {
    this.#changes++;
    this.#report(file);
  }
}
