/** The one way that atom files are written. Call it within `store.writing`. */

import { join } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { assertConfined, writeAtomic } from "../../../lib/files/write.ts";
import { type CodeView, withCode } from "../code/view.ts";
import type { Store } from "../store.ts";
import type { Atom, StoredAtom } from "./atom.ts";
import { checkedAtom } from "./fields.ts";
import { atomFile, MAX_ATOM_BYTES, readAtomText } from "./files.ts";
import { formatAtom } from "./format.ts";
import { type AtomReport, reportsOn } from "./show.ts";

/** Waiting for the disk on every file would make a large import take minutes. */
const MOST_FILES_FLUSHED = 20;

/** A new atom has no `before`; a deleted one has no `after`. */
export type AtomChange =
  | { before?: StoredAtom; after: Atom }
  | { before: StoredAtom; after?: undefined };

/** A file's text before and after; `undefined` where there is no file. */
interface Edit {
  file: string;
  from?: string;
  to?: string;
}

/** Checks every change, then makes them. If a write fails, the earlier ones are taken back. */
export async function saveAtoms(store: Store, changes: readonly AtomChange[]): Promise<void> {
  const edits = changes.map((change) => plan(store.root, change));
  const flush = edits.length <= MOST_FILES_FLUSHED;
  const put = (file: string, text: string | undefined): void => {
    const path = join(store.root, file);
    if (text !== undefined) return writeAtomic(path, text, { within: store.root, flush });
    assertConfined(store.root, path);
    Deno.removeSync(path);
  };
  const done: Edit[] = [];
  try {
    // New files go first: taking them back needs no room on a full disk.
    for (const edit of edits.toSorted((a, b) => Number(!!a.from) - Number(!!b.from))) {
      put(edit.file, edit.to);
      done.push(edit);
    }
  } catch (error) {
    for (const { file, from } of done) put(file, from);
    throw error;
  }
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
      return (await reportsOn(code, [store.atoms.find(after.id)!]))[0];
    })
  );
}

function plan(root: string, { before, after }: AtomChange): Edit {
  const file = before?.file ?? atomFile(after!.id);
  const current = readAtomText(root, file);
  if (current && ("line" in current || current.hash !== before?.hash)) {
    const reason = before ? "it has just been edited; try again" : "mend or remove the file there";
    throw new InputError(`Cannot write "${file}": ${reason}`);
  }
  const to = after && formatAtom(checkedAtom(after));
  if (to !== undefined && new TextEncoder().encode(to).length > MAX_ATOM_BYTES) {
    throw new InputError(`Cannot write "${file}": it would be larger than the limit of 1 MiB`);
  }
  return { file, from: current?.text, to };
}
