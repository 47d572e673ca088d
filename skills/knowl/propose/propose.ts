/** Drafting atoms from what a team has written, and storing or skipping the drafts. */

import { findCredential } from "../../../lib/text/secrets.ts";
import { InputError } from "../../../lib/errors.ts";
import { planAddition } from "../atoms/add.ts";
import { type AtomChange, saveAtoms } from "../atoms/save.ts";
import { withCode } from "../code/view.ts";
import type { Store } from "../store.ts";
import { anchored } from "./anchoring.ts";
import type { ProposedAtom } from "./draft.ts";
import { type ProposeOptions, readMaterial } from "./inputs.ts";
import { keyOf, rememberSkipped, settledTest, Wordings } from "./known.ts";
import { readDraft, withEvidenceChecked, writtenForm } from "./reworded.ts";

/** An atom's `source`. A document's path there would tie the atom to all of that document. */
const SOURCE = "knowl propose";

/** What could be stored. */
export interface Proposal {
  /** Best first. */
  drafts: ProposedAtom[];
  /** How many more were found that have been stored or skipped before. */
  settled: number;
  /** What could not be used, one sentence each. */
  leftOut: string[];
}

/** Stores nothing. */
export function proposeAtoms(store: Store, options: ProposeOptions = {}): Promise<Proposal> {
  return withCode(store, async (code) => {
    const { passages, reworded, skipped: leftOut } = await readMaterial(code, options);
    const found: ProposedAtom[] = [];
    for (const draft of reworded) found.push(await withEvidenceChecked(code, draft));
    const ranked = (await anchored(code, passages)).sort((a, b) => b.weight - a.weight);
    // The best of several wordings stands for them all, so this comes before what is settled goes.
    const seen = new Wordings();
    for (const { draft } of ranked) {
      if (seen.like(draft.content)) continue;
      seen.add(draft);
      const { title, content, reasoning, alternatives = [] } = draft;
      const secret = findCredential([title, content, reasoning, ...alternatives].join("\n"));
      if (secret) leftOut.push(`a passage at ${draft.source}: it holds a credential`);
      else found.push(draft);
    }
    const atoms = (await store.catalogue()).atoms.map(({ atom }) => atom);
    const isSettled = settledTest(store.root, atoms);
    const stored = new Wordings();
    for (const atom of atoms) if (atom.status === "active") stored.add(atom);
    const drafts = found.filter(({ id }) => !isSettled(id)).map((draft) => {
      const repeats = stored.like(draft.content);
      return repeats ? { ...draft, repeats } : draft;
    }).sort((a, b) => Number("repeats" in a) - Number("repeats" in b));
    return { drafts, settled: found.length - drafts.length, leftOut };
  });
}

/** Stores all of the drafts or none, and gives the ids of their atoms. */
export function acceptDrafts(store: Store, drafts: readonly ProposedAtom[]): Promise<string[]> {
  return store.writing(() =>
    withCode(store, async (code) => {
      const changes = new Map<string, AtomChange>();
      const ids: string[] = [];
      for (const draft of drafts.map(readDraft)) {
        const { before, after } = await planAddition(code, {
          ...draft,
          evidence: draft.evidence.map(writtenForm),
          source: SOURCE,
          provenance: "inferred",
        }).catch((cause) => {
          if (!(cause instanceof InputError)) throw cause;
          throw new InputError(`Cannot accept the draft ${draft.id}: ${cause.message}`, { cause });
        });
        const conflictKey = after.conflictKey ?? keyOf(draft.id);
        changes.set(after.id, { before, after: { ...after, conflictKey } });
        ids.push(after.id);
      }
      await saveAtoms(store, [...changes.values()]);
      return ids;
    })
  );
}

/** Records that the drafts are not to be proposed again. */
export function skipDrafts(store: Store, drafts: readonly ProposedAtom[]): Promise<void> {
  return store.writing(() => {
    for (const draft of drafts.map(readDraft)) rememberSkipped(store.root, draft);
  });
}
