/** Importing the pipeline's facts: one active atom for each, anchored to its code. */

import { InputError } from "../../../../lib/errors.ts";
import { oneLine } from "../../../../lib/terminal/text.ts";
import { findCredential } from "../../../../lib/text/secrets.ts";
import type { Atom, StoredAtom } from "../../atoms/atom.ts";
import { checkedAtom } from "../../atoms/fields.ts";
import { type AtomChange, revised } from "../../atoms/save.ts";
import type { CodeView } from "../../code/view.ts";
import { sha256 } from "../../../../lib/hash.ts";
import type { Store } from "../../store.ts";
import type { ImportInput, ImportPlan } from "../kind.ts";
import { Lineage, marksOf, says } from "./lineage.ts";
import { evidenceFor, followingFact, type PlacedFact, placeFact } from "./place.ts";
import { type Facts, readFacts } from "./read.ts";
import { wordingOf } from "./wording.ts";

const MAX_REASONING = 1000;

export async function planFacts(code: CodeView, input: ImportInput): Promise<ImportPlan> {
  const { store } = code;
  const facts = readFacts(input);
  const { all, wanted, skipped } = placed(code, facts);
  const lineage = new Lineage(store.atoms.catalogue().atoms, all);
  const earlierOf = new Map(all.map((fact) => [fact, lineage.atomsOf(fact)]));
  await code.parse(wanted.filter(({ isUrl }) => !isUrl).map(({ place }) => place));
  const changes: AtomChange[] = [];
  const orphans = new Set<StoredAtom>();
  let unchanged = 0;
  for (const fact of wanted) {
    const earlier = earlierOf.get(fact)!;
    const own = await changesFor(code, fact, { earlier, rivals: facts.disputes.get(fact.id) });
    changes.push(...own);
    if (own.length === 0) unchanged++;
    // A fact that was never seen may be another under a new name, as when a route is remounted.
    if (earlier.length === 0) lineage.orphansBeside(fact).forEach((one) => orphans.add(one));
  }
  for (const before of orphans) {
    const isPending = !isActive(before.atom) || before.atom.freshness === "needs_review";
    if (!isPending) changes.push({ before, after: doubted(store, before.atom) });
  }
  const flagged = changes.map(({ after }) => after!)
    .filter((atom) => isActive(atom) && atom.freshness === "needs_review").map(({ id }) => id);
  return { changes, unchanged, skipped, flagged };
}

/** What it takes for one active atom, and no other, to say what the fact says. */
async function changesFor(
  code: CodeView,
  fact: PlacedFact,
  { earlier, rivals }: { earlier: readonly StoredAtom[]; rivals?: string[] },
): Promise<AtomChange[]> {
  const standing = standingFor(fact, earlier);
  const current = standing ?? await atomFor(code, fact, rivals);
  const changes: AtomChange[] = standing ? [] : [{ after: current }];
  for (const before of earlier.filter(({ atom }) => isActive(atom))) {
    const { atom } = before;
    const after: Atom = atom === current
      ? { ...atom, evidence: await followingFact(code, fact, atom.evidence) }
      : { ...atom, status: "superseded", supersededById: current.id };
    const isSame = atom === current && after.evidence === atom.evidence;
    if (!isSame) changes.push({ before, after: revised(code.store, atom, after) });
  }
  return changes;
}

/** Facts with their places. Of those that cannot become atoms, the wanted ones are reported. */
function placed(
  code: CodeView,
  facts: Facts,
): { all: PlacedFact[]; wanted: PlacedFact[]; skipped: string[] } {
  const isWanted = new Set(facts.wanted);
  const byKey = new Map<string, PlacedFact>();
  const wanted: PlacedFact[] = [];
  const skipped = [...facts.skipped];
  for (const given of facts.all) {
    try {
      const fact = placeFact(code, given);
      if (byKey.has(fact.key)) throw new InputError("an earlier fact has the same id");
      byKey.set(fact.key, fact);
      if (!isWanted.has(given)) continue;
      if (findCredential(`${fact.name} = ${fact.content}`)) {
        throw new InputError("it holds a credential");
      }
      wanted.push(fact);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (isWanted.has(given)) skipped.push(`${oneLine(given.id, 200)}: ${error.message}`);
    }
  }
  return { all: [...byKey.values()], wanted, skipped };
}

/** The atom that says what the fact says. One that a person retired counts, and stays retired. */
function standingFor(fact: PlacedFact, earlier: readonly StoredAtom[]): Atom | undefined {
  const atoms = earlier.map(({ atom }) => atom);
  if (atoms.some(isActive)) return atoms.find((atom) => isActive(atom) && says(atom, fact));
  return atoms.find((atom) =>
    says(atom, fact) && !atoms.some(({ id }) => id === atom.supersededById)
  );
}

async function atomFor(code: CodeView, fact: PlacedFact, rivals?: string[]): Promise<Atom> {
  const { store } = code;
  const marks = marksOf(fact);
  const now = store.now().toISOString();
  // The same on every branch, so that two imports of one fact merge.
  let id = sha256(JSON.stringify(marks), 16);
  while (store.atoms.find(id)) id = sha256(id, 16);
  const dispute = rivals && oneLine(`Disputed when imported: ${rivals.join("; ")}`, MAX_REASONING);
  return checkedAtom({
    id,
    ...wordingOf(fact),
    ...marks,
    ...dispute && { freshness: "needs_review", reasoning: dispute, lastDriftAt: now },
    provenance: "observed",
    source: "knowledge-pipeline",
    evidence: await evidenceFor(code, fact),
    createdAt: now,
    updatedAt: now,
  });
}

function doubted(store: Store, atom: Atom): Atom {
  const locator = "lorekit knowledge-pipeline no longer finds this fact";
  return revised(store, atom, {
    ...atom,
    freshness: "needs_review",
    lastDriftAt: store.now().toISOString(),
    evidence: [
      ...atom.evidence.filter((known) => known.locator !== locator),
      { type: "command", locator, relationship: "contradicts" },
    ],
  });
}

function isActive({ status }: Atom): boolean {
  return status === "active";
}
