/**
 * What export and import agree on. The format is knowl's own JSON lines, version 3; what that has
 * no field for travels under the key `lorekit`.
 *
 * The lines' types are `header`; then `item`, `assertion`, `evidence` and `knowledge_evidence` (the
 * link from an item to its evidence); and last `manifest`, with the SHA-256 of all earlier lines,
 * each with its newline.
 */

import type { Atom } from "../atoms/atom.ts";
import { sha256 } from "../../../lib/hash.ts";

export const FORMAT = "knowl-jsonl";
export const VERSION = 3;
/** The version of what stands under the key `lorekit`. */
export const EXTENSION_VERSION = 1;

/** An item's fields, in knowl's order, that an atom has under the same name. */
export const ITEM_FIELDS = [
  "id",
  "category",
  "status",
  "title",
  "content",
  "reasoning",
  "alternatives",
  "tags",
  "source",
  "sourceCommit",
  "affectedPaths",
  "originRepo",
  "writtenBy",
  "visibility",
  "freshness",
  "confidence",
  "tier",
  "tierSince",
  "lastDriftAt",
  "provenance",
  "conflictKey",
  "conflictScope",
  "conflictExclusive",
  "supersededById",
  "version",
  "createdAt",
  "updatedAt",
] as const satisfies readonly (keyof Atom)[];

type Hashed = "title" | "content" | "reasoning" | "source" | "affectedPaths";

export function contentHashOf(item: { [Key in Hashed]?: unknown }): string {
  const { title, content, reasoning = null, source = null, affectedPaths } = item;
  return sha256(
    JSON.stringify({ title, content, reasoning, source, affectedPaths: affectedPaths ?? [] }),
  );
}

/** The hash that the last line holds of those before it. */
export function manifestHashOf(lines: readonly string[]): string {
  return sha256(`${lines.join("\n")}\n`);
}
