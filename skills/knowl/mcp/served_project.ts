/** The project behind a server, which may be set up, removed or replaced while the server runs. */

import pLimit from "p-limit";
import { InputError } from "../../../lib/errors.ts";
import type { AtomProblem } from "../atoms/atom.ts";
import { findProject } from "../project.ts";
import { Store } from "../store.ts";
import { AtomWatcher } from "./atom_watcher.ts";

interface Opened {
  store: Store;
  watcher: AtomWatcher;
  problems?: { asOf: number; list: AtomProblem[] };
}

export class ServedProject implements Disposable {
  /** The index is brought up to date once for a call, so calls must not interleave. */
  readonly #inTurn = pLimit(1);
  #opened: Opened | undefined;

  constructor(readonly folder: string, readonly now: () => Date) {}

  /** Runs `work` on the project as it is now, and names the atom files that it could not see. */
  use<T>(work: (store: Store) => T | Promise<T>): Promise<{ result: T; problems: AtomProblem[] }> {
    return this.#inTurn(async () => {
      const opened = this.#open();
      const { store, watcher } = opened;
      await watcher.catchUp();
      try {
        return await store.operate(async () => {
          const asOf = watcher.changes;
          await store.atoms.sync();
          if (opened.problems?.asOf !== asOf) {
            opened.problems = { asOf, list: store.atoms.problems() };
          }
          return { result: await work(store), problems: opened.problems.list };
        });
      } catch (error) {
        // The failure may have come between taking the reported files and reading them.
        if (!(error instanceof InputError)) watcher.reset();
        throw error;
      }
    });
  }

  /** Resolves once the calls on their way here have been run and answered. */
  async idle(): Promise<void> {
    // Between the streams and this queue a call only waits on promises, which a timer outlasts.
    const nextTurn = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
    await nextTurn();
    await this.#inTurn(nextTurn);
  }

  [Symbol.dispose](): void {
    this.#opened?.watcher.reset();
    this.#opened?.store.vault.close();
    this.#opened = undefined;
  }

  #open(): Opened {
    if (this.#opened && this.#opened.store.root === findProject(this.folder)) return this.#opened;
    this[Symbol.dispose]();
    const store = new Store(this.folder, { now: this.now });
    return this.#opened = { store, watcher: new AtomWatcher(store) };
  }
}
