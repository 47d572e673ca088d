/** The ways in which people and git name a repository, a pull request or an issue. */

import { wordSet } from "../../text/word_set.ts";
import type { ItemName, RepoName } from "./types.ts";

/** What a web address points at. The caller decides whether `host` is a GitHub. */
export type GitHubLink =
  & { host: string }
  & (({ kind: "pull" | "issue" } & ItemName) | ({ kind: "repository" } & RepoName));

/** First path segments of GitHub's own pages, which look like owners. */
const SITE_PAGES = wordSet(`
  about apps collections customer-stories enterprise enterprises features login marketplace
  notifications orgs readme resources security settings solutions sponsors topics trending users
`);

/** Reads `owner/repo`. */
export function parseRepoName(text: string): RepoName | undefined {
  const [, owner, repo] = /^(\w[\w.-]*)\/([\w.-]+?)(?:\.git)?\/?$/.exec(text.trim()) ?? [];
  return repo && !/^\.+$/.test(repo) ? { owner, repo } : undefined;
}

/**
 * Reads the address of a pull request or one of its tabs, an issue, or a repository's front page.
 */
export function parseGitHubLink(address: string): GitHubLink | undefined {
  const url = URL.parse(address.trim());
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const [owner, repo, section, item = ""] = url.pathname.split("/").filter(Boolean);
  const name = repo && !SITE_PAGES.has(owner) ? parseRepoName(`${owner}/${repo}`) : undefined;
  if (!name) return undefined;
  const host = url.host.replace(/^www\./, "");
  if (section === undefined) return { kind: "repository", host, ...name };
  const number = Number(/^(\d{1,10})(?:\.diff|\.patch)?$/.exec(item)?.[1]);
  if (!number || !/^(pulls?|issues)$/.test(section)) return undefined;
  return { kind: section === "issues" ? "issue" : "pull", host, ...name, number };
}

/** Reads a git remote: a URL of any scheme, or `user@host:owner/repo`. A local path names none. */
export function parseRemote(remote: string): RepoName | undefined {
  const path = remote.includes("://")
    ? /^(?!file:)[\w+]+:\/\/[^/]+\/(.*)$/.exec(remote)?.[1]
    : /^[^/:]{2,}:(.*)$/.exec(remote)?.[1];
  return parseRepoName(path?.split("/").filter(Boolean).slice(-2).join("/") ?? "");
}

const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]{1,4}(?:([\w.-]{1,99}\/[\w.-]{1,99})?#|GH-|https?:\/\/github\.com\/([\w.-]{1,99}\/[\w.-]{1,99})\/issues\/)(\d{1,10})\b/gi;

/** The issues that `text` closes by GitHub's keywords, as in `Fixes #12`. Code does not count. */
export function closingReferences(text: string, home: RepoName): ItemName[] {
  const prose = text.split("```").filter((_, index) => index % 2 === 0).join("\n")
    .replace(/`[^`\n]{1,400}`/g, "code");
  return [...prose.matchAll(CLOSING)].flatMap(([, named, linked, number]) => {
    const repo = parseRepoName(named ?? linked ?? `${home.owner}/${home.repo}`);
    return repo ? { ...repo, number: Number(number) } : [];
  });
}
