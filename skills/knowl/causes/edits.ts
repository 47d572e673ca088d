/** The regions of an atom's evidence, and of what that depends on, that differ between two versions. */

import type { FileChange } from "../../../lib/source/file_tree.ts";
import type { Evidence } from "../atoms/atom.ts";
import { chainTo, dependenciesOf, type Dependency } from "../code/dependencies.ts";
import type { CodeVersion, Region } from "../code/version.ts";
import { hasRecorded } from "../evidence/depends_on.ts";
import { ownName, type Target, targetOf } from "../evidence/locator.ts";

/** Past this many changed files, a symbol that has left its file is not looked for. */
const MAX_SEARCHED_FILES = 200;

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
  /** The evidence and its dependencies as they are now, to which code may have been moved. */
  surroundings: Region[];
}

/** What differs of one piece of evidence, leaving out what it was anchored after. */
export async function editsOfEvidence(versions: Versions, evidence: Evidence): Promise<Edit[]> {
  const target = evidence.gone ? undefined : targetOf(evidence);
  if (!target) return [];
  const before = await versions.before.region(target, evidence);
  if (!before) return [];
  const after = await successorOf(versions, before, evidence);
  if (!after) return [{ before, via: [], evidence, surroundings: await arrivals(versions) }];
  const later = await dependenciesOf(versions.after, after);
  const common = { evidence, surroundings: [after, ...later] };
  const isSame = before.fingerprint === after.fingerprint;
  const edits: Edit[] = isSame || evidence.fingerprint === after.fingerprint
    ? []
    : [{ before, after, via: [], ...common }];
  const paths = new Set(versions.files.flatMap((file) => [file.before, file.after]));
  if (
    !paths.has(before.path) && !later.some(({ path }) => paths.has(path)) &&
    !versions.files.some((it) => !it.after)
  ) {
    return edits;
  }
  const altered = new Set<Dependency | undefined>(isSame ? [] : [undefined]);
  for (const old of await dependenciesOf(versions.before, before)) {
    if (later.some(({ fingerprint }) => fingerprint === old.fingerprint)) continue;
    altered.add(old);
    const heir = later.find(({ path, name }) => path === old.path && name === old.name) ??
      later.find(({ name }) => name === old.name);
    // That it is no longer used shows in the code that used it.
    const isSettled = heir
      ? hasRecorded(evidence, heir.fingerprint)
      : altered.has(old.via) || (evidence.dependsOn && !hasRecorded(evidence, old.fingerprint)) ||
        await versions.after.region(old);
    if (isSettled) continue;
    edits.push({
      before: old,
      after: heir,
      via: [target, ...chainTo(old).slice(0, -1)],
      ...common,
    });
  }
  return edits;
}

/** A file that an atom cites, in both versions. */
export async function editOfFile({ before, after, files }: Versions, path: string): Promise<Edit> {
  const file = files.find((it) => it.after === path || it.before === path) ??
    { before: path, after: path };
  const edit = {
    before: file.before === undefined ? undefined : await before.region({ path: file.before }),
    after: file.after === undefined ? undefined : await after.region({ path: file.after }),
  };
  return { ...edit, via: [], surroundings: edit.after ? [edit.after] : [] };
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
  if (inPlace || !symbol) return inPlace;
  const others = await arrivals(versions);
  const namesakes = others.filter((it) => ownName(it.name) === ownName(symbol.name));
  const copies = others.filter(({ body }) => body === symbol.bodyFingerprint);
  const [found] = [copies, namesakes].find(({ length }) => length === 1) ?? [];
  // A mere rename alters the fingerprint and nothing else.
  return found && copies.includes(found) ? { ...found, fingerprint: old.fingerprint } : found;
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
