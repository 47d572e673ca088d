/** Atoms as an agent gets them: what it needs to judge them, and no bookkeeping. */

import type { Category, Freshness } from "../atoms/atom.ts";
import { type AtomReport, freshnessNow } from "../atoms/show.ts";
import type { CheckedEvidence } from "../evidence/check.ts";
import { shortened } from "./bounded.ts";

const BRIEF_CONTENT = 800;

type EvidenceView = Omit<CheckedEvidence, "reason"> & { reason?: string };

interface BriefAtom {
  id: string;
  category: Category;
  title: string;
  content: string;
  guidance?: boolean;
  freshness: Freshness;
  evidence: EvidenceView[];
}

/** For a list of atoms. */
export function brief(atom: AtomReport): BriefAtom {
  const { id, category, title, guidance } = atom;
  const content = shortened(atom.content, BRIEF_CONTENT);
  // Where a list is cut, what speaks against the atom must stay.
  const isAgainst = ({ state, relationship }: CheckedEvidence): number =>
    Number(state === "stale" || relationship === "contradicts");
  const evidence = atom.evidence.toSorted((a, b) => isAgainst(b) - isAgainst(a)).map(viewOf);
  return { id, category, title, content, guidance, freshness: freshnessNow(atom), evidence };
}

/** For one atom. */
export function whole(atom: AtomReport): BriefAtom & Partial<Omit<AtomReport, "evidence">> {
  const { content, status, supersededById, reasoning, source, confidence, updatedAt, file } = atom;
  const ifAny = (list: string[]): string[] | undefined => list.length > 0 ? list : undefined;
  return {
    ...brief(atom),
    content,
    status,
    supersededById,
    reasoning,
    alternatives: ifAny(atom.alternatives),
    affectedPaths: ifAny(atom.affectedPaths),
    tags: ifAny(atom.tags),
    source,
    confidence,
    updatedAt,
    file,
    warnings: atom.warnings,
  };
}

/** Metadata is any JSON, of any size, so only what lorekit itself puts there is passed on. */
function viewOf({ reason, metadata, ...evidence }: CheckedEvidence): EvidenceView {
  const { sourceUrl, signals } = metadata ?? {};
  const isKnown = typeof sourceUrl === "string" || Array.isArray(signals);
  return {
    ...evidence,
    ...evidence.state === "stale" && { reason },
    ...isKnown && { metadata: { sourceUrl, signals } },
  };
}
