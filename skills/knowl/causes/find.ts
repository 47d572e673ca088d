/** What a change did to some atoms. It loads the parser and the comparison, so import it lazily. */

import { type CodeDifference, compareCode } from "../../../lib/changes/mod.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import type { TreeChange } from "../../../lib/source/file_tree.ts";
import type { Atom } from "../atoms/atom.ts";
import { CodeVersion, type OutlineSource } from "../code/version.ts";
import { citationsOf, pathMatcher } from "../evidence/citations.ts";
import { locatorOf, rangeOf, type Target, targetOf } from "../evidence/locator.ts";
import type { Cause } from "./cause.ts";
import { type Edit, editOfFile, editsOfEvidence, type Versions } from "./edits.ts";
import { type Claim, claimOf, LIKELY, type Scene, signsIn } from "./likelihood.ts";
import { type Line, linesOf, type Passage, passagesOf, shown } from "./passages.ts";
import { namesOf, numbersOf, stemsOf } from "./words.ts";

/** Of the files under an atom's paths, no more than these are read for their lines. */
const MAX_CITED_FILES = 50;
/** Code may have been moved to a new file, so that many of them join the comparison. */
const MAX_NEW_FILES = 50;
const MAX_LINES = 6;

/** The fields of an atom that say what it claims and what it rests on. */
export type Claimant = Pick<
  Atom,
  "title" | "content" | "evidence" | "affectedPaths" | "source" | "tags" | "guidance"
>;

export interface CauseOptions {
  /** The changed files that count for an atom's paths. By default, all that have no evidence in them. */
  cited?(atom: Claimant): readonly string[];
  /** Outlines that are known already, for each side. */
  outlines?: { before?: OutlineSource; after?: OutlineSource };
}

/** For each atom, the changes that bear on it, the likeliest first. Guidance has none. */
export async function findCauses(
  atoms: readonly Claimant[],
  change: TreeChange,
  { cited, outlines }: CauseOptions = {},
): Promise<Cause[][]> {
  const versions = {
    before: new CodeVersion(change.before, outlines?.before),
    after: new CodeVersion(change.after, outlines?.after),
    files: change.files,
  };
  const edits: Edit[][] = [];
  for (const atom of atoms) {
    edits.push(atom.guidance ? [] : await editsOf(versions, atom, cited?.(atom)));
  }
  const differences = await differencesIn(change, edits.flat());
  // Many atoms may cite one file, whose edit is then the same object.
  const read = new Map([...new Set(edits.flat())].map((edit) => {
    const inFiles = [edit.before, edit.after].flatMap((it) => it && differences.get(it.path) || []);
    const passages = passagesOf(versions, edit, [...new Set(inFiles)]);
    return [edit, { scene: sceneOf(versions, edit), passages }];
  }));
  return atoms.map((atom, index) => {
    const claim = claimOf(atom);
    const scored = edits[index].map((edit) => causeOf(edit, { claim, ...read.get(edit)! }));
    // A fingerprint takes in the constants of its file, whose own lines say more.
    const telling = scored.filter(({ cause }) =>
      cause.removed.length + cause.added.length > 0 ||
      !scored.some((other) =>
        other.cause.path === cause.path && other.cause.via.length > cause.via.length
      )
    );
    const byPlace = Map.groupBy(
      telling.sort((a, b) => b.score - a.score).map(({ cause }) => cause),
      ({ path, line, removed, added }) => [path, line, ...removed, ...added].join(),
    );
    return [...byPlace.values()].map(([first]) => first);
  });
}

async function editsOf(
  versions: Versions,
  atom: Claimant,
  cited?: readonly string[],
): Promise<Edit[]> {
  const edits: Edit[] = [];
  const targets = atom.evidence.flatMap((evidence) =>
    evidence.gone ? [] : targetOf(evidence) ?? []
  );
  for (const evidence of atom.evidence) {
    const { path, name } = targetOf(evidence) ?? {};
    const symbolsDecide = name === undefined && targets.some((it) => it.name && it.path === path);
    if (!symbolsDecide) edits.push(...await editsOfEvidence(versions, evidence));
  }
  const paths = cited ??
    (await changedUnder(versions, atom)).filter((path) => !targets.some((it) => it.path === path));
  for (const path of paths.slice(0, MAX_CITED_FILES)) {
    const edit = await versions.after.once(`edit of ${path}`, () => editOfFile(versions, path));
    if (edit.before?.fingerprint !== edit.after?.fingerprint) edits.push(edit);
  }
  return edits;
}

async function changedUnder({ files }: Versions, atom: Claimant): Promise<string[]> {
  const matchers = await Promise.all(citationsOf(atom).map(({ path }) => pathMatcher(path)));
  return files.flatMap(({ before, after }) =>
    [before, after].find((path) => path !== undefined && matchers.some((it) => it(path))) ?? []
  );
}

/** By path. One comparison serves all atoms, and sees code that was moved between their files. */
async function differencesIn(
  change: TreeChange,
  edits: readonly Edit[],
): Promise<Map<string, CodeDifference[]>> {
  const byPath = new Map<string, CodeDifference[]>();
  if (edits.length === 0) return byPath;
  const paths = new Set(
    edits.flatMap(({ before, after, surroundings }) =>
      [before ?? [], after ?? [], surroundings].flat().map(({ path }) => path)
    ),
  );
  const added = new Set(change.files.filter(({ before }) => !before).slice(0, MAX_NEW_FILES));
  const files = change.files.filter((file) =>
    added.has(file) || paths.has(file.before!) || paths.has(file.after!)
  );
  for (const difference of await compareCode({ ...change, files })) {
    for (const path of new Set([difference.before?.path, difference.after?.path])) {
      if (path && !byPath.get(path)?.push(difference)) byPath.set(path, [difference]);
    }
  }
  return byPath;
}

function causeOf(
  edit: Edit,
  { claim, scene, passages }: { claim: Claim; scene: Scene; passages: readonly Passage[] },
): { cause: Cause; score: number } {
  const { before, after, via, evidence } = edit;
  const { path } = (after ?? before)!;
  const signsOf = signsIn(scene, claim);
  const scoreOf = (passage: Passage): number =>
    Object.values(signsOf(passage)).reduce((a, b) => a + b);
  const [best] = passages.map((passage) => ({
    ...passage,
    score: scoreOf(passage),
  }))
    .sort((a, b) => b.score - a.score);
  const hasGone = !after && evidence !== undefined && via.length === 0;
  const score = hasGone ? Math.max(LIKELY, best?.score ?? 0) : best?.score ?? 0;
  const focus = best?.differences[0];
  const added = excerpt(best?.added ?? [], focus?.after?.line);
  const cause: Cause = {
    likelihood: score >= LIKELY ? "likely" : "possible",
    reason: reasonOf(edit),
    path,
    line: added[0]?.number ?? best?.line ?? after?.line,
    removed: excerpt(best?.removed ?? [], focus?.before?.line).map((line) => shown(path, line)),
    added: added.map((line) => shown(path, line)),
    via: via.length > 0 ? [...via, before!].map(locatorOf) : [],
  };
  return { cause, score };
}

function sceneOf(
  versions: Versions,
  { before, after, via, evidence, surroundings }: Edit,
): Scene {
  const { path, name } = (before ?? after)!;
  const now = [...after ? [after] : [], ...surroundings].flatMap((it) =>
    linesOf(versions.after, it)
  );
  const text = now.map((line) => line.text).join("\n");
  const lines = linesOf(versions.before, before);
  return {
    name,
    isCode: languageOf(path) !== undefined,
    distance: evidence ? via.length : "cited",
    lines: lines.map(({ text }) => ({ text, stems: stemsOf(text), numbers: numbersOf(text) })),
    now: { text, stems: stemsOf(text), names: namesOf(text), numbers: numbersOf(text) },
  };
}

/** A few of `lines`, from the line `focus` on as far as there are enough. */
function excerpt(lines: readonly Line[], focus = 0): Line[] {
  const wanted = Math.max(0, lines.findIndex(({ number }) => number >= focus));
  const start = Math.max(0, Math.min(wanted, lines.length - MAX_LINES));
  return lines.slice(start, start + MAX_LINES);
}

function reasonOf({ before, after, via }: Edit): string {
  const label = ({ path, name }: Target): string =>
    name === undefined ? path : `${name} in ${path}`;
  if (!before) return `${label(after!)} was added`;
  const hasMoved = after &&
    (after.path !== before.path || (after.name !== before.name && !rangeOf(after.name ?? "")));
  const what = !after
    ? via.length > 0 ? "is no longer used" : "no longer exists"
    : hasMoved
    ? `has changed, and is now ${label(after)}`
    : "has changed";
  if (via.length === 0) return `${label(before)} ${what}`;
  const [user, ...between] = via.map(({ path, name }) => name ?? path);
  const through = between.length > 0 ? ` through ${between.join(" and ")}` : "";
  return `${label(before)}, which ${user} depends on${through}, ${what}`;
}
