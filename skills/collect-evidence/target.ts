/** Working out which pull request is meant. */

import { InputError } from "../../lib/errors.ts";
import { addressOf, type Endpoint } from "../../lib/services/endpoints.ts";
import { servesHost } from "../../lib/services/github/endpoint.ts";
import { parseGitHubLink } from "../../lib/services/github/links.ts";
import { repositoryOf } from "../../lib/services/github/repository.ts";
import type { ItemName } from "../../lib/services/github/types.ts";
import type { GitLocation } from "../../lib/git/location.ts";

interface Context {
  repo?: string;
  github?: Endpoint;
  clone?: GitLocation;
}

/** The pull request that a number or a URL names. */
export function resolveTarget(pull: number | string, context: Context): ItemName {
  const text = String(pull).trim();
  const number = Number(/^#?(\d{1,10})$/.exec(text)?.[1]);
  if (number > 0) return { ...repositoryOf(context), number };
  const link = parseGitHubLink(/^[\w.-]+\.\w+\//.test(text) ? `https://${text}` : text);
  if (link?.kind !== "pull") {
    const expected =
      "a pull request's number, or its URL such as https://github.com/acme/shop/pull/42";
    throw new InputError(`Cannot collect evidence for "${text}": expected ${expected}`);
  }
  const { host, owner, repo } = link;
  // An Enterprise server may go by several names, so only github.com on either side is sure.
  const { github } = context;
  const isPublic = host === "github.com" || addressOf("github", github) === addressOf("github");
  if (isPublic && !servesHost(github, host)) {
    throw new InputError(`Cannot reach "${host}": set GITHUB_API_URL to its API's address`);
  }
  const given = context.repo === undefined ? link : repositoryOf(context);
  if (`${given.owner}/${given.repo}`.toLowerCase() !== `${owner}/${repo}`.toLowerCase()) {
    throw new InputError(
      `Cannot use the repository "${context.repo}": the URL names ${owner}/${repo}`,
    );
  }
  return { owner, repo, number: link.number };
}
