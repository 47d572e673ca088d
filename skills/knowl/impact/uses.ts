/** Watching what the code that a reader saw depends on, which is what `likely` findings are about. */

import { languageOf } from "../../../lib/syntax/languages.ts";
import { codeRead } from "./code_read.ts";
import { type Definition, Definitions } from "./definitions.ts";
import { ImportCache } from "./import_cache.ts";
import type { Reader } from "./readers.ts";
import {
  loadTracked,
  newTrackedFile,
  pathsUsedBy,
  saveTracked,
  storedSnapshot,
} from "./tracked_files.ts";
import { versionOf } from "./version.ts";

/** Works out afresh what the lines read of the file `via` use, and tracks the files that is in. */
export async function watchUses(reader: Reader, via: string): Promise<void> {
  const { store, db } = reader;
  const file = loadTracked(reader, via);
  if (!file || file.gone || !languageOf(via)) return;
  const snapshot = storedSnapshot(db, file.hash);
  const version = await versionOf(store, via, snapshot);
  const { imported, unread, words } = codeRead(version, file.seen);
  const imports = new ImportCache(store);
  const definitions = new Definitions(store, imports, words);
  const found: Definition[] = unread.map((name) => ({ path: via, snapshot, name }));
  for (const use of imported) found.push(...await definitions.of(version, use));
  const byPath = Map.groupBy(found, ({ path }) => path);
  db.transaction(() => {
    imports.save();
    for (const path of new Set([...pathsUsedBy(reader, via), ...byPath.keys()])) {
      const used = byPath.get(path) ?? [];
      const known = loadTracked(reader, path);
      const source = known ?? newTrackedFile(path, used[0].snapshot);
      const names = [...new Set(used.map(({ name }) => name))];
      source.used = [
        ...source.used.filter((use) => use.via !== via),
        ...names.map((name) => ({ name, via })),
      ];
      saveTracked(reader, source, known ? undefined : used[0].snapshot);
    }
  });
}
