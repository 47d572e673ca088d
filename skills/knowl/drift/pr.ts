/** Which atoms a branch may have made untrue. */

import type { AtomProblem, StoredAtom } from "../atoms/atom.ts";
import { type CodeView, withCode } from "../code/view.ts";
import { checkAtoms } from "../evidence/check.ts";
import { locatorOf } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import { applyFindings, type Finding } from "./apply.ts";
import { Base } from "./base.ts";
import { diffFor } from "./diff.ts";
import { Git } from "./git.ts";
import { findMergeBase } from "./merge_base.ts";
import { assess } from "./reasons.ts";
import { atomsToCheck, noteSettled } from "./settled.ts";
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
  const [mergeBase, plain, shown] = await Promise.all([
    findMergeBase(git, since),
    git.withoutFilters(),
    git.run(["rev-parse", "--show-prefix"]),
  ]);
  const run = { since, mergeBase, prefix: shown.text().replace(/\n$/, ""), dryRun };
  // Git looks at the working tree while the atoms are read. Its failure surfaces at the await.
  const listing = listSuspects(git, { root: store.root, base: mergeBase, plain });
  listing.catch(() => {});
  const everything = store.readOnly ? await store.catalogue() : undefined;
  const work = async (code: CodeView): Promise<DriftReport> => {
    const suspects = await listing;
    const atoms = everything?.atoms.filter(({ atom }) => atom.status === "active") ??
      atomsToCheck(code, suspects.keys());
    const findings = await assessAll(code, new Base(code, git, suspects), atoms);
    if (!dryRun) await applyFindings(code, findings);
    return {
      ...run,
      checked: everything ? atoms.length : store.atoms.activeCount(),
      candidates: findings.filter(({ found }) => found.reasons.length > 0).map(candidateOf),
      moved: findings.flatMap(movesOf),
      problems: everything?.problems ?? store.atoms.problems(),
    };
  };
  if (!dryRun) return await store.writing(() => withCode(store, work));
  if (!everything) await store.atoms.sync();
  return await withCode(store, work);
}

/** Most atoms have current evidence and cite nothing that changed, and are left out. */
async function assessAll(code: CodeView, base: Base, stored: StoredAtom[]): Promise<Finding[]> {
  const atoms = stored.map(({ atom }) => atom);
  const checks = await checkAtoms(code, atoms);
  if (!code.store.readOnly) noteSettled(code, stored, checks);
  const diff = await diffFor(code, base, atoms);
  const findings: Finding[] = [];
  for (const [index, atom] of atoms.entries()) {
    const checked = checks[index];
    if (checked.every(({ state }) => state === "current") && !diff.touches(atom)) continue;
    findings.push({ before: stored[index], found: await assess(diff, { atom, checked }) });
  }
  return findings;
}

function candidateOf({ before: { atom: { id, title }, file }, found }: Finding): Candidate {
  const shown = found.reasons.slice(0, MOST_REASONS);
  const more = found.reasons.length - shown.length;
  const reasons = [
    ...new Set(shown.map(({ text }) => text)),
    ...more > 0 ? [`and ${more} more`] : [],
  ];
  return { id, title, reasons, paths: [...new Set(shown.map(({ path }) => path))], file };
}

function movesOf({ before: { atom: { id } }, found: { movedEvidence, renamed } }: Finding): Move[] {
  const evidence = [...movedEvidence].map(([{ locator }, to]) => [locator, locatorOf(to)] as const);
  return [...new Map([...evidence, ...renamed])].map(([from, to]) => ({ id, from, to }));
}
