/** Who is speaking. "We could cache this" is a request from a reviewer and a musing from the author. */

import { sameAuthor, type Thread } from "../review/threads.ts";
import type { Unit } from "../types.ts";

/**
 * - `opener`: a reviewer starts a thread.
 * - `follower`: a reviewer goes on in one.
 * - `responder`: the pull request's author, or someone who answers in their place.
 */
export type Role = "opener" | "follower" | "responder";

/** The role of each unit of a thread, the root first. */
export function rolesIn({ root, replies }: Thread, pullAuthor: string | undefined): Role[] {
  const owner = { author: pullAuthor };
  // Where one name is on everything, as in a self-review, names tell nothing.
  const isNamed = replies.some((reply) => reply.author && !sameAuthor(reply, root));
  const roleOfReply = (reply: Unit, index: number): Role => {
    if (sameAuthor(reply, owner)) return "responder";
    if (pullAuthor && reply.author) return "follower";
    if (isNamed) return sameAuthor(reply, root) ? "follower" : "responder";
    return index % 2 === 0 ? "responder" : "follower";
  };
  const isResponse = root.level === "reply" || sameAuthor(root, owner);
  return [isResponse ? "responder" : "opener", ...replies.map(roleOfReply)];
}
