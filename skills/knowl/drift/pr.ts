/** Which atoms a branch may have made untrue. */

import type { Atom, AtomProblem } from "../atoms/atom.ts";
import { type AtomChange, saveAtoms } from "../atoms/save.ts";
import { type CodeView, withCode } from "../code/view.ts";
import { checkAtoms } from "../evidence/check.ts";
import { locatorOf } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import { applyAssessment } from "./apply.ts";
import { Base } from "./base.ts";
import { diffFor } from "./diff.ts";
import { Git } from "./git.ts";
import { findMergeBase } from "./merge_base.ts";
import { assess, type Assessment } from "./reasons.ts";
import { listSuspects } from "./suspects.ts";

const MOST_REASONS = 20;

/** How to check a branch. */
export interface DriftOptions {
  /** Reports without flagging or re-anchoring anything. */
  dryRun?: boolean;
  /** The only variables that git sees. By default it inherits this process's. */
  gitEnv?: Record<string, string>;
}

/** An atom that needs a review. */
export interface Candidate {
  /** The atom. */
  id: string;
  /** Its title. */
  title: string;
  /** What changed, one sentence each. Past 20, the last says how many more there are. */
  reasons: string[];
  /** The files behind those reasons. */
  paths: string[];
  /** The atom's own file. */
  file: string;
}

/** Evidence or a cited file that has moved with its meaning intact. */
export interface Move {
  /** The atom. */
  id: string;
  /** The stored locator or path. */
  from: string;
  /** The new one. */
  to: string;
}

/** The result of checking a branch. Its lists are sorted by id. */
export interface DriftReport {
  /** The ref as given. */
  since: string;
  /** The commit that the working tree was compared with. */
  mergeBase: string;
  /** The project's folder in the repository, ending in `/`; empty at its top. */
  prefix: string;
  /** Whether every atom was left as it was. */
  dryRun: boolean;
  /** How many active atoms were checked. */
  checked: number;
  /** The atoms that need a review. */
  candidates: Candidate[];
  /** What has moved. */
  moved: Move[];
  /** Atom files that could not be checked. */
  problems: AtomProblem[];
}

/** Compares the merge base of `since` and HEAD with the working tree. */
export async function checkDrift(
  store: Store,
  since: string,
  { dryRun = store.readOnly, gitEnv }: DriftOptions = {},
): Promise<DriftReport> {
  const git = new Git(store.root, gitEnv);
  const mergeBase = await findMergeBase(git, since);
  const [suspects, shown] = await Promise.all([
    listSuspects(git, { root: store.root, base: mergeBase }),
    git.run(["rev-parse", "--show-prefix"]),
  ]);
  const run = { since, mergeBase, prefix: shown.text().replace(/\n$/, ""), dryRun };
  const work = async (code: CodeView): Promise<DriftReport> => {
    const { atoms, problems } = dryRun ? await store.catalogue() : store.atoms.catalogue();
    const stored = atoms.filter(({ atom }) => atom.status === "active");
    const active = stored.map(({ atom }) => atom);
    const checked = await checkAtoms(code, active);
    const diff = await diffFor(code, new Base(code, git, suspects), active);
    const candidates: Candidate[] = [];
    const moved: Move[] = [];
    const changes: AtomChange[] = [];
    for (const [index, before] of stored.entries()) {
      const { atom, file } = before;
      const found = await assess(diff, { atom, checked: checked[index] });
      if (found.reasons.length > 0) candidates.push({ ...summary(atom, found), file });
      moved.push(...movesOf(atom, found));
      const after = dryRun ? atom : await applyAssessment(code, atom, found);
      if (after !== atom) changes.push({ before, after });
    }
    if (changes.length > 0) await saveAtoms(store, changes);
    return { ...run, checked: active.length, candidates, moved, problems };
  };
  return await (dryRun ? withCode(store, work) : store.writing(() => withCode(store, work)));
}

function summary({ id, title }: Atom, found: Assessment): Omit<Candidate, "file"> {
  const shown = found.reasons.slice(0, MOST_REASONS);
  const more = found.reasons.length - shown.length;
  const reasons = [
    ...new Set(shown.map(({ text }) => text)),
    ...more > 0 ? [`and ${more} more`] : [],
  ];
  return { id, title, reasons, paths: [...new Set(shown.map(({ path }) => path))] };
}

function movesOf({ id }: Atom, { movedEvidence, renamed }: Assessment): Move[] {
  const evidence = [...movedEvidence].map(([{ locator }, to]) => [locator, locatorOf(to)] as const);
  return [...new Map([...evidence, ...renamed])].map(([from, to]) => ({ id, from, to }));
}
