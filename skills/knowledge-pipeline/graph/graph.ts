/** The committed record of what a project said when someone last agreed with it. */

import type { Fact } from "../fact.ts";

/** The `source` of entries taken over from Harness. Nothing extracts them, so none goes stale. */
export const IMPORTED_SOURCE = "harness-import";

/** Goes up with each release that reads the same code more exactly than the one before. */
export const READER = 2;

/** A fact as the graph keeps it: nothing that changes while the knowledge does not. */
export interface Entry
  extends
    Pick<Fact, "id" | "type" | "extractor" | "name" | "content" | "domain" | "source" | "path">,
    Pick<Fact, "scope" | "via" | "rest" | "guardCode"> {
  /** For a route, a constant or a validation, the {@link READER} that saw it. The first left no mark. */
  reader?: number;
  /** The signatures of the syntax errors that its files had, and that did not hide it. */
  seenDespite?: string[];
}

/** A person's word on a contradiction. It holds while both values stay the same. */
export interface Decision {
  /** The id of the contradiction. */
  id: string;
  decision: "preferred" | "unrelated";
  /** The id of the fact that is right. */
  authority?: string;
  /** What each of the two facts said, by id. */
  values: Record<string, string>;
}

/** Both kinds of record, by id. */
export interface Graph {
  entries: Map<string, Entry>;
  decisions: Map<string, Decision>;
}

/** A graph with nothing in it. */
export function emptyGraph(): Graph {
  return { entries: new Map(), decisions: new Map() };
}

/** The entry for a fact, with its keys in the order in which they are stored. */
export function entryOf(fact: Omit<Entry, "seenDespite">, seenDespite: string[] = []): Entry {
  const { id, type, extractor, name, content, domain, source, path, scope, rest, reader } = fact;
  const via = [...new Set(fact.via)].filter((other) => other !== path).sort();
  return {
    ...{ id, type, extractor, name, content, domain, source, path },
    scope: scope || undefined,
    via: via.length > 0 ? via : undefined,
    rest,
    guardCode: fact.guardCode,
    reader,
    seenDespite: seenDespite.length > 0 ? seenDespite : undefined,
  };
}
