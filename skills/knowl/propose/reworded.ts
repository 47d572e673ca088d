/** Drafts that were handed back, perhaps in other words. */

import { InputError } from "../../../lib/errors.ts";
import { isMapping } from "../../../lib/mapping.ts";
import type { Atom } from "../atoms/atom.ts";
import { checkedAtom } from "../atoms/fields.ts";
import { readEvidence } from "../atoms/draft.ts";
import type { CodeView } from "../code/view.ts";
import { anchorEvidence } from "../evidence/anchor.ts";
import { draftId, type ProposedAtom, type ProposedEvidence } from "./draft.ts";

export function isDraftList(value: unknown): value is { drafts: unknown[] } {
  return isMapping(value) && Array.isArray(value.drafts);
}

/** @throws {InputError} If a field is not as an atom's must be. */
export function readDraft(value: unknown): ProposedAtom {
  if (!isMapping(value)) throw new InputError("expected an object with a title and content");
  const { category, title, content, reasoning, alternatives, affectedPaths, guidance } = value;
  const given = { category, title, content, reasoning, alternatives, affectedPaths, guidance };
  const atom = checkedAtom({ ...given as Partial<Atom>, id: "0".repeat(16) });
  const evidence = value.evidence ?? [];
  if (!Array.isArray(evidence)) throw new InputError('expected a list as its "evidence"');
  return {
    id: /^[\da-f]{12}$/.test(String(value.id)) ? String(value.id) : draftId(atom.content),
    category: atom.category,
    title: atom.title,
    content: atom.content,
    ...atom.reasoning && { reasoning: atom.reasoning },
    ...atom.alternatives.length > 0 && { alternatives: atom.alternatives },
    evidence: evidence.map(evidenceIn),
    affectedPaths: atom.affectedPaths,
    ...atom.guidance && { guidance: true },
    source: typeof value.source === "string" ? value.source : "",
  };
}

/** The draft, with whatever of its evidence does not resolve listed as unresolved. */
export async function withEvidenceChecked(
  code: CodeView,
  draft: ProposedAtom,
): Promise<ProposedAtom> {
  const unresolved: string[] = [];
  for (const evidence of draft.evidence) {
    try {
      await anchorEvidence(code, readEvidence(code.store, writtenForm(evidence)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unresolved.push(evidence.locator);
    }
  }
  return unresolved.length > 0 ? { ...draft, unresolved } : draft;
}

/** As `--evidence` takes it. A file's or a symbol's locator shows its type itself. */
export function writtenForm(
  { type, locator, relationship = "supports" }: ProposedEvidence,
): string {
  return `${relationship}:${/^(file|symbol)$/.test(type) ? "" : `${type}:`}${locator}`;
}

function evidenceIn(value: unknown): ProposedEvidence {
  const { type, locator, relationship } = isMapping(value) ? value : {} as Record<string, unknown>;
  if (typeof type !== "string" || typeof locator !== "string") {
    throw new InputError('expected a "type" and a "locator" in each piece of its evidence');
  }
  const isOther = relationship === "derived_from" || relationship === "contradicts";
  return { type, locator, ...isOther && { relationship } };
}
