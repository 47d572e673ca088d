import { InputError } from "../../errors.ts";
import type { GitLocation } from "../../git/location.ts";
import { originUrl } from "../../git/refs.ts";
import { parseRemote, parseRepoName } from "./links.ts";
import type { RepoName } from "./types.ts";

/** The repository that was named, else that of the `origin` remote. */
export function repositoryOf({ repo, clone }: { repo?: string; clone?: GitLocation }): RepoName {
  if (repo !== undefined) {
    const name = parseRepoName(repo) ?? parseRemote(repo);
    if (name) return name;
    throw new InputError(`Cannot use the repository "${repo}": expected OWNER/REPO`);
  }
  // The remote's address may hold a token, so it is never quoted.
  const origin = clone && originUrl(clone);
  const name = origin && parseRemote(origin);
  if (name) return name;
  const cause = origin
    ? 'the "origin" remote is not on a forge'
    : 'there is no "origin" remote here';
  throw new InputError(`Cannot tell the repository, as ${cause}: pass --repo OWNER/REPO`);
}
