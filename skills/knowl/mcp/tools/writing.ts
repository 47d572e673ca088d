/** Tools that store and change knowledge, or say how it served. */

import { z } from "zod";
import { addAtom } from "../../atoms/add.ts";
import {
  CATEGORIES,
  EVIDENCE_TYPES,
  PROVENANCES,
  RELATIONSHIPS,
  STATUSES,
} from "../../atoms/atom.ts";
import type { EvidenceDraft } from "../../atoms/draft.ts";
import { reviewAtom } from "../../atoms/review.ts";
import { supersedeAtom, updateAtom } from "../../atoms/update.ts";
import { recordFeedback } from "../../usage/log.ts";
import { whole } from "../atom_views.ts";
import { defineTool, ITEM_ID, type Tool } from "../tool.ts";

const TEXTS = z.array(z.string()).optional();

const EVIDENCE_OBJECT = z.object({
  locator: z.string(),
  type: z.enum(EVIDENCE_TYPES).optional(),
  relationship: z.enum(RELATIONSHIPS).optional(),
  excerpt: z.string().optional(),
});

const EVIDENCE = z.array(z.union([z.string(), EVIDENCE_OBJECT.transform(draftOf)])).optional()
  .describe(
    "What it rests on: symbol://src/a.ts#Class.method (best), a part such as a.ts#config.key, " +
      "a.ts:10-20 or a.md#Heading, a file's path, or a URL",
  );

const GUIDANCE = z.boolean().optional()
  .describe("A convention for its paths: it reminds, and never needs a review");

export const store: Tool = defineTool({
  name: "knowl_store",
  description: "Record one lasting thing that the code does not make plain: a decision, a " +
    "constraint, a trap. Give evidence, so that it goes stale when that code changes. It becomes " +
    "a committed file, so leave secrets out. Storing the same text again is safe.",
  input: {
    category: z.enum(CATEGORIES),
    title: z.string().describe("One line"),
    content: z.string().describe("Markdown"),
    evidence: EVIDENCE,
    affectedPaths: TEXTS.describe("Files, folders or globs that it is about"),
    guidance: GUIDANCE,
    tags: TEXTS,
    reasoning: z.string().optional(),
    alternatives: TEXTS,
    source: z.string().optional(),
    sourceCommit: z.string().optional(),
    confidence: z.number().min(0).max(1).optional(),
    provenance: z.enum(PROVENANCES).optional(),
  },
  async run(store, draft) {
    const atom = await addAtom(store, draft);
    return { ...whole(atom), created: atom.created };
  },
});

export const update: Tool = defineTool({
  name: "knowl_update",
  description: "Correct or retire an atom. Text is replaced and lists are added to. It stays " +
    "stale until knowl_reviewed.",
  input: {
    itemId: ITEM_ID,
    title: z.string().optional(),
    content: z.string().optional(),
    reasoning: z.string().optional(),
    evidence: EVIDENCE,
    removeEvidence: TEXTS.describe("Locators"),
    affectedPaths: TEXTS,
    guidance: GUIDANCE,
    tags: TEXTS,
    status: z.enum(STATUSES).optional().describe("Any but active retires it"),
    supersededBy: z.string().optional().describe("The id of the atom that replaces it"),
  },
  async run(store, { itemId, supersededBy, ...update }) {
    // First, so that an unknown successor leaves the atom as it was.
    if (supersededBy !== undefined) await supersedeAtom(store, itemId, supersededBy);
    return whole(await updateAtom(store, itemId, update));
  },
});

export const reviewed: Tool = defineTool({
  name: "knowl_reviewed",
  description: "Say that an atom holds for the code as it is now, which clears its flag. Call it " +
    "only after reading that code.",
  input: { itemId: ITEM_ID, reason: z.string().optional().describe("Why it still holds") },
  run: async (store, { itemId, reason }) => whole(await reviewAtom(store, itemId, { reason })),
});

export const feedback: Tool = defineTool({
  name: "knowl_feedback",
  description: "After using or rejecting a hit, say what became of it.",
  input: {
    itemId: ITEM_ID,
    used: z.boolean().optional().describe("You acted on it"),
    useful: z.boolean().optional().describe("It helped"),
    causedCorrection: z.boolean().optional().describe("It was wrong, and work had to be redone"),
  },
  run: (store, { itemId, ...outcome }) => recordFeedback(store, itemId, outcome),
});

function draftOf({ type, locator, ...rest }: z.output<typeof EVIDENCE_OBJECT>): EvidenceDraft {
  const isPrefixed = type === undefined || locator.startsWith(`${type}:`);
  return { ...rest, locator: isPrefixed ? locator : `${type}:${locator}` };
}
