/** The pull request that a bare number names. */

import { locateGit } from "../../../lib/git/location.ts";
import { originOf } from "../../../lib/git/refs.ts";
import { addressFrom } from "../../../lib/services/endpoints.ts";
import { repositoryOf } from "../../../lib/services/github/repository.ts";
import type { Surroundings } from "../../../lib/skill.ts";

/** The variables that {@link addressOfNumber} reads. */
export const NUMBER_VARIABLES = ["GITHUB_REPOSITORY", "GITEA_URL"];

/**
 * Its address: on the configured Gitea if `origin` is there, else on the configured GitHub.
 *
 * @throws {InputError} If the repository cannot be told.
 */
export function addressOfNumber(
  { number, repo: given }: { number: number; repo?: string },
  { cwd, env }: Pick<Surroundings, "cwd" | "env">,
): string {
  const clone = locateGit(cwd);
  const { owner, repo } = repositoryOf({ repo: given ?? env("GITHUB_REPOSITORY"), clone });
  const gitea = addressFrom("GITEA_URL", env);
  return gitea && new URL(gitea).hostname === (clone && originOf(clone)?.host)
    ? `${gitea}/${owner}/${repo}/pulls/${number}`
    : `https://github.com/${owner}/${repo}/pull/${number}`;
}
