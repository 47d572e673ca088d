/** From what a person gives to the fields of an atom. */

import type { CodeView } from "../code/view.ts";
import { anchorEvidence } from "../evidence/anchor.ts";
import { baselinesOf } from "../evidence/baseline.ts";
import { citationsOf } from "../evidence/citations.ts";
import { withSource } from "../evidence/gathered.ts";
import { locatorOf, parseEvidence, splitSymbolLocator } from "../evidence/locator.ts";
import { resolveTyped } from "../evidence/typed_path.ts";
import type { Store } from "../store.ts";
import type { Atom, Category, Evidence, Provenance, Relationship, Tier } from "./atom.ts";

/** Evidence with more to say than a locator. */
export interface EvidenceDraft {
  /** `symbol://src/a.ts#Class.method`, a path, a URL or `TYPE:value`. */
  locator: string;
  /** Default `supports`. */
  relationship?: Relationship;
  /** A quotation. */
  excerpt?: string;
  /** Any JSON object. */
  metadata?: Record<string, unknown>;
}

/** An atom to store. Paths may be absolute, or relative to the working folder or the project. */
export interface AtomDraft {
  /** The kind of thing it says. */
  category: Category;
  /** One line. */
  title: string;
  /** Markdown. */
  content: string;
  /** What it rests on. A string is `[RELATIONSHIP:]LOCATOR`. */
  evidence?: readonly (string | EvidenceDraft)[];
  /** The files, folders and globs it is about. */
  affectedPaths?: readonly string[];
  /** Makes it advice for those paths: a change there is reminded of it, and never flags it. */
  guidance?: boolean;
  /** Labels. */
  tags?: readonly string[];
  /** Where it comes from. */
  source?: string;
  /** The commit it comes from, which also becomes evidence. */
  sourceCommit?: string;
  /** Why it holds. */
  reasoning?: string;
  /** What else was considered. */
  alternatives?: readonly string[];
  /** From 0 to 1. Default 1. */
  confidence?: number;
  /** How it came to be known. */
  provenance?: Provenance;
  /** Default `asserted`. */
  tier?: Tier;
}

/** Evidence as it is stored, but not yet anchored. */
export function readEvidence(store: Store, given: string | EvidenceDraft): Evidence {
  const { locator: written, relationship, excerpt, metadata }: EvidenceDraft =
    typeof given === "string" ? { locator: given } : given;
  const parsed = parseEvidence(written);
  const symbol = parsed.type === "symbol" ? splitSymbolLocator(parsed.locator) : undefined;
  let { locator } = parsed;
  if (symbol) locator = locatorOf({ ...symbol, path: resolveTyped(store, symbol.path, true) });
  if (parsed.type === "file") locator = resolveTyped(store, locator);
  return { ...parsed, locator, ...relationship && { relationship }, excerpt, metadata };
}

/**
 * `atom` with the draft's lists added to its own. Evidence that it has keeps its anchor: only a
 * review may say that a change does not matter.
 */
export async function withAdditions(
  code: CodeView,
  atom: Atom,
  draft: Partial<AtomDraft>,
): Promise<Atom> {
  const { store } = code;
  const evidence = [...atom.evidence];
  const isNew = (added: Evidence): boolean =>
    !evidence.some(({ type, locator, relationship }) =>
      type === added.type && locator === added.locator && relationship === added.relationship
    );
  const commit = draft.sourceCommit ? [`derived_from:commit:${draft.sourceCommit}`] : [];
  for (const given of [...draft.evidence ?? [], ...commit]) {
    const added = readEvidence(store, given);
    if (!isNew(added)) continue;
    evidence.push(
      ...(await withSource(store.root, await anchorEvidence(code, added))).filter(isNew),
    );
  }
  const paths = draft.affectedPaths?.map((path) => resolveTyped(store, path));
  return {
    ...atom,
    evidence,
    guidance: draft.guidance ?? atom.guidance,
    affectedPaths: union(atom.affectedPaths, paths),
    tags: union(atom.tags, draft.tags?.map((tag) => tag.trim())),
    alternatives: union(atom.alternatives, draft.alternatives),
  };
}

/** `atom` with a baseline for each path that `before` did not cite. The others keep theirs. */
export async function withBaselines(code: CodeView, atom: Atom, before?: Atom): Promise<Atom> {
  const cited = new Set(
    before && !before.guidance ? citationsOf(before).map(({ path }) => path) : [],
  );
  return { ...atom, baselines: await baselinesOf(code, atom, (path) => cited.has(path)) };
}

function union(known: readonly string[], added: readonly string[] = []): string[] {
  return [...new Set([...known, ...added])];
}
