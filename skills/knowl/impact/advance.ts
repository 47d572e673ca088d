/** Moving what a reader knows of a file on to its next version, and raising findings on the way. */

import {
  type Change,
  changedLeaves,
  changesSeen,
  changesUsed,
  differs,
  type Step,
} from "./compare.ts";
import { describeChanges, describeLoss } from "./describe.ts";
import type { Tier } from "./finding.ts";
import { markFinding, raiseFinding } from "./finding_rows.ts";
import { hunksBetween } from "./hunks.ts";
import { covers, follow, intersection, overlaps, readable, type Span, union } from "./lines.ts";
import type { Reader } from "./readers.ts";
import type { Snapshot } from "./snapshot.ts";
import { releaseText, saveTracked, storedSnapshot, type TrackedFile } from "./tracked_files.ts";
import { spanOf, versionOf, WHOLE_FILE } from "./version.ts";

/** Who made a change: the reader itself, its kin, or anyone else. */
export type Writer = "self" | "kin" | "other";

/** Changes `file` and saves it. */
export async function advance(
  reader: Reader,
  file: TrackedFile,
  { to, writer }: { to: Snapshot; writer: Writer },
): Promise<void> {
  const { store, db } = reader;
  const before = await versionOf(store, file.path, storedSnapshot(db, file.hash));
  const after = await versionOf(store, file.path, to);
  const step = { before, after, hunks: hunksOf(before, after) };
  const matters = writer === "other" && differs(step, WHOLE_FILE);
  const certain = matters ? await changesSeen(step, file.seen) : [];
  db.transaction(() => {
    if (file.gone && writer === "other") markFinding(reader, file.gone, "reverted");
    delete file.gone;
    for (const unread of file.unread) {
      unread.lines = union(
        unread.lines.map((span) => readable(follow(span, step.hunks), after.lines.length)),
      );
    }
    if (matters) raiseAll(reader, file, { step, certain });
    const written = writer === "self" ? step.hunks.map((hunk) => hunk.after) : [];
    file.seen = union([...seenAfter(step, file.seen), ...written]);
    file.hash = to.hash;
    saveTracked(reader, file, to);
    releaseText(db, before.snapshot.hash);
  });
}

/** Notes that another writer removed the file, and saves it. */
export function lose(reader: Reader, file: TrackedFile): void {
  const { path, seen, used } = file;
  const tier = seen.length > 0 ? "certain" : used.length > 0 ? "likely" : "possible";
  const read = new Set([...seen.length > 0 ? [path] : [], ...used.map(({ via }) => via)]);
  const symbols = new Set(used.map(({ name }) => name));
  reader.db.transaction(() => {
    file.gone = raiseFinding(reader, tier, describeLoss(path, [...symbols], [...read]));
    saveTracked(reader, file);
  });
}

function hunksOf(before: Step["before"], after: Step["after"]): Step["hunks"] {
  if (before.snapshot.text !== undefined && after.snapshot.text !== undefined) {
    return hunksBetween(before.lines, after.lines);
  }
  return [{ before: [1, before.lines.length], after: [1, after.lines.length] }];
}

function raiseAll(
  reader: Reader,
  file: TrackedFile,
  { step, certain }: { step: Step; certain: Change[] },
): void {
  const reverted = dropReverted(reader, file, step);
  const raise = (tier: Tier, changes: Change[], read: string[]): void => {
    const fresh = changes.filter(({ name }) => !reverted.has(name));
    if (fresh.length === 0) return;
    const finding = raiseFinding(reader, tier, describeChanges(step, fresh, [...new Set(read)]));
    if (tier === "possible") return;
    for (const change of fresh) {
      const { name } = change;
      const was = file.unread.find((each) => each.name === name)?.was;
      const lines = tier === "certain" ? linesToRead(step, change) : [];
      file.unread.push({ name, was: was ?? step.before.meaningOf(name), finding, lines });
    }
  };
  // A symbol that merely follows from a certain change, as a class does from its method, adds nothing.
  const likely = changesUsed(step, certain.length > 0 ? [] : file.seen, file.used).filter((
    { hunks },
  ) =>
    certain.length === 0 || hunks.some((hunk) => !certain.some((it) => it.hunks.includes(hunk)))
  );
  const users = file.used.filter(({ name }) => likely.some((change) => change.name === name));
  raise("certain", certain, [file.path]);
  raise("likely", likely, users.length > 0 ? users.map(({ via }) => via) : [file.path]);
  if (certain.length + likely.length + reverted.size > 0) return;
  const names = changedLeaves(step).map(({ name }) => name);
  const rest = (names.length > 0 ? names : [WHOLE_FILE]).map((name) => ({ ...step, name }));
  raise("possible", rest, file.seen.length > 0 ? [file.path] : []);
}

/** Forgets the unread changes that the step undoes, and gives their names. */
function dropReverted(reader: Reader, file: TrackedFile, { after }: Step): Set<string> {
  const undone = file.unread.filter(({ name, was }) => after.meaningOf(name) === was);
  file.unread = file.unread.filter((unread) => !undone.includes(unread));
  for (const { finding } of undone) {
    const remains = file.unread.some((unread) => unread.finding === finding);
    if (!remains) markFinding(reader, finding, "reverted");
  }
  return new Set(undone.map(({ name }) => name));
}

function linesToRead({ after }: Step, { name, hunks }: Change): Span[] {
  const symbol = after.symbols.get(name);
  const spans = hunks.map((hunk) => hunk.after);
  const inside = symbol
    ? spans.filter((span) => overlaps(span, spanOf(symbol)))
      .map((span) => intersection(span, spanOf(symbol)))
    : [];
  const wanted = inside.length > 0 ? inside : symbol ? [spanOf(symbol)] : spans;
  return union(wanted.map((span) => readable(span, after.lines.length)));
}

/** A diff takes a moved symbol for one deleted and one added, so symbols are followed by name too. */
function seenAfter({ before, after, hunks }: Step, seen: readonly Span[]): Span[] {
  if (covers(seen, [1, before.lines.length])) return [[1, after.lines.length]];
  const symbols = before.leaves.filter((symbol) => covers(seen, spanOf(symbol)))
    .flatMap(({ name }) => after.symbols.get(name) ?? []);
  return [...seen.map((span) => follow(span, hunks)), ...symbols.map(spanOf)];
}
