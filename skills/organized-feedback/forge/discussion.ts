/** A pull request's discussion in terms that every forge shares, and its numbering. */

import type { Review, Unit } from "../types.ts";
import type { PullAddress } from "./address.ts";

/** Anything that somebody wrote. */
export interface Post {
  id: number;
  author: string;
  body: string;
  createdAt: string | null;
  url?: string | null;
}

/** A comment on the diff. */
export interface InlineComment extends Post {
  reviewId: number | null;
  /** The id of its thread's first comment. */
  threadId: number;
  location: string;
  diffHunk?: string;
  resolved?: boolean;
}

/** What a forge holds on one pull request. */
export interface Discussion {
  pull: { title: string; author: string; body: string };
  reviews: (Post & { state: string })[];
  /** Oldest first. */
  inline: InlineComment[];
  conversation: Post[];
  remarks: string[];
}

interface Entry extends Post {
  state: string;
  threads: InlineComment[][];
}

/** Numbers reviews and conversation comments by time, and each thread under the review it began in. */
export function numberDiscussion(discussion: Discussion, address: PullAddress): Review {
  const { pull, remarks } = discussion;
  const units = entriesOf(discussion).flatMap((entry, index) => {
    const ref = `R${address.number}.${index + 1}`;
    const { author, state, body, threads } = entry;
    const review: Unit = {
      ref,
      level: "review",
      author,
      state,
      ...identityOf(entry, state === "CONVERSATION" ? "comment" : "review"),
      text: textOf(body),
    };
    return [
      review,
      ...threads.flatMap((thread, place) => threadUnits(thread, `${ref}.${place + 1}`)),
    ];
  });
  return {
    title: `${address.owner}/${address.repo} \`#${address.number}\` ${pull.title}`,
    author: pull.author,
    description: textOf(pull.body) || undefined,
    units,
    remarks,
  };
}

function entriesOf({ reviews, inline, conversation }: Discussion): Entry[] {
  const byId = new Map<number | null, Entry>(
    reviews.map((review) => [review.id, { ...review, threads: [] }]),
  );
  const others = conversation.map((post): Entry => ({
    ...post,
    state: "CONVERSATION",
    threads: [],
  }));
  for (const thread of Map.groupBy(inline, ({ threadId }) => threadId).values()) {
    const review = byId.get(thread[0].reviewId);
    if (review) review.threads.push(thread);
    else others.push({ ...thread[0], body: "", url: null, state: "COMMENTED", threads: [thread] });
  }
  // Forges wrap each reply in a review that has nothing of its own to say.
  const saysSomething = ({ body, state, threads }: Entry): boolean =>
    body.trim() !== "" || threads.length > 0 || state === "APPROVED" ||
    state === "CHANGES_REQUESTED";
  const timeOf = ({ createdAt }: Entry): number => Date.parse(createdAt ?? "") || 0;
  return [...byId.values(), ...others].filter(saysSomething).sort((a, b) => timeOf(a) - timeOf(b));
}

function threadUnits([first, ...replies]: InlineComment[], ref: string): Unit[] {
  const { author, location, resolved, body, diffHunk } = first;
  const hunk = diffHunk ? { hunk: textOf(diffHunk) } : {};
  return [
    {
      ref,
      level: "comment",
      author,
      location,
      resolved,
      ...identityOf(first, "inline"),
      ...hunk,
      text: textOf(body),
    },
    ...replies.map((reply, index): Unit => (
      {
        ref: `${ref}.${index + 1}`,
        level: "reply",
        author: reply.author,
        ...identityOf(reply, "inline"),
        text: textOf(reply.body),
      }
    )),
  ];
}

/** A forge counts each kind of post on its own, so an id needs its kind. */
function identityOf({ id, url }: Post, kind: string): Pick<Unit, "url" | "id"> {
  // Gitea gives a review without text the address of the whole pull request.
  return url && /^https?:\/\/\S+#\S+$/.test(url) ? { url } : { id: `${kind}-${id}` };
}

function textOf(body: string): string {
  return body.split(/\r\n?|\n/).map((line) => line.trimEnd()).join("\n").trim();
}
