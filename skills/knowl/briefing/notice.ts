/** Atoms in words, as many as there is room for. */

import { oneLine } from "../../../lib/terminal/text.ts";
import type { Atom, Freshness, StoredAtom } from "../atoms/atom.ts";
import type { Reader } from "../impact/readers.ts";
import { setTold, spend, toldState } from "../impact/told.ts";

/** Every notice starts so, by which one is known when a host hands it back as a prompt. */
export const MARK = "lorekit:";

const TITLE_WIDTH = 120;
const CONTENT_WIDTH = 500;
const PLACES_WIDTH = 100;
const DOUBT = " [may be out of date]";

export interface Frame {
  heading: string;
  /** The last line, given how many atoms were left out. */
  footer(leftOut: number): string | undefined;
  /** The most characters that the whole may have. */
  room: number;
}

/** Whether the reader has had the atom's content. */
export function isTold(reader: Reader, id: string): boolean {
  return toldState(reader, `content:${id}`) !== undefined;
}

export function markTold(reader: Reader, id: string, freshness: Freshness): void {
  setTold(reader, `content:${id}`);
  // It need not be named after a read either.
  setTold(reader, id, freshness);
}

export function headline({ id, category, title }: Atom): string {
  return `* ${id} ${category}: ${oneLine(title, TITLE_WIDTH)}`;
}

export function contentLine({ content }: Atom): string {
  return `  ${oneLine(content, CONTENT_WIDTH)}`;
}

/** Tells the first of `atoms` that fit, with their content. If none does, it gives nothing. */
export async function tellAtoms(
  reader: Reader,
  atoms: readonly StoredAtom[],
  { heading, footer, room }: Frame,
): Promise<string | undefined> {
  const chosen = fitting(atoms, {
    room: room - heading.length - (footer(atoms.length)?.length ?? 0) - 1,
    sizeOf: ({ atom }) => entry(atom, "stale").length + 1,
  });
  if (chosen.length === 0) return undefined;
  const freshness = await freshnessOf(reader, chosen);
  const entries = chosen.map(({ atom }, index) => {
    markTold(reader, atom.id, freshness[index]);
    return entry(atom, freshness[index]);
  });
  const lines = [heading, ...entries, footer(atoms.length - chosen.length) ?? []].flat();
  return spend(reader, lines.join("\n"));
}

/** As many of the first items as fit. */
export function fitting<T>(
  items: readonly T[],
  { room, sizeOf }: { room: number; sizeOf(item: T): number },
): T[] {
  let left = room;
  const end = items.findIndex((item) => (left -= sizeOf(item)) < 0);
  return items.slice(0, end < 0 ? undefined : end);
}

function entry(atom: Atom, freshness: Freshness): string {
  const places = oneLine(atom.affectedPaths.join(", "), PLACES_WIDTH);
  const notes = `${places && ` (${places})`}${freshness === "fresh" ? "" : DOUBT}`;
  return `${headline(atom)}${notes}\n${contentLine(atom)}`;
}

/** Checking evidence loads much code, so atoms without any do not pay for it. */
async function freshnessOf({ store }: Reader, atoms: readonly StoredAtom[]): Promise<Freshness[]> {
  if (atoms.every(({ atom }) => atom.evidence.length === 0)) {
    return atoms.map(({ atom }) => atom.freshness);
  }
  const [{ freshnessNow, reportsOn }, { withCode }] = await Promise.all([
    import("../atoms/show.ts"),
    import("../code/view.ts"),
  ]);
  return (await withCode(store, (code) => reportsOn(code, atoms))).map(freshnessNow);
}
