import { orFailure, ServiceError } from "../../../lib/http/errors.ts";
import { GitHubClient } from "../../../lib/services/github/client.ts";
import type { GitHubOptions } from "../../../lib/services/github/api.ts";
import type { PullAddress } from "./address.ts";
import type { Discussion } from "./discussion.ts";

/** Reads a pull request's reviews, threads and conversation from GitHub. */
export async function readGitHub(
  address: PullAddress,
  options: GitHubOptions,
): Promise<Discussion> {
  const client = new GitHubClient(options);
  const pull = await client.pullRequest(address);
  const [reviews, comments, conversation, states] = await Promise.all([
    client.reviews(address),
    client.reviewComments(address),
    client.comments(address),
    orFailure(client.threadStates(address)),
  ]);
  const remarks: string[] = [];
  if (states instanceof ServiceError && comments.length > 0) {
    remarks.push(`Cannot tell which threads are resolved: ${states.message}`);
  }
  const counted = (pull.totals.reviewComments ?? 0) + (pull.totals.comments ?? 0);
  const listed = comments.length + conversation.length;
  if (listed < counted) remarks.push(`GitHub counts ${counted} comments but listed ${listed}`);

  const threadOf = new Map<number, number>();
  const inline = comments.map((comment) => {
    const { id, inReplyTo, path, line } = comment;
    const threadId = inReplyTo === null ? id : threadOf.get(inReplyTo) ?? inReplyTo;
    threadOf.set(id, threadId);
    const resolved = states instanceof ServiceError ? undefined : states.get(id)?.resolved;
    return { ...comment, threadId, resolved, location: line === null ? path : `${path}:${line}` };
  });
  return { pull, reviews, inline, conversation, remarks };
}
