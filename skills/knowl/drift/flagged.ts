/** The atoms that await a review, for commands that are not told what to compare with. */

import { InputError } from "../../../lib/errors.ts";
import { listConflicts } from "../atoms/conflict.ts";
import { freshnessNow, listAtoms } from "../atoms/show.ts";
import type { Store } from "../store.ts";
import { Git } from "./git.ts";
import { type Candidate, checkDrift, type DriftOptions } from "./pr.ts";

const DEFAULT_BRANCHES = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

export interface FlagOptions extends Pick<DriftOptions, "gitEnv"> {
  /** By default, what `pr` last compared this branch with, or else the default branch. */
  since?: string;
}

/** The candidates of a `pr` that changes nothing. */
export async function listCandidates(
  store: Store,
  { since, gitEnv }: FlagOptions,
): Promise<Candidate[]> {
  const ref = since ?? await usualBase(store, new Git(store.root, gitEnv));
  if (ref === undefined) {
    throw new InputError("Cannot tell which branch to compare with: give --since");
  }
  return (await checkDrift(store, ref, { dryRun: true, gitEnv })).candidates;
}

/** The ids of the candidates, of the atoms that are not fresh, and of those that reviews left in conflict. */
export async function listFlagged(store: Store, options: FlagOptions): Promise<string[]> {
  const since = options.since ?? await usualBase(store, new Git(store.root, options.gitEnv));
  const candidates = since === undefined ? [] : await listCandidates(store, { ...options, since });
  const marked = (await listAtoms(store)).filter((atom) => freshnessNow(atom) !== "fresh");
  const conflicts = (await listConflicts(store)).filter(({ ours }) => ours !== undefined);
  return [...new Set([...candidates, ...marked, ...conflicts].map(({ id }) => id))];
}

async function usualBase({ vault }: Store, git: Git): Promise<string | undefined> {
  const last = vault.db.get<{ base: string }>(
    "SELECT base FROM last_bases WHERE branch = ?",
    await git.branch(),
  );
  for (const ref of [...last ? [last.base] : [], ...DEFAULT_BRANCHES]) {
    if ((await git.run(["merge-base", ref, "HEAD"])).success) return ref;
  }
}
