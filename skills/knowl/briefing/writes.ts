/** What an agent is told round its own writes. */

import { counted, oneLine } from "../../../lib/terminal/text.ts";
import type { Done } from "../impact/activity.ts";
import { syncAtoms } from "../impact/atoms_notice.ts";
import type { Reader } from "../impact/readers.ts";
import { takeSnapshot } from "../impact/snapshot.ts";
import { undone } from "../impact/text_edit.ts";
import { roomFor, setTold, spend, toldState } from "../impact/told.ts";
import { isTold, MARK, tellAtoms } from "./notice.ts";
import { atomsOf, keysAbout, keysUsing } from "./select.ts";

const WRITE_ROOM = 1500;

/** A file's text on both sides of a change. A side is missing where there was no such file. */
export interface Rewrite {
  path: string;
  before?: string;
  after?: string;
}

/** Keeps the text of each file that the tool may write, if an atom could be hurt by that. */
export async function rememberTexts(reader: Reader, intended: Done): Promise<void> {
  const { store, db, key } = reader;
  const paths = pathsAtRisk(intended);
  if (paths.length > 0) await syncAtoms(store);
  for (const path of paths) {
    if (keysUsing(store, path).length === 0 && (await keysAbout(store, path)).length === 0) {
      continue;
    }
    const snapshot = takeSnapshot(store.root, path);
    if (snapshot && snapshot.text === undefined) continue;
    db.run("REPLACE INTO texts_before_edits VALUES (?, ?, ?)", key, path, snapshot?.text ?? null);
  }
}

/** The atoms about the files that are written for the first time. */
export async function beforeWrite(reader: Reader, intended: Done): Promise<string | undefined> {
  const paths = pathsWritten(intended)
    .filter((path) => toldState(reader, `write:${path}`) === undefined);
  const keys = new Set<number>();
  const concerned: string[] = [];
  for (const path of paths) {
    setTold(reader, `write:${path}`);
    const { size } = keys;
    for (const key of await keysAbout(reader.store, path)) keys.add(key);
    if (keys.size > size) concerned.push(path);
  }
  const atoms = (await atomsOf(reader.store, [...keys]))
    .filter(({ atom }) => !isTold(reader, atom.id));
  if (atoms.length === 0) return undefined;
  const files = oneLine(concerned.join(", "), 200);
  const notice = await tellAtoms(reader, atoms, {
    heading: `${MARK} atoms about ${files}. If your edit goes against one, undo it or say so.`,
    footer: (leftOut) => leftOut > 0 ? `${leftOut} more: "lorekit knowl about PATH"` : undefined,
    room: Math.min(WRITE_ROOM, roomFor(reader, "content")),
  });
  if (notice) return notice;
  const pointer = `${MARK} knowl_about has ${counted(atoms.length, "atom")} on ${files}`;
  return pointer.length <= roomFor(reader, "pointer") ? spend(reader, pointer) : undefined;
}

/** The atoms that a write has undermined, and those about its files if the host had no earlier moment. */
export async function afterWrite(reader: Reader, done: Done): Promise<string | undefined> {
  if (pathsAtRisk(done).length === 0) return undefined;
  await syncAtoms(reader.store);
  const rewrites = rewritesOf(reader, done);
  const keys = new Set<number>();
  for (const { path } of rewrites) {
    const about = await keysAbout(reader.store, path);
    for (const key of [...about, ...keysUsing(reader.store, path)]) keys.add(key);
  }
  const atoms = (await atomsOf(reader.store, [...keys])).filter(({ atom }) => !atom.guidance);
  const undermined = atoms.length > 0 &&
    await (await import("./undermined.ts")).tellUndermined(reader, { atoms, rewrites });
  return [undermined, await beforeWrite(reader, done)].filter(Boolean).join("\n\n");
}

function rewritesOf({ db, key, store }: Reader, done: Done): Rewrite[] {
  return pathsAtRisk(done).flatMap((path) => {
    const [kept] = db.all<{ text: string | null }>(
      "DELETE FROM texts_before_edits WHERE reader = ? AND path = ? RETURNING text",
      key,
      path,
    );
    const after = takeSnapshot(store.root, path)?.text;
    const edit = done.edits?.find((each) => each.path === path);
    // What the tool says comes first: of calls that run side by side, only one text is kept.
    const stated = edit && (edit.original ?? (kept ? undefined : undone(edit, after)));
    const before = stated ?? kept?.text ?? undefined;
    return (stated !== undefined || kept) && before !== after ? { path, before, after } : [];
  });
}

function pathsWritten({ edits = [], shellEdit }: Done): string[] {
  return [...new Set([...edits.map(({ path }) => path), ...shellEdit?.targets ?? []])];
}

function pathsAtRisk(done: Done): string[] {
  return [...new Set([...pathsWritten(done), ...done.shellEdit?.named ?? []])];
}
