import { InputError } from "../../lib/errors.ts";
import type { GitLocation } from "../../lib/git/location.ts";
import { defaultBranch } from "../../lib/git/refs.ts";
import type { Env } from "../../lib/terminal/io.ts";

/** What a change is to be merged into: what the CI job says, or else the default branch. */
export function defaultRevision(git: GitLocation, env: Env): string {
  const githubBase = env("GITHUB_BASE_REF");
  const revision = env("CI_MERGE_REQUEST_DIFF_BASE_SHA") ??
    (githubBase ? `origin/${githubBase}` : defaultBranch(git));
  if (revision) return revision;
  throw new InputError("Cannot tell which branch is the default one: name it with --since");
}
