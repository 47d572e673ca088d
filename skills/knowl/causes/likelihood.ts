/** How far what changed is what an atom speaks of. */

import { languageOf } from "../../../lib/languages/table.ts";
import type { Atom } from "../atoms/atom.ts";
import type { Edit, Versions } from "./edits.ts";
import { type Line, linesOf, type Passage } from "./passages.ts";
import { codeNamesOf, namesOf, numbersOf, statedNumbersOf, stemsOf } from "./words.ts";

/** From this score on, a passage has likely made its atom untrue. */
export const LIKELY = 3;
/** Evidence of so few lines is what its atom speaks of, whatever words the atom uses. */
const FEW_LINES = 6;

/** What an atom says, in the terms that code is compared by. */
export interface Claim {
  stems: Set<string>;
  names: Set<string>;
  numbers: Set<number>;
}

export function claimOf({ title, content }: Pick<Atom, "title" | "content">): Claim {
  const text = `${title}\n${content}`;
  return { stems: stemsOf(text), names: codeNamesOf(text), numbers: statedNumbersOf(text) };
}

/** A function that scores each passage of `edit` against a claim. */
export function scorerOf(
  versions: Versions,
  edit: Edit,
  claim: Claim,
): (passage: Passage) => number {
  const region = (edit.before ?? edit.after)!;
  const isCode = languageOf(region.path) !== undefined;
  const size = linesOf(versions.before, edit.before).length;
  const now = textOf(edit.surroundings.flatMap((it) => linesOf(versions.after, it)));
  const remaining = { stems: stemsOf(now), names: namesOf(now) };
  const isOwn = edit.evidence !== undefined && edit.via.length === 0;
  const title = stemsOf(region.name ?? "");
  const isNamed = title.size > 0 && title.intersection(claim.stems).size >= Math.min(2, title.size);

  return ({ removed, added, differences }) => {
    const [was, is] = [textOf(removed), textOf(added)];
    const isMeant = !isCode || differences.length > 0;
    const [oldStems, newStems] = [stemsOf(was), stemsOf(is)];
    const lost = oldStems.difference(newStems).intersection(claim.stems);
    const gained = newStems.difference(oldStems).intersection(claim.stems);
    const kept = stemsOf(differences.flatMap(({ names }) => names).join(" ")).union(oldStems)
      .intersection(claim.stems).difference(lost).difference(gained);
    const lostNumbers = [...numbersOf(was).difference(numbersOf(is))];
    const values = differences.flatMap(({ values }) => values.map(({ before }) => before));
    const losesValue =
      (isCode ? values : lostNumbers).some((value) =>
        typeof value === "number" ? claim.numbers.has(value) : claim.names.has(String(value))
      ) || (isMeant && lostNumbers.some((it) =>
        it > 1 && claim.numbers.has(it) && !numbersOf(now).has(it)
      ));
    const losesName = namesOf(was).intersection(claim.names).difference(remaining.names).size > 0;
    const vanished = lost.difference(remaining.stems);
    const isRule = differences.some(({ level }) => level === "rule");
    const isAltered = removed.length > 0;
    const signs: [holds: boolean | number, weight: number][] = [
      [losesValue, 3],
      [losesName, 3],
      [Math.min(vanished.size, 3), isMeant ? 1 : 0.5],
      [isMeant && Math.min(lost.size, 2), 0.5],
      [isMeant && Math.min(gained.size + kept.size, 3), 0.5],
      [isRule, 1],
      [isMeant && isOwn, 0.5],
      [isMeant && isAltered && size <= FEW_LINES, isOwn ? 2.5 : isNamed ? 1.5 : 0],
      [edit.via.length > 1, -0.5],
      [edit.evidence === undefined, -1],
    ];
    return signs.reduce((score, [holds, weight]) => score + Number(holds) * weight, 0);
  };
}

function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join("\n");
}
