/** Storing a new atom. */

import { type CodeView, withCode } from "../code/view.ts";
import { sha256 } from "../../../lib/hash.ts";
import type { Store } from "../store.ts";
import type { Atom } from "./atom.ts";
import { refuseCredentials } from "./credentials.ts";
import { type AtomDraft, withAdditions, withBaselines } from "./draft.ts";
import { checkedAtom, identityOf } from "./fields.ts";
import { type AtomChange, revised, saveAtoms } from "./save.ts";
import { type AtomReport, reportOnWritten } from "./show.ts";

/** The atom as it now stands. */
export interface StoreResult extends AtomReport {
  /** False when an atom with this category, title and content existed already. */
  created: boolean;
}

/** Stores an atom, or adds what is new in the draft to the equal atom that exists. */
export function addAtom(store: Store, draft: AtomDraft): Promise<StoreResult> {
  return store.writing(() =>
    withCode(store, async (code) => {
      const { before, after } = await planAddition(code, draft);
      if (after !== before?.atom) await saveAtoms(store, [{ before, after }]);
      return { ...await reportOnWritten(code, after.id), created: before === undefined };
    })
  );
}

/** What storing `draft` comes to. If nothing, `after` is the very atom of `before`. */
export async function planAddition(
  code: CodeView,
  draft: AtomDraft,
): Promise<AtomChange & { after: Atom }> {
  const { store } = code;
  const now = store.now().toISOString();
  const { category, title, content, source, sourceCommit, reasoning } = draft;
  const { confidence, provenance, tier } = draft;
  const details = { source, sourceCommit, reasoning, confidence, provenance, tier };
  const fresh = checkedAtom({ id: "0".repeat(16), category, title, content, ...details });
  const identity = identityOf(fresh);
  const equals = store.atoms.where("identity = ?", identity);
  const before = equals.find(({ atom }) => atom.status === "active") ?? equals.at(0);
  const base = before
    ? { ...fresh, ...before.atom }
    : { ...fresh, id: freeId(store, identity), createdAt: now, updatedAt: now };
  const added = checkedAtom(await withAdditions(code, base, draft));
  refuseCredentials(added);
  const after = await withBaselines(code, added, before?.atom);
  return { before, after: before ? revised(store, before.atom, after) : after };
}

/** An atom keeps its id through updates, so another with its first wording needs the next one. */
function freeId(store: Store, identity: string): string {
  let id = identity;
  while (store.atoms.find(id)) id = sha256(id, 16);
  return id;
}
