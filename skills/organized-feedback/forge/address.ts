/** Which forge a pull request's address names, and which token, if any, may go there. */

import { InputError } from "../../../lib/errors.ts";
import { type Endpoint, SERVICES } from "../../../lib/services/endpoints.ts";
import type { GitHubEndpoint } from "../../../lib/services/github/endpoint.ts";

/** A pull request on a forge. */
export interface PullAddress {
  forge: "github" | "gitea";
  /** The forge's web address, with the sub-path that a Gitea may live under. */
  site: string;
  owner: string;
  repo: string;
  number: number;
}

const PULL_PATH = /^(.*?)\/([\w.-]+)\/([\w.-]+)\/(pulls?)\/(\d{1,10})(?:[/.]|$)/;

/** Whether the operand is a web address and not a file. */
export function isAddress(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** GitHub says `/pull/42`; Gitea and Forgejo say `/pulls/42`. */
export function parsePullAddress(address: string): PullAddress {
  const url = isAddress(address) ? URL.parse(address) : null;
  const [, prefix, owner, repo, section, number] = PULL_PATH.exec(url?.pathname ?? "") ?? [];
  if (!url || !number) {
    throw new InputError(
      `Cannot use "${url ? url.origin + url.pathname : address}": expected a pull request's ` +
        "address, ending in /OWNER/REPO/pull/N (GitHub) or /OWNER/REPO/pulls/N (Gitea, Forgejo)",
    );
  }
  const forge = section === "pull" || isGitHubCom(url) ? "github" : "gitea";
  return { forge, site: url.origin + prefix, owner, repo, number: Number(number) };
}

/** The configured GitHub, provided that it is the one the address means. */
export function githubFor({ site }: PullAddress, configured: GitHubEndpoint = {}): GitHubEndpoint {
  const web = new URL(site);
  const api = new URL(configured.url ?? SERVICES.github.defaultAddress ?? "");
  if (isGitHubCom(web) || [web.hostname, `api.${web.hostname}`].includes(api.hostname)) {
    return configured;
  }
  throw new InputError(
    `Cannot fetch from "${web.host}": if it is a GitHub Enterprise host, set GITHUB_API_URL to ` +
      `its API, such as ${web.origin}/api/v3`,
  );
}

/** The Gitea that the address names. It gets the token only if it is the configured one. */
export function giteaFor(
  { site }: PullAddress,
  configured: Endpoint = {},
): Endpoint & { url: string } {
  const isConfigured = URL.parse(configured.url ?? "")?.origin === new URL(site).origin;
  return { url: site, token: isConfigured ? configured.token : undefined };
}

function isGitHubCom({ host }: URL): boolean {
  return host === "github.com" || host === "www.github.com";
}
