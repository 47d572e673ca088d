/** Which files differ from the base in meaning. */

import { posix } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import type { CodeView } from "../code/view.ts";
import type { Base } from "./base.ts";

/** `other` is the far end of a move, in which the meaning stayed as it was. */
export type Change =
  | { kind: "added" | "changed" | "deleted"; other?: undefined }
  | { kind: "moved away" | "moved here"; other: string };

/** The changes among `paths`. A file that was only reformatted or commented has none. */
export async function findChanges(
  code: CodeView,
  base: Base,
  paths: ReadonlySet<string>,
): Promise<Map<string, Change>> {
  await base.load(paths);
  const changes = new Map<string, Change>();
  const edited = new Map<string, string | undefined>();
  const deleted = new Map<string, string>();
  for (const path of paths) {
    const before = await base.version(path);
    if (before === "same") continue;
    const exists = lstatIfPresent(`${code.store.root}/${path}`) !== undefined;
    if (before === "absent") {
      if (exists) changes.set(path, { kind: "added" });
    } else if (exists) edited.set(path, before.fingerprint);
    else {
      changes.set(path, { kind: "deleted" });
      if (before.fingerprint) deleted.set(path, before.fingerprint);
    }
  }
  await code.parse(edited.keys());
  for (const [path, before] of edited) {
    const isSame = before !== undefined && await code.fingerprint(path) === before;
    if (!isSame) changes.set(path, { kind: "changed" });
  }
  for (const [from, to] of await findRenames(code, base, deleted)) {
    changes.set(from, { kind: "moved away", other: to });
    changes.set(to, { kind: "moved here", other: from });
  }
  return changes;
}

/** Only a file that is new since the base can be where another went, and only for one. */
async function findRenames(
  code: CodeView,
  base: Base,
  deleted: ReadonlyMap<string, string>,
): Promise<Map<string, string>> {
  const renames = new Map<string, string>();
  if (deleted.size === 0) return renames;
  const added = [...base.suspects].filter(([, { object }]) => !object).map(([path]) => path);
  await code.parse(added);
  const prints = new Map<string, unknown>();
  for (const path of added) prints.set(path, await code.fingerprint(path));
  const arrivals = Map.groupBy(added, (path) => prints.get(path));
  const departures = Map.groupBy(deleted.keys(), (path) => deleted.get(path));
  for (const [fingerprint, gone] of departures) {
    for (const from of gone) {
      const among = (paths: string[]): string[] =>
        paths.filter((path) => posix.basename(path) === posix.basename(from));
      const come = arrivals.get(fingerprint) ?? [];
      const pairing = [[gone, come], [among(gone), among(come)]]
        .find((sides) => sides.every(({ length }) => length === 1));
      if (pairing) renames.set(from, pairing[1][0]);
    }
  }
  return renames;
}
