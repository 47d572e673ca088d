/** The index of every source file in the project. */

import { SOURCE_EXTENSIONS } from "../../../lib/languages/table.ts";
import type { Store } from "../store.ts";
import { outlineKey } from "./outline_cache.ts";
import { type CodeView, withCode } from "./view.ts";

/** Outlines of other versions are kept up to this many, for other branches and for `pr`. */
const SPARE_OUTLINES = 2000;

/** A file or folder that was left out. */
export interface UnindexedPath {
  /** Relative to the project. */
  path: string;
  /** Why. */
  reason: string;
}

/** What indexing found. */
export interface IndexReport {
  /** Source files in the index. */
  files: number;
  /** Those that had to be parsed this time. */
  parsed: number;
  /** Declarations in the index. */
  symbols: number;
  /** What is not in the index. */
  skipped: UnindexedPath[];
}

/** The project's own source files, by path, with the key of each one's outline. */
export interface SourceIndex {
  keys: Map<string, string>;
  parsed: number;
  skipped: UnindexedPath[];
}

/** Parses what changed since the last time, and forgets what has gone. */
export function indexCode(store: Store): Promise<IndexReport> {
  return withCode(store, async (code) => {
    const { keys, parsed, skipped } = await sourceIndex(code);
    const { db } = store.vault;
    const rows = db.all<{ key: string; symbols: number; problem: string | null }>(
      "SELECT key, symbols, problem FROM outlines",
    );
    const byKey = new Map(rows.map((row) => [row.key, row]));
    const report = { files: 0, parsed, symbols: 0, skipped: [...skipped] };
    for (const [path, key] of keys) {
      const row = byKey.get(key);
      if (row?.problem === null) {
        report.files++;
        report.symbols += row.symbols;
      } else report.skipped.push({ path, reason: row?.problem ?? "could not be parsed" });
    }
    if (rows.length > keys.size + SPARE_OUTLINES) prune(store, keys);
    report.skipped.sort((a, b) => a.path < b.path ? -1 : 1);
    return report;
  });
}

/** Brings the index up to date, once for a view. */
export function sourceIndex(code: CodeView): Promise<SourceIndex> {
  return code.once("source index", async () => {
    const { walkProject } = await import("../../../lib/files/walk.ts");
    const walk = walkProject(code.store.root, { extensions: SOURCE_EXTENSIONS });
    code.files.admit(walk.files);
    const skipped = walk.skipped.map(({ path, reason }) => ({ path, reason }));
    const paths: string[] = [];
    for (const { path } of walk.files) {
      const file = code.files.at(path);
      const reason = file && ("problem" in file ? file.problem : file.skip);
      if (reason) skipped.push({ path, reason });
      else paths.push(path);
    }
    code.files.save();
    const parsed = await code.parse(paths);
    const keys = new Map<string, string>();
    for (const path of paths) {
      const file = code.files.at(path);
      if (file && "hash" in file) keys.set(path, outlineKey(path, file.hash));
    }
    return { keys, parsed, skipped };
  });
}

/** The source files that have this fingerprint, or a symbol with this body. */
export async function filesHolding(code: CodeView, fingerprint: string): Promise<string[]> {
  const { keys } = await sourceIndex(code);
  const holders = code.once("holders", () => {
    const rows = code.store.vault.db.all<{ key: string; bodies: string | null }>(
      "SELECT key, bodies FROM outlines",
    );
    const bodiesByKey = new Map(rows.map(({ key, bodies }) => [key, bodies]));
    const paths = new Map<string, string[]>();
    for (const [path, key] of keys) {
      for (const body of new Set(bodiesByKey.get(key)?.split(" "))) {
        if (!paths.get(body)?.push(path)) paths.set(body, [path]);
      }
    }
    return paths;
  });
  return holders.get(fingerprint) ?? [];
}

function prune({ vault: { db } }: Store, keys: SourceIndex["keys"]): void {
  const listed = "(SELECT value FROM json_each(?))";
  db.transaction(() => {
    db.run(`DELETE FROM outlines WHERE key NOT IN ${listed}`, JSON.stringify([...keys.values()]));
    db.run(
      `DELETE FROM project_files WHERE path NOT IN ${listed}`,
      JSON.stringify([...keys.keys()]),
    );
  });
}
