/** The GitHub issues that a pull request closes. One that cannot be read says why. */

import { isServiceError, orFailure, ServiceError } from "../../lib/http/errors.ts";
import { closingReferences } from "../../lib/services/github/links.ts";
import type * as GitHub from "../../lib/services/github/types.ts";
import { commentEvidence } from "./assemble.ts";
import type { GitHubIssueEvidence } from "./bundle.ts";
import { withoutHiddenText } from "./manifest/patterns.ts";
import type { PullData, PullRequestContext } from "./pull_request.ts";
import { isTrusted } from "./trust.ts";

const MAX_ISSUES = 25;

/** The issues, and what was posted on them. */
export interface ClosedIssues {
  evidence: GitHubIssueEvidence[];
  posts: GitHub.Post[];
}

type Reference = GitHub.ItemName & { source: string };

/** Those that GitHub links to the pull request, and those that its text says that it closes. */
export async function readClosedIssues(
  pending: Promise<PullData>,
  reading: PullRequestContext,
): Promise<ClosedIssues> {
  const { github, name, run } = reading;
  // Without GraphQL only the links that were made by hand in the sidebar are lost.
  const [{ pull, commits }, linked] = await Promise.all([
    pending,
    orFailure(github.closingIssues(name)),
  ]);
  run.noteOptionalFailure(linked);
  const namedIn = (text: string, source: string): Reference[] =>
    closingReferences(withoutHiddenText(text), name).map((issue) => ({ ...issue, source }));
  const all = [
    ...namedIn(pull.body, "pr_body"),
    ...commits.flatMap(({ message }) => namedIn(message, "commit_message")),
    ...isServiceError(linked) ? [] : linked.map((issue) => ({ ...issue, source: "pr_link" })),
  ];
  // The token may see repositories that a stranger, or a bot that quotes release notes, may not.
  const mayLeave = isTrusted(pull) && !pull.isBot;
  const allowed = all.filter((issue) => mayLeave || repositoryOf(issue) === repositoryOf(name));
  if (allowed.length < all.length && !pull.isBot) {
    run.warn(`Issues in other repositories are not read: ${pull.author} is not a trusted author`);
  }
  const distinct = [
    ...Map.groupBy(allowed, (issue) => `${repositoryOf(issue)}#${issue.number}`).values(),
  ].map(([first]) => first);
  if (distinct.length > MAX_ISSUES) {
    run.warn(`Only ${MAX_ISSUES} of the ${distinct.length} issues that it closes were read`);
  }
  const read = await Promise.all(
    distinct.slice(0, MAX_ISSUES).map((issue) => readIssue(issue, reading)),
  );
  return {
    evidence: read.flatMap(({ evidence }) => evidence),
    posts: read.flatMap(({ posts }) => posts),
  };
}

async function readIssue(
  reference: Reference,
  { github, name, run, writers }: PullRequestContext,
): Promise<ClosedIssues> {
  const { owner, repo, number, source } = reference;
  const entry = { repository: `${owner}/${repo}`, number, source };
  const outcome = await orFailure(
    Promise.all([github.issue(reference), github.comments(reference)]),
  );
  if (outcome instanceof ServiceError) {
    run.noteOptionalFailure(outcome);
    const empty = { url: null, title: null, body: null, author: null, labels: [], comments: [] };
    const unread = { ...entry, ...empty, retrieved: false, reason: outcome.message };
    return { evidence: [unread], posts: [] };
  }
  const [issue, comments] = outcome;
  if (issue.isPullRequest) return { evidence: [], posts: [] };
  const { url, title, body, author, labels } = issue;
  const content = { url, title, body, author, labels, comments: comments.map(commentEvidence) };
  // To own another repository, to which the issue may also have moved, gives no say in this one.
  const isHere = (url ?? `/${repositoryOf(reference)}/issues/`).toLowerCase()
    .includes(`/${repositoryOf(name)}/issues/`);
  const posts = [issue, ...comments].map((post) =>
    isHere ? post : { ...post, association: "NONE" }
  );
  return {
    evidence: [{ ...entry, ...content, retrieved: true }],
    posts: await writers.recognise(posts, run),
  };
}

function repositoryOf({ owner, repo }: GitHub.RepoName): string {
  return `${owner}/${repo}`.toLowerCase();
}
