/** The atoms about the lines that a reader has seen of a file. */

import { leavesProject, splitSymbolLocator, targetOf } from "../evidence/locator.ts";
import { type AboutHit, atomsAbout } from "../search/about.ts";
import type { Store } from "../store.ts";
import { touches } from "./lines.ts";
import type { RestOn } from "./memo.ts";
import { storedSnapshot, type TrackedFile } from "./tracked_files.ts";
import { spanOf, versionOf } from "./version.ts";

export type AtomBrief = Pick<AboutHit, "id" | "category" | "title" | "freshness">;

/** Nobody asked for them, so they do not count as retrieved. */
export async function atomsRead(
  store: Store,
  { path, hash, seen }: TrackedFile,
  restOn: RestOn,
): Promise<AtomBrief[]> {
  const { symbols } = await versionOf(store, path, storedSnapshot(store.vault.db, hash));
  const isRead = (locator: string): boolean => {
    const target = splitSymbolLocator(locator);
    const symbol = target?.path === path ? symbols.get(target.name) : undefined;
    return !symbol || touches(seen, spanOf(symbol));
  };
  const all = await atomsAbout(store, `file:${store.root}/${path}`, {
    surface: null,
    isSynced: true,
  });
  const atoms = all.filter(({ via }) => via.some(isRead));
  // A file that changed since it was checked just now has no stamp yet, so noting it late is safe.
  for (const { type, locator, newLocator } of atoms.flatMap(({ evidence }) => evidence)) {
    const target = targetOf({ type, locator: newLocator ?? locator });
    if (target && !leavesProject(target.path)) restOn(target.path);
  }
  return atoms.map(({ id, category, title, freshness }) => ({ id, category, title, freshness }));
}
