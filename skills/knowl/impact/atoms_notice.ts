/** Telling a reader, once, which atoms are about the code that it has just read. */

import { oneLine } from "../../../lib/terminal/text.ts";
import { ANY_GLOB, selfAndFolders } from "../evidence/citations.ts";
import { shortHash } from "../../../lib/hash.ts";
import type { Store } from "../store.ts";
import { isListingCurrent } from "../vault/atom_scan.ts";
import type { AtomBrief } from "./atoms_read.ts";
import { memoised } from "./memo.ts";
import type { Reader } from "./readers.ts";
import { roomFor, setTold, spend, toldState } from "./told.ts";
import { loadTracked } from "./tracked_files.ts";

const MAX_LISTED = 5;
const TITLE_WIDTH = 120;
/** Up to this many, looking at every atom's file costs about a millisecond. */
const FEW_ATOMS = 200;

/**
 * Brings the index of atoms up to date at a cost that does not grow with their number. Among many,
 * one that was edited in place to cite a new file is missed until any other command has run.
 */
export async function syncAtoms(store: Store): Promise<void> {
  const { db } = store.vault;
  const areMany = db.get("SELECT 1 FROM atom_files LIMIT 1 OFFSET ?", FEW_ATOMS);
  if (!areMany || !isListingCurrent(db, store.root)) await store.atoms.sync();
}

/** Call {@link syncAtoms} first. An atom is told again only when it has gone stale since. */
export async function atomsNotice(reader: Reader, path: string): Promise<string | undefined> {
  const { store } = reader;
  if (roomFor(reader, "titles") <= 0) return undefined;
  const file = loadTracked(reader, path);
  await store.atoms.refresh(atomsNear(store, path).map(({ file }) => file));
  if (!file) return undefined;
  const occasion = file.hash + shortHash(JSON.stringify([file.seen, atomsNear(store, path)]));
  if (toldState(reader, `file:${path}`) === occasion) return undefined;
  const atoms = await memoised(store, ["atoms", path, occasion], {
    compute: async (restOn) => (await import("./atoms_read.ts")).atomsRead(store, file, restOn),
  });
  const news = atoms
    .filter(({ id, freshness }) => {
      const told = toldState(reader, id);
      return told === undefined || (told === "fresh" && freshness !== "fresh");
    })
    .sort((a, b) => Number(a.freshness === "fresh") - Number(b.freshness === "fresh"));
  reader.db.transaction(() => {
    setTold(reader, `file:${path}`, occasion);
    for (const { id, freshness } of news) setTold(reader, id, freshness);
  });
  return news.length > 0 ? spend(reader, wording(path, news)) : undefined;
}

function wording(path: string, atoms: readonly AtomBrief[]): string {
  const name = oneLine(path);
  const lines = atoms.slice(0, MAX_LISTED).map(({ id, category, title, freshness }) => {
    const mark = freshness === "fresh" ? "" : ` [${freshness}]`;
    return `* ${id} ${category}${mark}: ${oneLine(title, TITLE_WIDTH)}`;
  });
  const rest = atoms.slice(MAX_LISTED);
  const doubtful = rest.filter(({ freshness }) => freshness !== "fresh").length;
  const more = `* ${rest.length} more${doubtful > 0 ? `, ${doubtful} of them stale` : ""}`;
  return [
    `lorekit: atoms about ${name} ("lorekit knowl about ${name}" shows them):`,
    ...lines,
    ...rest.length > 0 ? [more] : [],
  ].join("\n");
}

/** The atom files that mention the path, a folder above it, or a glob. */
function atomsNear({ vault }: Store, path: string): { file: string; hash: string }[] {
  const targets = [ANY_GLOB, ".", ...selfAndFolders(path)];
  return vault.db.all(
    `SELECT file, hash FROM atom_files WHERE key IN
       (SELECT key FROM mentions WHERE target IN (SELECT value FROM json_each(?))) ORDER BY key`,
    JSON.stringify(targets),
  );
}
