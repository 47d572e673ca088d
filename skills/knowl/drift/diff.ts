/** Narrowing a branch's changes to those that atoms cite, before any file is parsed. */

import type { Atom } from "../atoms/atom.ts";
import type { CodeView } from "../code/view.ts";
import { citationsOf, isGlob, selfAndFolders } from "../evidence/citations.ts";
import { matcherOf } from "../evidence/cited_files.ts";
import { isPartFingerprint, targetOf } from "../evidence/locator.ts";
import type { Base } from "./base.ts";
import { type Change, findChanges } from "./changes.ts";

/** What the branch did to the files that atoms cite. */
export interface Diff {
  code: CodeView;
  base: Base;
  changes: ReadonlyMap<string, Change>;
  /** The changed files under a cited path, leaving out moves within it. */
  under(cited: string): readonly string[];
  /** Whether anything under a path that the atom cites has changed. */
  touches(atom: Atom): boolean;
}

export async function diffFor(code: CodeView, base: Base, atoms: readonly Atom[]): Promise<Diff> {
  const suspects = [...base.suspects.keys()].sort();
  const byFolder = new Map<string, string[]>([[".", suspects]]);
  for (const path of suspects) {
    for (const folder of selfAndFolders(path)) {
      if (!byFolder.get(folder)?.push(path)) byFolder.set(folder, [path]);
    }
  }
  const matches = new Map<string, string[]>();
  const wanted = new Set<string>();
  for (const atom of atoms) {
    for (const { path } of citationsOf(atom)) {
      if (matches.has(path)) continue;
      const below = isGlob(path)
        ? suspects.filter(await matcherOf(code, path))
        : byFolder.get(path);
      // Git names only a submodule itself, whatever changed inside it.
      const above = selfAndFolders(path).slice(1).filter((folder) => base.suspects.has(folder));
      matches.set(path, [...above, ...below ?? []]);
      for (const match of matches.get(path)!) wanted.add(match);
    }
    for (const evidence of atom.evidence) {
      const { fingerprint } = evidence;
      const isFollowedAlone = fingerprint !== undefined && !isPartFingerprint(fingerprint);
      const path = isFollowedAlone ? undefined : targetOf(evidence)?.path;
      if (path !== undefined && base.suspects.has(path)) wanted.add(path);
    }
  }
  const changes = await findChanges(code, base, wanted);
  for (const [cited, paths] of matches) {
    const inside = new Set(paths);
    matches.set(
      cited,
      paths.filter((path) => changes.has(path) && !inside.has(changes.get(path)!.other!)),
    );
  }
  const under = (cited: string): string[] => matches.get(cited) ?? [];
  const touches = (atom: Atom): boolean =>
    citationsOf(atom).some(({ path }) => under(path).length > 0);
  return { code, base, changes, under, touches };
}
