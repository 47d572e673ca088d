/** The atoms that a session's own edits have undermined. It loads the parser, so import it lazily. */

import { sha256 } from "../../../lib/hash.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import type { Atom, StoredAtom } from "../atoms/atom.ts";
import type { Cause } from "../causes/cause.ts";
import type { Reader } from "../impact/readers.ts";
import { takeSnapshot } from "../impact/snapshot.ts";
import { roomFor, spend } from "../impact/told.ts";
import { type Harm, harmsOf } from "./harms.ts";
import { contentLine, fitting, headline, isTold, MARK, markTold } from "./notice.ts";
import type { Rewrite } from "./writes.ts";

const EDIT_ROOM = 1500;
const MIN_REQUEST_ROOM = 400;
const LINE_WIDTH = 140;
const MAX_LINES = { likely: 4, possible: 1 };

interface Row {
  id: string;
  claim: string;
}

/** Each atom is told once, unless it is updated or reviewed and then undermined again. */
export async function tellUndermined(
  reader: Reader,
  { atoms, rewrites }: { atoms: readonly StoredAtom[]; rewrites: readonly Rewrite[] },
): Promise<string | undefined> {
  const { db, session } = reader;
  const query = "SELECT id, claim FROM undermined_atoms WHERE session = ?";
  const known = new Map(db.all<Row>(query, session).map(({ id, claim }) => [id, claim]));
  for (const { path, before } of rewrites) {
    db.run("INSERT OR IGNORE INTO first_texts VALUES (?, ?, ?)", session, path, before ?? null);
  }
  const untold = atoms.map(({ atom }) => atom).filter((it) => known.get(it.id) !== claimOf(it));
  const harms = await harmsOf(reader.store, { atoms: untold, rewrites });
  for (const { atom } of harms) {
    db.run("REPLACE INTO undermined_atoms VALUES (?, ?, ?, 0)", session, atom.id, claimOf(atom));
  }
  const heading = `${MARK} your edit changed what these atoms rest on. ` +
    "Undo it if that was not meant; otherwise update or review them before you finish.";
  const entries = harms.map((harm) => ({ ...harm, text: entry(reader, harm) }));
  const room = Math.min(EDIT_ROOM, roomFor(reader, "undermined"));
  // Those that find no room are still asked for at the stop.
  const chosen = fittingUnder(heading, entries, room);
  if (chosen.length === 0) return undefined;
  for (const { atom } of chosen) markTold(reader, atom.id, "stale");
  return spend(reader, listed(heading, chosen, entries.length));
}

/** What to do about those that have been neither updated, reviewed nor mended by a later edit. */
export async function requestFor(reader: Reader): Promise<string | undefined> {
  const { db, session, store } = reader;
  const query = "SELECT id, claim FROM undermined_atoms WHERE session = ? AND NOT asked";
  const rows = db.all<Row>(query, session);
  await store.atoms.sync();
  const atoms = rows.flatMap(({ id, claim }) => {
    const atom = store.atoms.find(id)?.atom;
    return atom?.status === "active" && claimOf(atom) === claim ? atom : [];
  });
  const rewrites = db.all<{ path: string; text: string | null }>(
    "SELECT path, text FROM first_texts WHERE session = ?",
    session,
  ).map(({ path, text }) => ({
    path,
    before: text ?? undefined,
    after: takeSnapshot(store.root, path)?.text,
  })).filter(({ before, after }) => before !== after);
  const open = await withoutMoved(reader, await harmsOf(store, { atoms, rewrites }));
  db.transaction(() => {
    const asked = "UPDATE undermined_atoms SET asked = 1 WHERE session = ? AND id = ?";
    for (const { atom } of open) db.run(asked, session, atom.id);
    db.run("DELETE FROM undermined_atoms WHERE session = ? AND NOT asked", session);
  });
  if (open.length === 0) return undefined;
  const heading = `${MARK} your edits changed what these atoms rest on. Before you stop, correct ` +
    'those that are untrue with knowl_update ("lorekit knowl update ID --content TEXT"), then ' +
    'confirm each with knowl_reviewed ("lorekit knowl reviewed ID").';
  const entries = open.map(({ atom }) => ({ text: headline(atom) }));
  const room = Math.min(EDIT_ROOM, Math.max(MIN_REQUEST_ROOM, roomFor(reader, "request")));
  return spend(reader, listed(heading, fittingUnder(heading, entries, room), entries.length));
}

/** Code that has left its file may be whole in another, of which no text was kept. */
async function withoutMoved({ store }: Reader, harms: Harm[]): Promise<Harm[]> {
  if (harms.length === 0) return harms;
  const [{ reportsOn }, { withCode }] = await Promise.all([
    import("../atoms/show.ts"),
    import("../code/view.ts"),
  ]);
  const stored = harms.map(({ atom }) => store.atoms.find(atom.id)!);
  const reports = await withCode(store, (code) => reportsOn(code, stored));
  return harms.filter((_, index) => {
    const { stale, evidence } = reports[index];
    return stale || !evidence.some(({ newLocator }) => newLocator);
  });
}

/** Changes when an atom is updated or reviewed, but not when it is only flagged. */
function claimOf({ title, content, evidence, reviewedAt }: Atom): string {
  return sha256(JSON.stringify([title, content, evidence, reviewedAt]), 16);
}

function entry(reader: Reader, { atom, cause }: Harm): string {
  const isLikely = cause.likelihood === "likely";
  return [
    `${headline(atom)} [${isLikely ? "likely untrue now" : "may still hold"}]`,
    ...isLikely && !isTold(reader, atom.id) ? [contentLine(atom)] : [],
    ...causeLines(cause),
  ].join("\n");
}

function causeLines({ likelihood, reason, line, removed, added }: Cause): string[] {
  const quoted = (mark: string, lines: string[]): string[] =>
    lines.slice(0, MAX_LINES[likelihood]).map((text) => `    ${mark} ${oneLine(text, LINE_WIDTH)}`);
  return [
    `  ${oneLine(reason, 2 * LINE_WIDTH)}${line === undefined ? "" : ` (line ${line})`}`,
    ...quoted("-", removed),
    ...quoted("+", added),
  ];
}

function fittingUnder<T extends { text: string }>(heading: string, items: T[], room: number): T[] {
  const frame = listed(heading, [], items.length).length;
  return fitting(items, { room: room - frame, sizeOf: ({ text }) => text.length + 1 });
}

function listed(heading: string, chosen: readonly { text: string }[], count: number): string {
  const rest = count - chosen.length;
  const more = rest > 0 ? [`${rest} more: "lorekit knowl list --freshness stale"`] : [];
  return [heading, ...chosen.map(({ text }) => text), ...more].join("\n");
}
