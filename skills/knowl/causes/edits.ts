/** The regions of an atom's evidence, and of what that depends on, that differ between two versions. */

import { languageOf } from "../../../lib/languages/table.ts";
import { ownName } from "../../../lib/model/nodes.ts";
import type { FileChange } from "../../../lib/source/file_tree.ts";
import type { Evidence } from "../atoms/atom.ts";
import { chainTo, type Dependency, MAX_DEPENDENCIES } from "../code/dependencies.ts";
import type { CodeVersion, Region } from "../code/version.ts";
import { hasRecorded } from "../evidence/depends_on.ts";
import { type Target, targetOf } from "../evidence/locator.ts";
import { dependenciesIn } from "./dependencies.ts";
import { linesOf } from "./passages.ts";
import { namesOf } from "./words.ts";

/** Past this many changed files, a symbol that has left its file is not looked for. */
const MAX_SEARCHED_FILES = 200;
/** A new symbol with this share of the lines of one that has gone is its successor. */
const MIN_LIKENESS = 0.5;

/** Two versions of a project, and the files that differ. */
export interface Versions {
  before: CodeVersion;
  after: CodeVersion;
  files: readonly FileChange[];
}

/** A region in both versions. One side is missing if it was added or has gone. */
export interface Edit {
  before?: Region;
  after?: Region;
  /** For a dependency, the evidence and the symbols between the two. */
  via: Target[];
  /** The evidence that it bears on. Absent for a cited file. */
  evidence?: Evidence;
  /** The new code that the region uses, to which some of it may have been moved. */
  surroundings: Region[];
}

/** What differs of one piece of evidence, leaving out what it was anchored after. */
export async function editsOfEvidence(versions: Versions, evidence: Evidence): Promise<Edit[]> {
  const target = evidence.gone ? undefined : targetOf(evidence);
  const before = target && await versions.before.region(target, evidence);
  if (!target || !before) return [];
  const after = await successorOf(versions, before, evidence);
  if (!after) return [{ before, via: [], evidence, surroundings: [] }];
  const { earlier, later } = await dependenciesIn(versions, evidence, { before, after });
  const isSame = before.fingerprint === after.fingerprint;
  const newcomers = later.filter((now) =>
    !earlier.some((old) => old.fingerprint === now.fingerprint)
  );
  const edits: Edit[] = [];
  if (!isSame && evidence.fingerprint !== after.fingerprint) {
    edits.push({
      ...withCause(versions, { before, after }),
      via: [],
      evidence,
      surroundings: await extractedFrom(versions, after),
    });
  }
  const altered = new Set<Dependency | undefined>(isSame ? [] : [undefined]);
  for (const old of earlier) {
    if (later.some(({ fingerprint }) => fingerprint === old.fingerprint)) continue;
    altered.add(old);
    const heir = newcomers.find(({ path, name }) => path === old.path && name === old.name) ??
      newcomers.find(({ name }) => name === old.name);
    // That it is no longer used shows in the code that used it.
    const isSettled = heir
      ? hasRecorded(evidence, heir.fingerprint)
      : altered.has(old.via) || later.length === MAX_DEPENDENCIES ||
        (evidence.dependsOn && !hasRecorded(evidence, old.fingerprint));
    if (isSettled) continue;
    const via = [target, ...chainTo(old).slice(0, -1)];
    const surroundings = heir ? await extractedFrom(versions, heir) : [];
    edits.push({ before: old, after: heir, via, evidence, surroundings });
  }
  return edits;
}

/** A key of YAML may differ with the same lines, through an alias. Then its file has the cause. */
function withCause(
  versions: Versions,
  { before, after }: { before: Region; after: Region },
): { before: Region; after: Region } {
  const textOf = (version: CodeVersion, region: Region): string =>
    linesOf(version, region).map(({ text }) => text).join("\n");
  if (
    languageOf(before.path) || textOf(versions.before, before) !== textOf(versions.after, after)
  ) {
    return { before, after };
  }
  const whole = (version: CodeVersion, region: Region): Region => (
    { ...region, line: 1, endLine: version.lines(region.path).length }
  );
  return { before: whole(versions.before, before), after: whole(versions.after, after) };
}

/** The new symbols outside a region that it names. */
async function extractedFrom(versions: Versions, region: Region): Promise<Region[]> {
  if (!languageOf(region.path)) return [];
  const names = namesOf(linesOf(versions.after, region).map(({ text }) => text).join("\n"));
  const isInside = ({ path, line }: Region): boolean =>
    path === region.path && region.line <= line && line <= region.endLine;
  return (await arrivals(versions)).filter((it) =>
    names.has(ownName(it.name).replace(/[?!]$/, "")) && !isInside(it)
  );
}

/** A file that an atom cites, in both versions. */
export async function editOfFile(versions: Versions, path: string): Promise<Edit> {
  const { before, after, files } = versions;
  const file = files.find((it) => it.after === path || it.before === path) ??
    { before: path, after: path };
  const edit = {
    before: file.before === undefined ? undefined : await before.region({ path: file.before }),
    after: file.after === undefined ? undefined : await after.region({ path: file.after }),
  };
  return {
    ...edit,
    via: [],
    surroundings: edit.after ? await extractedFrom(versions, edit.after) : [],
  };
}

/** The region in the later version: in its place, in its file's new place, or under a new name. */
async function successorOf(
  versions: Versions,
  old: Region,
  evidence: Evidence,
): Promise<Region | undefined> {
  const { name } = targetOf(evidence)!;
  const path = versions.files.find(({ before }) => before === old.path)?.after ?? old.path;
  const inPlace = await versions.after.region({ path, name }, evidence);
  const symbol = (await versions.before.outline(old.path))?.symbols.find((it) => it.name === name);
  if (inPlace || name === undefined || !languageOf(old.path)) return inPlace;
  const others = await arrivals(versions);
  const namesakes = others.filter((it) => ownName(it.name) === ownName(name));
  const copies = others.filter(({ body }) => body === symbol?.bodyFingerprint);
  const [found] = [copies, namesakes].find(({ length }) => length === 1) ?? [];
  // A mere rename alters the fingerprint and nothing else.
  if (found && copies.includes(found)) return { ...found, fingerprint: old.fingerprint };
  return likest(versions, old, others) ?? found;
}

/** The smallest of `others` that has most of the lines of `old`. */
function likest(
  { before, after }: Versions,
  old: Region,
  others: readonly Region[],
): Region | undefined {
  const tellingLines = (version: CodeVersion, region: Region): Set<string> =>
    new Set(linesOf(version, region).map(({ text }) => text).filter(({ length }) => length > 6));
  const own = tellingLines(before, old);
  const shared = (other: Region): number => own.intersection(tellingLines(after, other)).size;
  return others.filter((other) => shared(other) >= Math.max(3, MIN_LIKENESS * own.size))
    .sort((a, b) => shared(b) - shared(a) || (a.endLine - a.line) - (b.endLine - b.line))[0];
}

/** The symbols that are new in their files. */
function arrivals(
  { before, after, files }: Versions,
): Promise<(Region & { name: string; body: string })[]> {
  return after.once("arrivals", async () => {
    const found = [];
    for (const { before: from, after: path } of files.slice(0, MAX_SEARCHED_FILES)) {
      if (path === undefined) continue;
      const earlier = from === undefined ? undefined : await before.outline(from);
      const known = new Set(earlier?.symbols.map(({ name }) => name));
      for (const symbol of (await after.outline(path))?.symbols ?? []) {
        const { name, line, endLine, fingerprint, bodyFingerprint: body } = symbol;
        if (!known.has(name)) found.push({ path, name, line, endLine, fingerprint, body });
      }
    }
    return found;
  });
}
