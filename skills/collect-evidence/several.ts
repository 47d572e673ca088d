/** The evidence of many pull requests, one after another, in constant memory. */

import { InputError } from "../../lib/errors.ts";
import { orFailure, ServiceError } from "../../lib/http/errors.ts";
import { repositoryOf } from "../../lib/services/github/repository.ts";
import type { ItemName } from "../../lib/services/github/types.ts";
import type { EvidenceResult, NoEvidence } from "./bundle.ts";
import { collectOne } from "./collect.ts";
import type { CollectEvidenceOptions } from "./options.ts";
import { insufficiencyOf } from "./run.ts";
import { Session } from "./session.ts";
import { resolveTarget } from "./target.ts";

/** Enough to keep the requests that GitHub is sent at once busy. */
const PULLS_AT_ONCE = 3;

/** Options of {@link collectEachEvidence}. */
export interface CollectEachOptions extends CollectEvidenceOptions {
  /** Adds the pull requests that were merged at this time or later, oldest first. */
  mergedSince?: Date;
  /** Called before the first result and after each. */
  onProgress?: (done: number, total: number) => void;
}

/**
 * Gives a result for each pull request, in order. A refused token ends the results. Once GitHub's
 * budget is spent it is asked no more, and each remaining result says `github_rate_limit`.
 *
 * @throws {Error} An `InputError`, before any request, if a pull request cannot be told.
 */
export async function* collectEachEvidence(
  pulls: readonly (number | string)[],
  options: CollectEachOptions = {},
): AsyncGenerator<EvidenceResult, void> {
  using session = new Session(options);
  const names = await orFailure(namesOf(pulls, { session, since: options.mergedSince }));
  if (names instanceof ServiceError) {
    yield { sufficiency: insufficiencyOf(names).sufficiency };
    return;
  }
  let limited: NoEvidence | undefined;
  const start = (name: ItemName): Promise<EvidenceResult> => {
    const result = limited ? Promise.resolve(limited) : collectOne(name, session);
    // A failure is thrown when its turn comes, and not at all if the results end before that.
    result.catch(() => {});
    return result;
  };
  const underWay = names.slice(0, PULLS_AT_ONCE).map(start);
  options.onProgress?.(0, names.length);
  for (const [index, { number }] of names.entries()) {
    const result = await underWay.shift()!;
    const { sufficiency } = result;
    if (sufficiency.missing.includes("github_rate_limit")) limited = { sufficiency };
    yield result.evidence ? result : { pr_number: number, sufficiency };
    if (sufficiency.missing.includes("github_auth")) return;
    options.onProgress?.(index + 1, names.length);
    const next = names.at(index + PULLS_AT_ONCE);
    if (next) underWay.push(start(next));
  }
}

async function namesOf(
  pulls: readonly (number | string)[],
  { session, since }: { session: Session; since?: Date },
): Promise<ItemName[]> {
  const context = { ...session.options, clone: session.clone };
  let names = pulls.map((pull) => resolveTarget(pull, context));
  if (since) {
    if (Number.isNaN(since.getTime())) throw new InputError("Cannot use mergedSince: not a date");
    const repo = repositoryOf(context);
    const merged = await session.github.mergedSince(repo, since);
    names = names.concat(merged.map((number) => ({ ...repo, number })));
  }
  const keyOf = ({ owner, repo, number }: ItemName): string =>
    `${owner}/${repo}#${number}`.toLowerCase();
  return [...new Map(names.map((name) => [keyOf(name), name])).values()];
}
