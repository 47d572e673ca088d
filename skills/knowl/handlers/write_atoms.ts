import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";
import { addAtom } from "../atoms/add.ts";
import type { AtomDraft } from "../atoms/draft.ts";
import { type AtomReport, freshnessNow } from "../atoms/show.ts";
import { type AtomUpdate, supersedeAtom, updateAtom } from "../atoms/update.ts";
import { evidenceLines, headline, indented } from "./atom_text.ts";
import { reporting, required } from "./session.ts";

export const store = reporting({
  run(store, invocation) {
    for (const flag of ["category", "title", "content"]) required(invocation, flag);
    return addAtom(store, draftOf(invocation) as AtomDraft);
  },
  text: (
    atom,
    paint,
  ) => [headline(atom, paint), ...evidenceLines(atom.evidence, paint).map(indented)],
  remarks: (
    atom,
  ) => [
    ...atom.created ? [] : ["This atom was stored already."],
    ...atom.warnings ?? [],
    ...adviceOn(atom),
  ],
});

export const update = reporting({
  run(store, invocation) {
    const change = {
      ...draftOf(invocation),
      ...invocation.has("no-guidance") && { guidance: false },
      status: invocation.value("status"),
      freshness: invocation.value("freshness"),
      removeEvidence: invocation.values("remove-evidence"),
      removePaths: invocation.values("remove-path"),
      removeTags: invocation.values("remove-tag"),
    } as AtomUpdate;
    if (Object.values(change).flat().every((value) => value === undefined)) {
      throw new InputError('Cannot update without a change\nSee "lorekit knowl update --help"');
    }
    return updateAtom(store, invocation.operands[0], change);
  },
  text: (atom, paint) => [headline(atom, paint)],
  remarks: (atom) => atom.status === "active" ? [...atom.warnings ?? [], ...adviceOn(atom)] : [],
});

export const supersede = reporting({
  run(store, invocation) {
    const [id, successor = required(invocation, "by")] = invocation.operands;
    return supersedeAtom(store, id, successor);
  },
  text: (atom, paint) => [headline(atom, paint), indented(`replaced by ${atom.supersededById}`)],
});

/** Choices are checked by the parser, and every field again before it is stored. */
function draftOf(invocation: Invocation): Partial<AtomDraft> {
  const confidence = invocation.value("confidence");
  return {
    category: invocation.value("category"),
    title: invocation.value("title"),
    content: invocation.value("content"),
    evidence: invocation.values("evidence"),
    affectedPaths: invocation.values("path"),
    guidance: invocation.has("guidance") || undefined,
    tags: invocation.values("tag"),
    source: invocation.value("source"),
    sourceCommit: invocation.value("source-commit"),
    reasoning: invocation.value("reasoning"),
    alternatives: invocation.values("alternative"),
    confidence: confidence === undefined ? undefined : Number(confidence.trim() || NaN),
    provenance: invocation.value("provenance"),
    tier: invocation.value("tier"),
  } as Partial<AtomDraft>;
}

function adviceOn(atom: AtomReport): string[] {
  const { id, status } = atom;
  const freshness = freshnessNow(atom);
  if (status !== "active") {
    return [`It is ${status}; "lorekit knowl update ${id} --status active" brings it back.`];
  }
  if (freshness === "fresh") return [];
  return [`Its freshness is ${freshness}; if it holds now, run "lorekit knowl reviewed ${id}".`];
}
