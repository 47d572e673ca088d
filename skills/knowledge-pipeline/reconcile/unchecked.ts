/** Saying where the gate was blind. */

import type { Extraction } from "../extract/extract.ts";
import { compareText } from "./identity/slug.ts";
import type { PipelineResult, UnreadableSource } from "../result.ts";
import type { Unreadable } from "../extract/source.ts";
import type { Reconciliation } from "./reconcile.ts";

/** How a skipped path's reason begins when the rest of its file was read. */
export const PARTLY_PARSED = "read in part: a syntax error";

/** Whatever may hide a fact is `unreadable`; what cost nothing is merely `skipped`. */
export function blindSpotReport(
  extraction: Extraction,
  { changes, blindSpots }: Reconciliation,
): Pick<PipelineResult, "unreadable" | "skipped"> {
  const unreadable = new Map<string, UnreadableSource>();
  function listed({ path, line, reason }: Unreadable): UnreadableSource {
    const key = `${path}\0${line}`;
    if (!unreadable.has(key)) {
      unreadable.set(key, { path, ...line && { line }, reason, unchecked: [] });
    }
    return unreadable.get(key)!;
  }
  extraction.unreadable.forEach(listed);
  for (const [id, change] of changes) {
    if (change.kind === "unchecked") listed(change.cause).unchecked.push(id);
    else if (change.kind === "same") {
      const cause = blindSpots.obscuring(change.entry);
      if (cause) listed(cause);
    }
  }

  const loud = new Set([...unreadable.values()].map(({ path }) => path));
  const partial = [...extraction.damaged].map(([path, { line }]) => ({
    path,
    reason: `${PARTLY_PARSED} on line ${line}`,
  }));
  return {
    unreadable: [...unreadable.values()].sort(byPath),
    skipped: [...extraction.skipped, ...partial].filter(({ path }) => !loud.has(path))
      .map(({ path, reason }) => ({ path, reason })).sort(byPath),
  };
}

function byPath(a: { path: string }, b: { path: string }): number {
  return compareText(a.path, b.path);
}
