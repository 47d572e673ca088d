/** What a reader has been told about atoms, and how much more it can be told. */

import type { Reader } from "./readers.ts";

/** The allowance is for so many tool calls, and is then renewed. */
const CALLS = 50;

/**
 * How many characters may have been told, in all, once a notice of each kind is. The less urgent
 * kinds stop earlier, and so leave room for the others.
 */
const CEILINGS = {
  titles: 3500,
  content: 5600,
  pointer: 6100,
  undermined: 7300,
  request: 7900,
};

export type NoticeKind = keyof typeof CEILINGS;

export function toldState({ db, key }: Reader, subject: string): string | undefined {
  const query = "SELECT state FROM impact_told WHERE reader = ? AND subject = ?";
  return db.get<{ state: string }>(query, key, subject)?.state;
}

export function setTold({ db, key }: Reader, subject: string, state = ""): void {
  db.run("REPLACE INTO impact_told VALUES (?, ?, ?)", key, subject, state);
}

export function forgetTold({ db, key }: Reader): void {
  db.run("DELETE FROM impact_told WHERE reader = ?", key);
  db.run("UPDATE impact_readers SET calls = 0, characters = 0 WHERE key = ?", key);
}

export function countCall({ db, key }: Reader): void {
  db.run(
    `UPDATE impact_readers SET calls = calls % ${CALLS} + 1,
       characters = iif(calls = ${CALLS}, 0, characters) WHERE key = ?`,
    key,
  );
}

/** How long a notice of this kind may be now. */
export function roomFor({ db, key }: Reader, kind: NoticeKind): number {
  const query = "SELECT characters FROM impact_readers WHERE key = ?";
  return CEILINGS[kind] - db.get<{ characters: number }>(query, key)!.characters;
}

/** Counts a notice against the allowance, and gives it back. */
export function spend({ db, key }: Reader, notice: string): string {
  const update = "UPDATE impact_readers SET characters = characters + ? WHERE key = ?";
  db.run(update, notice.length, key);
  return notice;
}
