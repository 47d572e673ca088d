/** The one way that atom files are written. Call it within `store.writing`. */

import { InputError } from "../../../lib/errors.ts";
import { type CodeView, withCode } from "../code/view.ts";
import type { Store } from "../store.ts";
import type { Atom, StoredAtom } from "./atom.ts";
import { checkedAtom } from "./fields.ts";
import { atomFile, MAX_ATOM_BYTES, readAtomText } from "./files.ts";
import { formatAtom } from "./format.ts";
import { applyEdits, type Edit } from "./journal.ts";
import { rewriteAtom } from "./rewrite.ts";
import { type AtomReport, reportOnWritten } from "./show.ts";

/** A new atom has no `before`; a deleted one has no `after`. */
export type AtomChange =
  | { before?: StoredAtom; after: Atom }
  | { before: StoredAtom; after?: undefined };

/** Checks every change, then makes all of them or none. */
export async function saveAtoms(store: Store, changes: readonly AtomChange[]): Promise<void> {
  const edits: Edit[] = [];
  for (const change of changes) edits.push(await plan(store.root, change));
  applyEdits(store.root, edits);
  await store.atoms.refresh(edits.map(({ file }) => file));
}

/** Whether two atoms would be stored alike. */
export function isSameAtom(a: Atom, b: Atom): boolean {
  return formatAtom(checkedAtom(a)) === formatAtom(checkedAtom(b));
}

/** `after` as the next version of `before`; or `before` itself, if nothing differs. */
export function revised(store: Store, before: Atom, after: Atom): Atom {
  if (isSameAtom(before, after)) return before;
  const now = store.now().toISOString();
  const tierSince = after.tier === before.tier ? before.tierSince : now;
  return { ...after, version: before.version + 1, updatedAt: now, tierSince };
}

/**
 * Changes one atom under the lock, and reports on the result. `change` gets the atom as its file
 * has it then.
 */
export function reviseAtom(
  store: Store,
  id: string,
  change: (atom: Atom, code: CodeView) => Atom | Promise<Atom>,
): Promise<AtomReport> {
  return store.writing(() =>
    withCode(store, async (code) => {
      const before = await store.atoms.get(id);
      const after = revised(store, before.atom, await change(before.atom, code));
      if (after !== before.atom) await saveAtoms(store, [{ before, after }]);
      return await reportOnWritten(code, after.id);
    })
  );
}

async function plan(root: string, { before, after }: AtomChange): Promise<Edit> {
  const file = before?.file ?? atomFile(after!.id);
  const current = readAtomText(root, file);
  if (current && ("line" in current || current.hash !== before?.hash)) {
    const reason = before ? "it has just been edited; try again" : "mend or remove the file there";
    throw new InputError(`Cannot write "${file}": ${reason}`);
  }
  const checked = after && checkedAtom(after);
  const to = checked &&
    (before && current
      ? await rewriteAtom(checked, { before: before.atom, text: current.text, file })
      : formatAtom(checked));
  if (to !== undefined && new TextEncoder().encode(to).length > MAX_ATOM_BYTES) {
    throw new InputError(`Cannot write "${file}": it would be larger than the limit of 1 MiB`);
  }
  return { file, from: current?.text, to };
}
