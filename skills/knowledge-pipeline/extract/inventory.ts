/** Which files a run would read, and a key that changes with any of them.  */

import { type Skipped, walkProject } from "../../../lib/files/walk.ts";
import { SOURCE_EXTENSIONS } from "../../../lib/languages/table.ts";
import { digest } from "../cache/digest.ts";
import { engineIdentity } from "../cache/engine.ts";
import { type StampedFile, stampFiles } from "../cache/recent_files.ts";
import { atOrAbove, indexByPath } from "../paths.ts";
import type { Project } from "../project.ts";
import { FILE_SOURCES } from "./sources.ts";

/** The project's files at one moment. */
export interface Inventory {
  files: StampedFile[];
  /** To be called by a run that has got as far as using a cache. */
  saveStamps(): Promise<void>;
  skipped: Skipped[];
  /** False if the walk shows that there is no such file, of any kind. Asking the disk is slow. */
  mayExist(path: string): boolean;
  /** Changes with lorekit itself. */
  engineKey: string;
  /** Changes with the configuration, and with the date where that counts. */
  settingsKey: string;
  /** Changes with either of those, and with any file. */
  key: string;
}

const EXTENSIONS = new Set([
  ...SOURCE_EXTENSIONS,
  ...FILE_SOURCES.flatMap((source) => source.extensions),
]);
const OWN_FOLDER = /(^|\/)\.harness(\/|$)/;

/** Walks the project. */
export async function takeInventory(project: Project): Promise<Inventory> {
  const { root, config, now } = project;
  const walkedAt = Date.now();
  const seen = new Set<string>();
  const walk = walkProject(root, {
    include(path): boolean {
      seen.add(path);
      return EXTENSIONS.has(path.slice(path.lastIndexOf(".")).toLowerCase());
    },
  });
  const { files, save: saveStamps } = await stampFiles(project, {
    files: walk.files.filter(isTheProjects),
    walkedAt,
  });
  const skipped = walk.skipped.filter(isTheProjects);
  const date = config.solutionsMinAgeDays === undefined ? "" : now.toISOString().slice(0, 10);
  const engineKey = await digest(engineIdentity());
  const settingsKey = await digest(JSON.stringify([config, date]));
  const key = await digest(
    [engineKey, settingsKey, listing(files), JSON.stringify(skipped)].join(),
  );
  const unwalked = indexByPath(walk.skipped);
  const mayExist = (path: string): boolean => seen.has(path) || Boolean(atOrAbove(unwalked, path));
  return { files, saveStamps, skipped, mayExist, engineKey, settingsKey, key };
}

/** Text that differs whenever one of these files, or the set of them, does. */
export function listing(files: readonly StampedFile[]): string {
  return files.map(({ path, stamp }) => `${path}\0${stamp}`).join("\0");
}

/** What a run writes must not be what the next one reads. */
function isTheProjects({ path }: { path: string }): boolean {
  return !OWN_FOLDER.test(path);
}
