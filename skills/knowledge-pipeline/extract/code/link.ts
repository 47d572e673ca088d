/** Turns notes into facts, doing again only what an edit may have changed. */

import { sha256 } from "../../../../lib/hash.ts";
import {
  CONTENT,
  type FileIndex,
  type Lookups,
  POSITIONS,
  WHOLE_PROJECT,
} from "../../../../lib/index/file_index.ts";
import { Resolutions } from "../../../../lib/index/resolutions.ts";
import { languageOf } from "../../../../lib/languages/table.ts";
import type { Module } from "../../../../lib/model/form.ts";
import { createLowerer } from "../../../../lib/model/module.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import { createResolver } from "../../../../lib/syntax/resolve.ts";
import type { Consulted, SettingsFiles } from "../../cache/settings_files.ts";
import type { RawFact } from "../../fact.ts";
import type { Unreadable } from "../source.ts";
import { link as linkConstants } from "./constants/link.ts";
import type { CodeProject, FileLinker } from "./extractor.ts";
import type { Notes } from "./scan.ts";
import { link as linkTests } from "./tests/link.ts";
import { link as linkValidation } from "./validation/link.ts";

const FILE_LINKERS: readonly FileLinker[] = [linkValidation, linkConstants, linkTests];

/** A dependency on every settings file. */
const SETTINGS = "settings";

/** What was linked for one file, or for the whole project. */
export interface Linked {
  facts?: RawFact[];
  remarks?: string[];
  unreadable?: Unreadable[];
  /** Differs if those do. */
  digest?: string;
}

/** The test files whose notes are not in the index until they are `scanned`. */
export interface PendingTests {
  paths: ReadonlySet<string>;
  scanned: Promise<unknown>;
}

/** What linking reads. */
interface Inputs {
  tree: FileTree;
  index: FileIndex;
  settings: SettingsFiles;
  tests: PendingTests;
}

/** Links the source `files`. The index must hold the notes on all but the pending tests. */
export async function linkAll(
  files: readonly string[],
  { tree, index, settings, tests }: Inputs,
): Promise<Linked[]> {
  const { readText } = settings;
  const resolutions = new Resolutions(index, () => createResolver({ root: "", files, readText }));
  const earlier = index.memo<Consulted>(WHOLE_PROJECT);
  const areSettingsSame = !earlier || await settings.areAsIn(earlier);
  if (!areSettingsSame) index.invalidate(SETTINGS, WHOLE_PROJECT);
  if (!areSettingsSame || index.hasOtherFiles) resolutions.recheck(files);

  const projectOf = (lookups: Lookups, remarks: string[]): CodeProject => ({
    notes: <Kind extends keyof Notes>(kind: Kind, path: string) =>
      lookups.notes<Notes[Kind]>(kind, path),
    filesWith: lookups.filesWith,
    filesListing: lookups.filesListing,
    offers: (path, names) => lookups.isWorthReading("offered", path, names),
    resolve: resolutions.resolverFor(lookups),
    shared: (key, compute) => lookups.shared(key, (own) => compute(projectOf(own, []))),
    readText: (path) => (lookups.dependOn(SETTINGS, WHOLE_PROJECT), readText(path)),
    remark: (text) => remarks.push(text),
  });
  function run(lookups: Lookups, link: (project: CodeProject) => RawFact[]): Linked {
    const remarks: string[] = [];
    const facts = link(projectOf(lookups, remarks));
    if (facts.length + remarks.length === 0) return {};
    return { facts, remarks, digest: sha256(JSON.stringify([facts, remarks]), 16) };
  }

  // The frameworks take a while to load, and most edits touch no route.
  let routes = index.recall<Linked>("routes", WHOLE_PROJECT);
  if (!routes) {
    const { link } = await import("./routes/link.ts");
    const { loadFrameworks } = await import("../frameworks/table.ts");
    await loadFrameworks(files.map(languageOf));
    const parse = await parserOf(files, { tree, index });
    routes = index.result("routes", WHOLE_PROJECT, (lookups) => {
      const module = (path: string): Module | undefined => {
        lookups.dependOn(CONTENT, path);
        return parse(path);
      };
      const unreadable: Unreadable[] = [];
      const cannotRead = (file: Unreadable): void => void unreadable.push(file);
      const linked = run(
        lookups,
        (project) => link(Object.assign(project, { module, cannotRead })),
      );
      for (const { path } of linked.facts ?? []) lookups.dependOn(POSITIONS, path);
      return { ...linked, unreadable };
    });
  }
  const linkFile = (path: string): Linked =>
    index.result(
      "facts",
      path,
      (lookups) => run(lookups, (project) => FILE_LINKERS.flatMap((link) => link(path, project))),
    );
  const ready = files.map((path) => tests.paths.has(path) ? undefined : linkFile(path));
  await tests.scanned;
  const inFiles = files.map((path, at) => ready[at] ?? linkFile(path));
  resolutions.flush();
  return [routes, ...inFiles];
}

/** Gives a file's form again, unless the file was refused when it was scanned. */
async function parserOf(
  files: readonly string[],
  { tree, index }: { tree: FileTree; index: FileIndex },
): Promise<(path: string) => Module | undefined> {
  const lower = await createLowerer(files);
  const modules = new Map<string, Module | undefined>();
  return (path) => {
    if (modules.has(path)) return modules.get(path);
    const text = index.notes("refusal", path) ? undefined : tree.read(path);
    modules.set(path, text === undefined ? undefined : lower({ path, text }));
    return modules.get(path);
  };
}
