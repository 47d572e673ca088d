/** Which files a run would read, and a key that changes with any of them. */

import { join, posix } from "node:path";
import { rethrowIfDenied } from "../../../lib/errors.ts";
import { globMatcher } from "../../../lib/files/glob.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { isUnchanged, rawStampAt, rawStampOf, stampOf } from "../../../lib/files/stamp.ts";
import { type Skipped, type WalkedFile, walkProject } from "../../../lib/files/walk.ts";
import { locateGitIfGranted } from "../../../lib/git/location.ts";
import type { FileTree } from "../../../lib/source/file_tree.ts";
import { otherLanguageOf } from "../../../lib/source/other_languages.ts";
import { workingTree } from "../../../lib/source/working_tree.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import { digest, engineKeyOf, loadCached, saveCached } from "../cache/store.ts";
import type { Config } from "../config/config.ts";
import { atOrAbove, indexByPath } from "../paths.ts";
import type { Project } from "../project.ts";
import type { UnreadLanguage } from "../result.ts";
import { mayHoldFacts } from "./formats/names.ts";
import { FILE_SOURCES } from "./source.ts";

/** The project's files at one moment. */
export interface Inventory {
  /** It lists only the files that some extractor reads. */
  tree: FileTree;
  skipped: Skipped[];
  unread: UnreadLanguage[];
  /** Keeps the content ids for the next run. A run that is refused leaves every file as it was. */
  save(): void;
  /** Changes with lorekit itself. */
  engineKey: string;
  /** Changes with the configuration, and with the date where that counts. */
  settingsKey: string;
  /** Changes with either of those, and with any file. */
  key: string;
}

/** A file's content id, which holds while the file keeps its stamp. */
type KnownIds = Map<string, [stamp: string, id: string]>;

/** What a run writes must not be what the next one reads. */
const OWN_FOLDER = /(^|\/)\.harness(\/|$)/;
/** Reading git's index takes as long as hashing this many files. */
const FILES_WORTH_ASKING_GIT = 200;

/** Tells the code that `knowledge.extractionExclude` leaves out. */
export function exclusionOf(config: Config): Promise<(path: string) => boolean> {
  return globMatcher(config.extractionExclude);
}

/** The keys that do not depend on any file. */
export async function inventoryKeys(
  project: Project,
): Promise<Pick<Inventory, "engineKey" | "settingsKey">> {
  const { config, now } = project;
  const date = config.solutionsMinAgeDays === undefined ? "" : now.toISOString().slice(0, 10);
  const settingsKey = await digest(JSON.stringify([config, date]));
  return { engineKey: await engineKeyOf(project), settingsKey };
}

/** Walks the project. */
export async function takeInventory(project: Project): Promise<Inventory> {
  const { root, config } = project;
  const { engineKey, settingsKey } = await inventoryKeys(project);
  const slot = { name: "ids", key: engineKey };
  const known: KnownIds = new Map(loadCached(project, slot));
  const walkedAt = Date.now();
  const seen = new Set<string>();
  const walk = walkProject(root, {
    include: (path) => (seen.add(path), isRead(path) || otherLanguageOf(path) !== undefined),
  });
  const walked = new Map(walk.files.map((file) => [file.path, file]));
  const knownId = (file: WalkedFile | undefined): string | undefined => {
    const [stamp, id] = (file && known.get(file.path)) ?? [];
    return file && isUnchanged(stamp, stampOf(file, walkedAt)) ? id : undefined;
  };
  const unknown = walk.files.filter((file) => isRead(file.path) && !knownId(file));
  const disk = await treeOnDisk(root, { walked: walk.files, unknown: unknown.length });
  const own = disk.list().filter((path) => !OWN_FOLDER.test(path));
  const paths = own.filter(isRead);
  const ids = new Map(paths.map((path) => [path, knownId(walked.get(path)) ?? idOf(disk, path)]));

  const unwalked = indexByPath(walk.skipped);
  const isSparse = own.some((path) => !walked.has(path));
  const tree: FileTree = {
    list: () => paths,
    contentId: (path) => ids.get(path),
    read(written): string | undefined {
      // Thousands of absent settings files are asked for, so even normalising each name would show.
      const path = written.includes("./") ? posix.normalize(written) : written;
      if (!isSparse && !seen.has(path) && !atOrAbove(unwalked, path)) return undefined;
      const text = disk.read(path);
      // A file that was written since the walk no longer holds what its id says.
      const file = walked.get(path);
      if (file && rawStampAt(join(root, path)) !== rawStampOf(file)) ids.delete(path);
      return text;
    },
  };
  function save(): void {
    if (!unknown.some((file) => stampOf(file, walkedAt))) return;
    const stamped = walk.files.filter(({ path }) => ids.get(path))
      .map((file) => [file.path, [stampOf(file, walkedAt), ids.get(file.path)]]);
    saveCached(project, slot, stamped);
  }

  const skipped = walk.skipped.filter(({ path }) => !OWN_FOLDER.test(path));
  const unread = await unreadAmong(own.filter((path) => !ids.has(path)), config);
  const key = await digest(JSON.stringify([engineKey, settingsKey, [...ids], skipped, unread]));
  return { tree, skipped, unread, save, engineKey, settingsKey, key };
}

function isRead(path: string): boolean {
  return languageOf(path) !== undefined || mayHoldFacts(path) ||
    FILE_SOURCES.some(({ reads }) => reads(path));
}

/** Git has the ids of unchanged files, and the files that a sparse checkout leaves off the disk. */
async function treeOnDisk(
  root: string,
  { walked, unknown }: { walked: readonly WalkedFile[]; unknown: number },
): Promise<FileTree> {
  const git = locateGitIfGranted(root);
  const mayBeSparse = git && lstatIfPresent(join(git.gitDir, "info", "sparse-checkout"));
  if (!git || (!mayBeSparse && unknown < FILES_WORTH_ASKING_GIT)) {
    return workingTree(root, { walked });
  }
  const { Repository } = await import("../../../lib/git/objects.ts");
  return workingTree(root, { walked, repository: new Repository(git) });
}

/** Whoever reads the file for its facts will report why it cannot be read. */
function idOf(tree: FileTree, path: string): string | undefined {
  try {
    return tree.contentId(path);
  } catch (error) {
    rethrowIfDenied(error);
    return undefined;
  }
}

/** The code among `paths` that is in no language that lorekit reads, counted by language. */
export async function unreadAmong(
  paths: readonly string[],
  config: Config,
): Promise<UnreadLanguage[]> {
  const code = paths.filter(otherLanguageOf);
  if (code.length === 0) return [];
  const isExcluded = await exclusionOf(config);
  const byLanguage = Map.groupBy(code.filter((path) => !isExcluded(path)), otherLanguageOf);
  return [...byLanguage].map(([language = "", { length }]) => ({ language, files: length }))
    .sort((a, b) => b.files - a.files);
}
