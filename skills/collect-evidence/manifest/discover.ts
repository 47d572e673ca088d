/** Building a manifest from the pull request itself. */

import { isServiceError } from "../../../lib/http/errors.ts";
import type { Post } from "../../../lib/services/github/types.ts";
import type { LinearIssue } from "../../../lib/services/linear/client.ts";
import type { PullData } from "../pull_request.ts";
import type { Warn } from "../run.ts";
import type { Sources } from "../sources.ts";
import { isTrusted } from "../trust.ts";
import { distinct, isGreptile, type Manifest } from "./manifest.ts";
import { linksIn, type Passage, ticketsIn, withoutHiddenText } from "./patterns.ts";

/** Words that branches are numbered with, as in `patch-1`. */
const BRANCH_WORDS = /^(?:PATCH|FIX|BUG|BUGFIX|HOTFIX|ISSUE|FEAT|FEATURE|RELEASE|REVERT|BATCH|GH)-/;

type Authored = Passage & { post: Post };

/** Lists what trusted authors refer to, and what the Linear issues among that refer to in turn. */
export async function discoverManifest(
  data: PullData,
  { sources, warn }: { sources: Sources; warn: Warn },
): Promise<Manifest> {
  const { pull, commits, comments, reviewComments } = data;
  const passages = trustedPassages(passagesOf(data), warn);
  const linear = linksIn(passages).linear;
  // In a branch's name, case tells nothing: `eng-12` is a ticket only if Linear knows it.
  const guesses = ticketsIn(isTrusted(pull) ? pull.head.ref.toUpperCase() : "")
    .filter((key) => !BRANCH_WORDS.test(key));
  const keys = [...linear.map(({ value }) => value), ...guesses];
  const issues = await Promise.all(keys.map((key) => sources.linearIssue(key)));
  const confirmed = guesses.filter((key) => !isServiceError(issues[keys.indexOf(key)]));
  const inLinear = issues.flatMap((issue) => isServiceError(issue) ? [] : passageOf(issue));
  const noted = [...commits.map(({ sha }) => sha), ...pull.mergeSha ? [pull.mergeSha] : []];
  return {
    changedFiles: [],
    identifiers: {
      ...linksIn([...passages, ...inLinear]),
      linear: distinct([...linear, ...confirmed.map((value) => ({ value, source: "branch" }))]),
      memento: [...new Set(noted.map((sha) => sha.slice(0, 7)))],
      greptile: [...reviewComments, ...comments].some(isGreptile)
        ? [`greptile-pr-${pull.number}`]
        : [],
    },
  };
}

/** Whoever opens a pull request chooses its commits, whatever author they claim. */
function passagesOf({ pull, commits, comments, reviews, reviewComments }: PullData): Authored[] {
  return [
    { post: pull, text: pull.title, source: "pr_title" },
    { post: pull, text: pull.body, source: "pr_body" },
    ...commits.map(({ message }) => ({ post: pull, text: message, source: "commit_message" })),
    ...[...comments, ...reviews, ...reviewComments]
      .map((post) => ({ post, text: post.body, source: "pr_comment" })),
  ];
}

function trustedPassages(passages: Authored[], warn: Warn): Passage[] {
  const untrusted = passages.filter(({ post }) => !isTrusted(post));
  const offered = valuesIn(untrusted);
  // A member who quotes a stranger's link to answer it has not vouched for it, nor a bot that
  // repeats it in a summary.
  const trusted = passages.filter(({ post }) => isTrusted(post)).map(({ post, text, source }) => {
    const own = withoutHiddenText(text).split("\n").filter((line) =>
      !(post.isBot || /^\s*>/.test(line)) ||
      valuesIn([{ text: line, source }]).isDisjointFrom(offered)
    );
    return { text: own.join("\n"), source };
  });
  const followed = valuesIn(trusted);
  for (const passage of offered.isSubsetOf(followed) ? [] : untrusted) {
    if (valuesIn([passage]).isSubsetOf(followed)) continue;
    warn(
      `Links by ${passage.post.author} are not followed: not an owner, member, collaborator or bot`,
    );
  }
  return trusted;
}

function valuesIn(passages: Passage[]): Set<string> {
  return new Set(Object.values(linksIn(passages)).flat().map(({ value }) => value));
}

function passageOf({ description, comments, attachments }: LinearIssue): Passage {
  const bodies = comments.filter(({ isExternal }) => !isExternal).map(({ body }) => body);
  const text = [description, ...bodies, ...attachments.map(({ url }) => url)].join("\n");
  return { text, source: "linear_issue" };
}
