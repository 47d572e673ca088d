/** What an agent is told at its start, with a prompt and at its stop. */

import { counted } from "../../../lib/terminal/text.ts";
import type { Reader } from "../impact/readers.ts";
import { forgetTold, roomFor, setTold, spend, toldState } from "../impact/told.ts";
import { isTold, MARK, tellAtoms } from "./notice.ts";
import { atomsOf, foremost } from "./select.ts";

const START_ROOM = 2000;
const PROMPT_ROOM = 1500;
const HOW_TO_ASK = 'Search them with knowl_query or "lorekit knowl query WORDS"; ' +
  'knowl_about or "lorekit knowl about PATH" gives those about a file.';

/** A session that is resumed has been told already. */
export async function atStart(
  reader: Reader,
  { hasForgotten }: { hasForgotten?: boolean },
): Promise<string | undefined> {
  if (hasForgotten) forgetTold(reader);
  const count = reader.store.atoms.activeCount();
  if (count === 0 || toldState(reader, "start") !== undefined) return undefined;
  setTold(reader, "start");
  const opening = `${MARK} this project keeps what its team knows in ${counted(count, "atom")}.`;
  const atoms = (await foremost(reader.store)).filter(({ atom }) => !isTold(reader, atom.id));
  const notice = await tellAtoms(reader, atoms, {
    heading: `${opening} Its main constraints and decisions:`,
    footer: () => HOW_TO_ASK,
    room: START_ROOM,
  });
  return notice ?? spend(reader, `${opening} ${HOW_TO_ASK}`);
}

export async function forPrompt(reader: Reader, prompt: string): Promise<string | undefined> {
  if (prompt.trim() === "" || prompt.startsWith(MARK)) return undefined;
  const { keysMatching } = await import("./prompt.ts");
  const matching = await atomsOf(reader.store, keysMatching(reader.store, prompt));
  return await tellAtoms(reader, matching.filter(({ atom }) => !isTold(reader, atom.id)), {
    heading: `${MARK} these atoms bear on the request. If it goes against one, say so first.`,
    footer: () => undefined,
    room: Math.min(PROMPT_ROOM, roomFor(reader, "content")),
  });
}

/** Asks for the atoms that the session's edits have undermined, if it has not asked for them yet. */
export async function atStop(reader: Reader): Promise<string | undefined> {
  const isDue = reader.db.get(
    `SELECT 1 FROM undermined_atoms WHERE session = ? AND NOT asked`,
    reader.session,
  );
  return isDue ? await (await import("./undermined.ts")).requestFor(reader) : undefined;
}
