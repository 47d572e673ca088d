import type { Unit } from "../types.ts";

/** A unit with the replies to it. */
export interface Thread {
  root: Unit;
  replies: Unit[];
  /** The review that it was submitted with, which is the root itself for a review's summary. */
  review?: Unit;
}

/** Groups units by their numbers. A reply whose comment is absent heads a thread of its own. */
export function threadsOf(units: readonly Unit[]): Thread[] {
  const byRef = new Map(units.map((unit) => [unit.ref, unit]));
  const parentOf = ({ ref }: Unit): Unit | undefined =>
    byRef.get(ref.slice(0, ref.lastIndexOf(".")));
  const rootOf = (unit: Unit): Unit => {
    const parent = unit.level === "reply" ? parentOf(unit) : undefined;
    return parent ? rootOf(parent) : unit;
  };
  const threads = new Map<Unit, Thread>();
  for (const unit of units) {
    const root = rootOf(unit);
    const review = root.level === "review" ? root : parentOf(root);
    const thread = threads.get(root) ?? { root, replies: [], review };
    threads.set(root, thread);
    if (unit !== root) thread.replies.push(unit);
  }
  return [...threads.values()];
}

/** The root, then its replies. */
export function unitsOf({ root, replies }: Thread): Unit[] {
  return [root, ...replies];
}

/** Whether both were written by one known person. */
export function sameAuthor(a: Pick<Unit, "author">, b: Pick<Unit, "author">): boolean {
  return a.author !== undefined && a.author.toLowerCase() === b.author?.toLowerCase();
}
