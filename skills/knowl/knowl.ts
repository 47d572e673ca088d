/** The library's face: one open project, with a method for each command. */

import { resolve } from "node:path";
import { addAtom, type StoreResult } from "./atoms/add.ts";
import type { AtomDraft } from "./atoms/draft.ts";
import { reviewAtom, reviewAtoms, type ReviewOptions } from "./atoms/review.ts";
import { type AtomReport, listAtoms, type ListOptions, showAtom } from "./atoms/show.ts";
import { type ProjectStatus, projectStatus } from "./atoms/status.ts";
import { type AtomUpdate, supersedeAtom, updateAtom } from "./atoms/update.ts";
import { indexCode, type IndexReport } from "./code/index.ts";
import { type ListedSymbol, listSymbols } from "./code/symbols.ts";
import { checkDrift, type DriftOptions, type DriftReport } from "./drift/pr.ts";
import { initProject } from "./init.ts";
import type { ProposedAtom } from "./propose/draft.ts";
import type { ProposeOptions } from "./propose/inputs.ts";
import { acceptDrafts, type Proposal, proposeAtoms, skipDrafts } from "./propose/propose.ts";
import { type AboutHit, atomsAbout } from "./search/about.ts";
import { queryAtoms, type QueryOptions } from "./search/query.ts";
import { type OpenOptions, Store } from "./store.ts";
import { exportLines } from "./transfer/export.ts";
import { type ImportReport, importText } from "./transfer/import.ts";
import type { ImportFilters } from "./transfer/kind.ts";
import { type AccessReport, accessReport } from "./usage/access.ts";
import { collectGarbage, type GcOptions, type GcReport } from "./usage/gc.ts";
import { type Feedback, recordFeedback, type Usage } from "./usage/log.ts";

/**
 * A project's knowledge. Every call sees the disk as it is then. An `id` may be an id's first four
 * or more digits. Methods reject with `InputError` where the command would exit 2.
 */
export interface Knowl extends Disposable {
  /** The folder that holds `.knowl`. */
  readonly root: string;
  /** Counts atoms and evidence, and names the atom files that other methods pass over. */
  status(): Promise<ProjectStatus>;
  /** Stores an atom, or adds what is new in the draft to the equal atom that exists. */
  store(draft: AtomDraft): Promise<StoreResult>;
  /** Drafts atoms from documents or evidence bundles, and stores none. */
  propose(options?: ProposeOptions): Promise<Proposal>;
  /** Stores drafts, reworded or not: all of them, or none. Gives the ids of their atoms. */
  accept(drafts: readonly ProposedAtom[]): Promise<string[]>;
  /** Records that these drafts are not to be proposed again. */
  skip(drafts: readonly ProposedAtom[]): Promise<void>;
  /** Lists atoms by category, then title. */
  list(options?: ListOptions): Promise<AtomReport[]>;
  /** Gives one atom, with its evidence checked against the disk. */
  show(id: string): Promise<AtomReport>;
  /** Changes an atom, which keeps its id. */
  update(id: string, update: AtomUpdate): Promise<AtomReport>;
  /** Retires the atom `id` in favour of the active atom `by`. */
  supersede(id: string, by: string): Promise<AtomReport>;
  /** Flags the atoms that changes since the merge base with `since` may have made untrue. */
  pr(since: string, options?: DriftOptions): Promise<DriftReport>;
  /** Re-anchors an atom to the code as it is, and clears its flag. */
  reviewed(id: string): Promise<AtomReport>;
  /** The same for several atoms: all of them, or none. */
  reviewedAll(ids: readonly string[], options?: ReviewOptions): Promise<AtomReport[]>;
  /** Searches active atoms for any text, best first. */
  query(text: string, options?: QueryOptions): Promise<AtomReport[]>;
  /** Lists the active atoms about a path or a locator. */
  about(subject: string): Promise<AboutHit[]>;
  /** Logs what became of a retrieved atom, and gives its totals. */
  feedback(id: string, feedback: Feedback): Promise<Usage>;
  /** Reports on the access log. */
  access(): Promise<AccessReport>;
  /** Previews or applies garbage collection. */
  gc(options?: GcOptions): Promise<GcReport>;
  /** Brings the symbol index up to date. */
  indexCode(): Promise<IndexReport>;
  /** Lists a file's declarations and imports. */
  symbols(file: string): Promise<ListedSymbol[]>;
  /** Gives every atom as JSON lines. */
  export(): Promise<string>;
  /** Imports an export, an evidence bundle or the pipeline's JSON. A bad input imports nothing. */
  import(text: string, filters?: ImportFilters): Promise<ImportReport>;
  /** Closes the vault, as the end of a `using` block does. */
  close(): void;
}

/** Opens the project in or above `folder`. Throws `InputError` if there is none. */
export function openKnowl(folder: string, options?: OpenOptions): Knowl {
  const store = new Store(resolve(folder), options);
  const bound =
    <Args extends unknown[], Result>(operation: (store: Store, ...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> => store.operate(() => operation(store, ...args));
  const close = (): void => store.vault.close();
  return {
    root: store.root,
    status: bound(projectStatus),
    store: bound(addAtom),
    propose: bound(proposeAtoms),
    accept: bound(acceptDrafts),
    skip: bound(skipDrafts),
    list: bound(listAtoms),
    show: bound(showAtom),
    update: bound(updateAtom),
    supersede: bound(supersedeAtom),
    pr: bound(checkDrift),
    reviewed: bound(reviewAtom),
    reviewedAll: bound(reviewAtoms),
    query: bound(queryAtoms),
    about: bound(atomsAbout),
    feedback: bound(recordFeedback),
    access: bound(accessReport),
    gc: bound(collectGarbage),
    indexCode: bound(indexCode),
    symbols: bound(listSymbols),
    export: bound(async () => `${(await exportLines(store)).lines.join("\n")}\n`),
    import: bound(importText),
    close,
    [Symbol.dispose]: close,
  };
}

/** Sets up `.knowl` in `folder`, unless it is there, and opens the project. */
export function initKnowl(folder: string, options?: Omit<OpenOptions, "readOnly">): Knowl {
  return openKnowl(initProject(resolve(folder)).root, options);
}
