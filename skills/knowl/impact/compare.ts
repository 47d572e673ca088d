/** Which of the differences between two versions of a file bear on what a reader knows. */

import { ownerOf } from "../../../lib/model/nodes.ts";
import { outlineText } from "../../../lib/syntax/outline.ts";
import type { CodeSymbol } from "../../../lib/syntax/outline/types.ts";
import { covers, type Hunk, intersection, linesIn, overlaps, type Span, touches } from "./lines.ts";
import type { Use } from "./tracked_files.ts";
import { EXPORT_PREFIX, NOTHING, spanOf, type Version, WHOLE_FILE } from "./version.ts";

export interface Step {
  before: Version;
  after: Version;
  hunks: Hunk[];
}

/** A symbol, an export or some other lines that differ in meaning. */
export interface Change {
  name: string;
  hunks: Hunk[];
}

export function differs({ before, after }: Step, name: string): boolean {
  return before.meaningOf(name) !== after.meaningOf(name);
}

/** The changes to lines that were read. One who read all of a file is also owed what is added. */
export async function changesSeen(step: Step, seen: readonly Span[]): Promise<Change[]> {
  const { before, after } = step;
  const isWhole = covers(seen, [1, before.lines.length]);
  const isSeen = (span: Span): boolean => isWhole || touches(seen, span);
  const hunks = step.hunks.filter((hunk) => isSeen(hunk.before));
  if (!before.outline || !after.outline) {
    const isText = before.snapshot.text !== undefined && after.snapshot.text !== undefined;
    const real = isText ? hunks.filter((hunk) => !onlyMovesBlanks(step, hunk)) : hunks;
    return real.length > 0 ? [{ name: WHOLE_FILE, hunks: real }] : [];
  }
  const changed = changedLeaves(step);
  const changes = changed.flatMap(({ name }) => {
    const [was, is] = [before, after].map(({ symbols }) => symbols.get(name));
    const own = hunksOf({ ...step, hunks }, name).filter((hunk) => {
      if (isWhole) return true;
      if (!was) return covers(seen, hunk.before);
      // Lines put at the very edge of a symbol, such as a decorator, touch none of its old ones.
      const isAtEdge = is && !overlaps(hunk.before, spanOf(was));
      return isAtEdge ? covers(seen, spanOf(was)) : isSeen(intersection(hunk.before, spanOf(was)));
    });
    return own.length > 0 ? [{ name, hunks: own }] : [];
  });
  const loose = await looseChanges(step, hunks);
  if (loose.length > 0) return [...changes, { name: WHOLE_FILE, hunks: loose }];
  // What is left is code that shares a line with a symbol, unless symbols were only reordered.
  const order = ({ leaves }: Version): string => leaves.map(({ name }) => name).join();
  const isUnexplained = changed.length === 0 && order(before) === order(after);
  const isAllSeen = hunks.length > 0 && hunks.length === step.hunks.length;
  return isUnexplained && isAllSeen ? [{ name: WHOLE_FILE, hunks }] : changes;
}

/** The changes to what the code that was read uses, or to the unread rest of a symbol. */
export function changesUsed(step: Step, seen: readonly Span[], used: readonly Use[]): Change[] {
  const read = step.before.leaves.filter((symbol) => touches(seen, spanOf(symbol)));
  const names = new Set([...used, ...read].map(({ name }) => name));
  const changed = [...names]
    .filter((name) => differs(step, name) && !differsOnlyInUnusedMethods(step, name, names));
  // A member says more than its class does, and a symbol more than its export.
  const implied = new Set(changed.flatMap((name) => [ownerOf(name), EXPORT_PREFIX + name]));
  return changed.filter((name) => !implied.has(name))
    .map((name) => ({ name, hunks: hunksOf(step, name) }));
}

export function changedLeaves(step: Step): CodeSymbol[] {
  const added = step.after.leaves.filter(({ name }) => step.before.meaningOf(name) === NOTHING);
  return [...step.before.leaves.filter(({ name }) => differs(step, name)), ...added];
}

function hunksOf({ before, after, hunks }: Step, name: string): Hunk[] {
  const [was, is] = [before, after].map(({ symbols }) => symbols.get(name));
  if (!was && !is) return hunks;
  return hunks.filter((hunk) =>
    (was && overlaps(hunk.before, spanOf(was))) || (is && overlaps(hunk.after, spanOf(is)))
  );
}

function differsOnlyInUnusedMethods(step: Step, owner: string, used: Set<string>): boolean {
  if (step.after.symbols.get(owner)?.kind !== "class") return false;
  const members = changedLeaves(step).filter(({ name }) => name.startsWith(`${owner}.`));
  return members.length > 0 &&
    members.every(({ name, kind }) => kind === "method" && !used.has(name));
}

function onlyMovesBlanks({ before, after }: Step, hunk: Hunk): boolean {
  const text = ({ lines }: Version, span: Span): string =>
    linesIn(lines, span).filter(Boolean).join("\n");
  return text(before, hunk.before) === text(after, hunk.after);
}

/**
 * Those of `hunks` that change lines outside every symbol, if that changes their meaning. Such
 * lines have no fingerprint of their own, so they are parsed alone, with and without the hunks.
 */
async function looseChanges({ before, after }: Step, hunks: Hunk[]): Promise<Hunk[]> {
  const [was, is] = [before, after].map((version) => {
    const isLoose = version.looseLines();
    return version.lines.map((line, index) => isLoose[index] ? line : "");
  });
  const loose = hunks.filter((hunk) =>
    linesIn(was, hunk.before).join("") !== linesIn(is, hunk.after).join("")
  );
  if (loose.length === 0) return [];
  const patched: string[][] = [];
  let next = 1;
  for (const hunk of loose) {
    patched.push(linesIn(was, [next, hunk.before[0] - 1]), linesIn(is, hunk.after));
    next = hunk.before[1] + 1;
  }
  const meaningOf = async (lines: string[]): Promise<string | undefined> =>
    (await outlineText(before.path, `${lines.filter(Boolean).join("\n")}\n`))?.fingerprint;
  const now = [...patched.flat(), ...was.slice(next - 1)];
  return await meaningOf(was) === await meaningOf(now) ? [] : loose;
}
