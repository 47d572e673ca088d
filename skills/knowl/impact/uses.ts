/** Watching what the code that a reader saw depends on, which is what `likely` findings are about. */

import { languageOf } from "../../../lib/languages/table.ts";
import { memoised } from "./memo.ts";
import type { Reader } from "./readers.ts";
import {
  hasText,
  loadTracked,
  newTrackedFile,
  pathsUsedBy,
  saveText,
  saveTracked,
  storedSnapshot,
  type TrackedFile,
} from "./tracked_files.ts";

/** What is used of one version of a file. */
interface Source {
  path: string;
  hash: string;
  names: string[];
}

/** Works out afresh what the lines read of the file `via` use, and tracks the files that is in. */
export async function watchUses(reader: Reader, via: string): Promise<void> {
  const file = loadTracked(reader, via);
  if (!file || file.gone || !languageOf(via)) return;
  // An edit of a file of which nothing was seen needs no parser.
  const found = file.seen.length > 0 ? await sourcesOf(reader, file) : [];
  const sources = new Map(found.map((source) => [source.path, source]));
  reader.db.transaction(() => {
    for (const path of new Set([...pathsUsedBy(reader, via), ...sources.keys()])) {
      const source = sources.get(path);
      const tracked = loadTracked(reader, path) ?? newTrackedFile(path, source!);
      const others = tracked.used.filter((use) => use.via !== via);
      const used = [...others, ...source?.names.map((name) => ({ name, via })) ?? []];
      saveTracked(reader, { ...tracked, used });
    }
  });
}

function sourcesOf({ store, db }: Reader, { path, hash, seen }: TrackedFile): Promise<Source[]> {
  return memoised<Source[]>(store, ["uses", path, hash, seen], {
    holds: (sources) => sources.every((source) => hasText(db, source.hash)),
    async compute(restOn): Promise<Source[]> {
      const { definitionsUsed } = await import("./definitions.ts");
      const snapshot = storedSnapshot(db, hash);
      const found = await definitionsUsed(store, { path, snapshot, seen, restOn });
      return [...Map.groupBy(found, (definition) => definition.path)].map(([path, group]) => {
        const [{ snapshot }] = group;
        saveText(db, snapshot);
        return { path, hash: snapshot.hash, names: [...new Set(group.map(({ name }) => name))] };
      });
    },
  });
}
