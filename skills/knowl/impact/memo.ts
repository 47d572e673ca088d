/** Results that hold while some files are unchanged, so that one session's work serves the next. */

import { isUnchanged } from "../../../lib/files/stamp.ts";
import type { Store } from "../store.ts";
import { parseCached } from "../vault/open.ts";
import { stampNow } from "./snapshot.ts";

/** Notes that a result rests on a project file or folder. Call it before looking at that. */
export type RestOn = (path: string) => void;

interface Memo<T> {
  value: T;
  stamps: [path: string, stamp: string][];
}

export interface Recipe<T> {
  /** Its result must be JSON. */
  compute(restOn: RestOn): Promise<T>;
  /** A further condition on an earlier result. */
  holds?(value: T): boolean;
}

/** The earlier result for `key` if it still holds, or else a new one. */
export async function memoised<T>(store: Store, key: unknown[], recipe: Recipe<T>): Promise<T> {
  const { root, vault: { db } } = store;
  const name = JSON.stringify(key);
  const row = db.get<{ memo: string }>("SELECT memo FROM impact_memos WHERE key = ?", name);
  const known = row && parseCached<Memo<T>>(row.memo);
  const isCurrent = known?.stamps.every(([path, stamp]) =>
    isUnchanged(stamp, stampNow(root, path))
  );
  if (known && isCurrent && recipe.holds?.(known.value) !== false) return known.value;
  const stamps = new Map<string, string>();
  const value = await recipe.compute((path) => {
    if (!stamps.has(path)) stamps.set(path, stampNow(root, path));
  });
  const memo = JSON.stringify({ value, stamps: [...stamps] } satisfies Memo<T>);
  db.run("REPLACE INTO impact_memos VALUES (?, ?, ?)", name, memo, store.now().getTime());
  return value;
}
