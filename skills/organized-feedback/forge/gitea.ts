import type { PullAddress } from "./address.ts";
import type { Discussion, InlineComment, Post } from "./discussion.ts";
import { GiteaApi, type GiteaOptions } from "./gitea_api.ts";

interface WirePost {
  id: number;
  user?: { login?: string } | null;
  body?: string | null;
  created_at?: string;
  submitted_at?: string;
  html_url?: string;
}

interface WireReview extends WirePost {
  state?: string;
  dismissed?: boolean;
  comments_count?: number;
}

interface WireComment extends WirePost {
  path?: string;
  diff_hunk?: string;
  /** The line in the new file, or 0. */
  position?: number;
  /** The line in the old file, or 0. */
  original_position?: number;
  resolver?: object | null;
}

const STATES = new Map([["REQUEST_CHANGES", "CHANGES_REQUESTED"], ["APPROVED", "APPROVED"]]);

/** Reads a pull request's reviews, threads and conversation from Gitea or Forgejo. */
export async function readGitea(address: PullAddress, options: GiteaOptions): Promise<Discussion> {
  const api = new GiteaApi(options);
  const repo = `/repos/${address.owner}/${address.repo}`;
  const path = `${repo}/pulls/${address.number}`;
  const pull = await api.get<WirePost & { title?: string }>(path);
  const [listed, conversation] = await Promise.all([
    api.paged<WireReview>(`${path}/reviews`),
    api.paged<WirePost>(`${repo}/issues/${address.number}/comments`),
  ]);
  // A pending review is its writer's private draft.
  const reviews = listed.filter(({ state }) => state !== "PENDING");
  const comments = await Promise.all(
    reviews.filter(({ comments_count }) => comments_count !== 0).map(async ({ id }) =>
      (await api.whole<WireComment>(`${path}/reviews/${id}/comments`))
        .map((comment) => ({ ...comment, reviewId: id }))
    ),
  );
  return {
    pull: { ...toPost(pull), title: pull.title ?? "" },
    reviews: reviews.map((review) => ({
      ...toPost(review),
      state: review.dismissed ? "DISMISSED" : STATES.get(review.state ?? "") ?? "COMMENTED",
    })),
    inline: threaded(comments.flat().sort((a, b) => a.id - b.id)),
    conversation: conversation.map(toPost),
    remarks: [],
  };
}

/**
 * Gitea has no reply-to field: a reply is a later comment on the same line. The exception is a
 * reviewer who, in one review and unanswered, makes a second point about that line.
 */
function threaded(comments: readonly (WireComment & { reviewId: number })[]): InlineComment[] {
  const latestAt = new Map<string, InlineComment>();
  return comments.map((wire) => {
    const { path = "", position, original_position, reviewId, resolver } = wire;
    const post = toPost(wire);
    const place = `${position}:${original_position}:${path}`;
    const latest = latestAt.get(place);
    const isReply = latest && (latest.reviewId !== reviewId || latest.author !== post.author);
    const line = position || original_position;
    const comment = {
      ...post,
      reviewId,
      threadId: isReply ? latest.threadId : post.id,
      location: line ? `${path}:${line}` : path,
      diffHunk: wire.diff_hunk,
      resolved: Boolean(resolver),
    };
    latestAt.set(place, comment);
    return comment;
  });
}

function toPost({ id, user, body, created_at, submitted_at, html_url }: WirePost): Post {
  const createdAt = submitted_at ?? created_at ?? null;
  return { id, author: user?.login ?? "ghost", body: body ?? "", createdAt, url: html_url };
}
