/** Which atoms some rewritten files have undermined, and by which lines. */

import type { FileTree } from "../../../lib/source/file_tree.ts";
import { workingTree } from "../../../lib/source/working_tree.ts";
import type { Atom, Evidence } from "../atoms/atom.ts";
import type { Cause } from "../causes/cause.ts";
import { numbersOf, statedNumbersOf, stemsOf } from "../causes/words.ts";
import { textHash } from "../code/content.ts";
import { CodeVersion, type Region } from "../code/version.ts";
import { recordedOf } from "../evidence/depends_on.ts";
import { type Target, targetOf } from "../evidence/locator.ts";
import { outermostHunk } from "../impact/lines.ts";
import { snapshotOf } from "../impact/snapshot.ts";
import { versionOf } from "../impact/version.ts";
import type { Store } from "../store.ts";
import type { Rewrite } from "./writes.ts";

export interface Harm {
  atom: Atom;
  cause: Cause;
}

/** The project on both sides of the rewrites. */
interface Sides {
  before: CodeVersion;
  after: CodeVersion;
  rewrites: readonly Rewrite[];
}

/** An atom that is worth the whole comparison, with only the evidence that the rewrites touch. */
interface Suspect {
  atom: Atom;
  touched: Evidence[];
}

/**
 * The likeliest first. A merely possible cause counts only where it is in the evidence itself: any
 * edit in a cited folder is such a cause, and so is any edit of a function that many others call.
 */
export async function harmsOf(
  store: Store,
  { atoms, rewrites }: { atoms: readonly Atom[]; rewrites: readonly Rewrite[] },
): Promise<Harm[]> {
  const disk = workingTree(Deno.realPathSync(store.root));
  const [before, after] = (["before", "after"] as const).map((side) => {
    const tree = overlaid(disk, new Map(rewrites.map((each) => [each.path, each[side]])));
    // The vault mostly has the earlier outline, and keeps the later one for the next edit.
    return new CodeVersion(tree, async (path) => {
      const text = tree.read(path);
      return text === undefined
        ? undefined
        : (await versionOf(store, path, snapshotOf(text))).outline;
    });
  });
  const sides = { before, after, rewrites };
  const suspects = await suspectsAmong(atoms, sides);
  // Following names through the whole project takes seconds in a large one. The files that are on
  // record mostly do, unless the way to a dependency leads through one that only re-exports it.
  const onRecord = suspects.flatMap(({ touched }) => touched.flatMap(targetsOf));
  const causes = await causesOf(suspects, sides, [...onRecord, ...rewrites].map((it) => it.path));
  const isElsewhere = (evidence: Evidence): boolean =>
    recordedOf(evidence).some(({ path }) =>
      path !== targetOf(evidence)?.path && rewrites.some((it) => it.path === path)
    );
  const unexplained = suspects
    .filter((it) => it.touched.some(isElsewhere) && causes.get(it)!.length === 0);
  for (const [suspect, found] of await causesOf(unexplained, sides)) causes.set(suspect, found);
  const harms = [...causes].flatMap(([{ atom }, found]) => {
    const cause = found.find((it) => it.likelihood === "likely" || isInEvidence(it, atom));
    return cause ? { atom, cause } : [];
  });
  const rank = ({ cause }: Harm): number => Number(cause.likelihood !== "likely");
  return harms.sort((a, b) => rank(a) - rank(b));
}

async function suspectsAmong(atoms: readonly Atom[], sides: Sides): Promise<Suspect[]> {
  const paths = new Set(sides.rewrites.map(({ path }) => path));
  const changed = sides.rewrites.flatMap(changedLines).join("\n");
  const [stems, numbers] = [stemsOf(changed), numbersOf(changed)];
  const suspects: Suspect[] = [];
  for (const atom of atoms) {
    const near = atom.evidence.filter((it) => targetsOf(it).some(({ path }) => paths.has(path)));
    const touched: Evidence[] = [];
    for (const evidence of near) {
      if (await isTouched(evidence, sides, paths)) touched.push(evidence);
    }
    // One that only cites the file cannot be likely untrue unless it speaks of the changed lines.
    const claim = `${atom.title}\n${atom.content}`;
    const isSuspect = near.length > 0
      ? touched.length > 0
      : !stemsOf(claim).isDisjointFrom(stems) || !statedNumbersOf(claim).isDisjointFrom(numbers);
    if (isSuspect) suspects.push({ atom, touched });
  }
  return suspects;
}

async function isTouched(evidence: Evidence, sides: Sides, paths: Set<string>): Promise<boolean> {
  for (const target of targetsOf(evidence).filter(({ path }) => paths.has(path))) {
    const old = await sides.before.region(target, evidence);
    if (old && await isEditedElsewhere(old, sides)) continue;
    if (old?.fingerprint !== (await sides.after.region(target, evidence))?.fingerprint) return true;
  }
  return false;
}

/**
 * Whether all that differs in a declaration's file lies inside one other function, so that the
 * later text need not be parsed. Anywhere else it could be a constant or an import that it reads.
 */
async function isEditedElsewhere(region: Region, { before, after }: Sides): Promise<boolean> {
  const { path } = region;
  const symbols = (await before.outline(path))?.symbols ?? [];
  if (!symbols.some(({ name }) => name === region.name)) return false;
  const [first, last] = before.once(
    `edited lines ${path}`,
    () => outermostHunk(before.lines(path), after.lines(path)).before,
  );
  return symbols.some(({ kind, line, endLine }) =>
    (kind === "function" || kind === "method") && line < first && last < endLine &&
    (endLine < region.line || region.endLine < line)
  );
}

/** `among` limits the files through which names are followed. */
async function causesOf(
  suspects: readonly Suspect[],
  { before, after, rewrites }: Sides,
  among?: readonly string[],
): Promise<Map<Suspect, Cause[]>> {
  if (suspects.length === 0) return new Map();
  const { findCauses } = await import("../causes/find.ts");
  const limited = ({ tree }: CodeVersion): FileTree => {
    const listed = among && [...new Set(among)].filter((it) => tree.read(it) !== undefined).sort();
    return listed ? { ...tree, list: () => listed } : tree;
  };
  const files = rewrites.map(({ path, ...texts }) => ({
    before: texts.before === undefined ? undefined : path,
    after: texts.after === undefined ? undefined : path,
  }));
  const causes = await findCauses(
    suspects.map(({ atom, touched }) => ({ ...atom, evidence: touched })),
    { before: limited(before), after: limited(after), files },
    { outlines: { before: (path) => before.outline(path), after: (path) => after.outline(path) } },
  );
  return new Map(suspects.map((suspect, index) => [suspect, causes[index]]));
}

/** The evidence itself, and what it is recorded to depend on. */
function targetsOf(evidence: Evidence): Target[] {
  return [targetOf(evidence) ?? [], recordedOf(evidence)].flat();
}

function changedLines({ before = "", after = "" }: Rewrite): string[] {
  return [...new Set(before.split("\n")).symmetricDifference(new Set(after.split("\n")))];
}

function isInEvidence({ path, via }: Cause, { evidence, source }: Atom): boolean {
  return via.length === 0 && source !== "knowledge-pipeline" &&
    evidence.some((each) => targetOf(each)?.path === path);
}

/** A tree with other texts for some files. A file without a text is not there. */
function overlaid(tree: FileTree, texts: ReadonlyMap<string, string | undefined>): FileTree {
  return {
    list: () =>
      [...new Set([...tree.list(), ...texts.keys()])]
        .filter((path) => !texts.has(path) || texts.get(path) !== undefined).sort(),
    read: (path) => texts.has(path) ? texts.get(path) : tree.read(path),
    contentId(path): string | undefined {
      const text = texts.get(path);
      return text !== undefined ? textHash(text) : texts.has(path) ? text : tree.contentId(path);
    },
  };
}
