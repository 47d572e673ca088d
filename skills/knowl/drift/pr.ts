/** Which atoms a branch may have made untrue. */

import type { AtomProblem, StoredAtom } from "../atoms/atom.ts";
import type { Cause, Likelihood } from "../causes/cause.ts";
import { type CodeView, withCode } from "../code/view.ts";
import { checkAtoms } from "../evidence/check.ts";
import { deadPaths } from "../evidence/cited_files.ts";
import { locatorOf } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import { applyFindings, type Finding } from "./apply.ts";
import { Base } from "./base.ts";
import { diffFor } from "./diff.ts";
import { explain, needsBase } from "./explain.ts";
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
  /** That of its likeliest cause. */
  likelihood: Likelihood;
  /** The changes with their lines, the likeliest first. At most 20. */
  causes: Cause[];
  /** What changed, one sentence each. Past 20, the last says how many more there are. */
  reasons: string[];
  /** The files behind those reasons. */
  paths: string[];
  /** The atom's own file. */
  file: string;
}

/** Guidance for files that the branch changes. It needs no review. */
export interface Reminder {
  /** The atom. */
  id: string;
  /** Its title. */
  title: string;
  /** What it says. */
  content: string;
  /** The first 20 of those files. */
  paths: string[];
}

/** Something in an atom that would let a change go unnoticed. */
export interface AtomWarning {
  /** The atom. */
  id: string;
  /** Its file. */
  file: string;
  /** What is wrong. */
  message: string;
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

/** The result of checking a branch. Its lists are sorted by id, with likely candidates first. */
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
  /** The guidance that applies. */
  reminders: Reminder[];
  /** Affected paths that match no file. */
  warnings: AtomWarning[];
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
  const [mergeBase, plain, shown, branch] = await Promise.all([
    findMergeBase(git, since),
    git.withoutFilters(),
    git.run(["rev-parse", "--show-prefix"]),
    dryRun ? undefined : git.branch(),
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
    const warnings = await warningsOf(code, atoms);
    const base = new Base(code, git, { commit: mergeBase, suspects });
    const findings = await assessAll(code, base, { stored: atoms, warnings });
    if (branch !== undefined) {
      await applyFindings(code, findings);
      store.vault.db.run(
        "REPLACE INTO last_bases VALUES (?, ?)",
        branch,
        isFixed(since) ? mergeBase : since,
      );
    }
    return {
      ...run,
      checked: everything ? atoms.length : store.atoms.activeCount(),
      candidates: findings.filter(({ found }) => found.reasons.length > 0).map(candidateOf)
        .sort((a, b) => a.likelihood.localeCompare(b.likelihood)),
      reminders: findings.flatMap(reminderOf),
      warnings,
      moved: findings.flatMap(movesOf),
      problems: everything?.problems ?? store.atoms.problems(),
    };
  };
  if (!dryRun) return await store.writing(() => withCode(store, work));
  if (!everything) await store.atoms.sync();
  return await withCode(store, work);
}

/** Most atoms have current evidence and cite nothing that changed, and are left out. */
async function assessAll(
  code: CodeView,
  base: Base,
  { stored, warnings }: { stored: StoredAtom[]; warnings: readonly AtomWarning[] },
): Promise<Finding[]> {
  const atoms = stored.map(({ atom }) => atom);
  const checks = await checkAtoms(code, atoms);
  const unwatched = new Set(warnings.map(({ id }) => id));
  if (!code.store.readOnly) noteSettled(code, stored, { checks, unwatched });
  const diff = await diffFor(code, base, atoms);
  const findings: Finding[] = [];
  for (const [index, atom] of atoms.entries()) {
    const checked = checks[index];
    const isCurrent = checked.every(({ state }) => state === "current");
    if (isCurrent && !diff.touches(atom) && !atom.evidence.some((it) => needsBase(diff, it))) {
      continue;
    }
    findings.push({ before: stored[index], found: await assess(diff, { atom, checked }) });
  }
  await explain(diff, findings);
  return findings;
}

async function warningsOf(code: CodeView, stored: readonly StoredAtom[]): Promise<AtomWarning[]> {
  const warnings: AtomWarning[] = [];
  for (const { atom, file } of stored.filter(({ atom }) => atom.affectedPaths.length > 0)) {
    for (const path of await deadPaths(code, atom, { isQuick: true })) {
      warnings.push({
        id: atom.id,
        file,
        message: `${atom.title} cites "${path}", which matches no file`,
      });
    }
  }
  return warnings;
}

/** `HEAD~1` means another commit after the next one, while a branch may be merged in again. */
function isFixed(since: string): boolean {
  return /^(HEAD|@)($|[~^@{])/.test(since);
}

function reminderOf({ before: { atom: { id, title, content } }, found }: Finding): Reminder[] {
  const paths = [...new Set(found.reminded)].slice(0, MOST_REASONS);
  return paths.length > 0 ? [{ id, title, content, paths }] : [];
}

function candidateOf({ before: { atom: { id, title }, file }, found }: Finding): Candidate {
  const shown = found.reasons.slice(0, MOST_REASONS);
  const more = found.reasons.length - shown.length;
  const reasons = [
    ...new Set(shown.map(({ text }) => text)),
    ...more > 0 ? [`and ${more} more`] : [],
  ];
  const causes = found.causes.slice(0, MOST_REASONS);
  const paths = [...new Set(shown.map(({ path }) => path))];
  return { id, title, likelihood: causes[0].likelihood, reasons, causes, paths, file };
}

function movesOf({ before: { atom: { id } }, found: { movedEvidence, renamed } }: Finding): Move[] {
  const evidence = [...movedEvidence].map(([{ locator }, to]) => [locator, locatorOf(to)] as const);
  return [...new Map([...evidence, ...renamed])].map(([from, to]) => ({ id, from, to }));
}
