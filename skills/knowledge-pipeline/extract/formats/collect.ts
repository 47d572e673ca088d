/** The facts of all contracts, schemas and settings files of a project. */

import { posix } from "node:path";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import { loadCached, saveCached } from "../../cache/store.ts";
import type { Project } from "../../project.ts";
import { exclusionOf } from "../inventory.ts";
import type { Harvest, Unreadable } from "../source.ts";
import { contractFacts, type FormatFact, schemaFacts, settingFacts } from "./facts.ts";
import { type Format, FormatError, isGenerated, isTemplate } from "./format.ts";
import { mayHoldFacts } from "./names.ts";
import { isApplicationFile } from "./setting_files.ts";
import { historyOf } from "./sql/files.ts";
import { CONTRACT_FORMATS, SCHEMA_FORMATS, SETTING_FORMATS, SETTINGS_IN_CODE } from "./table.ts";

/** `opaque` are the files whose facts a broken one hides. */
export type FormatHarvest = Harvest & { opaque: Unreadable[] };

/** What some files that are read together gave. */
interface Unit {
  /** Every file that was asked for, with its content id. */
  reads: [path: string, id?: string][];
  facts: FormatFact[];
  problem?: Unreadable & { isTemplate: boolean };
  isGenerated?: boolean;
}

/** Units by their kind and their files. */
type Units = Map<string, Unit>;

/** Reads whatever has changed since the last run. */
export async function collectFormats(
  project: Project,
  { tree, engineKey }: { tree: FileTree; engineKey: string },
): Promise<FormatHarvest> {
  const isExcluded = await exclusionOf(project.config);
  const paths = tree.list().filter((path) => mayHoldFacts(path) && !isExcluded(path));
  const slot = { name: "formats", key: engineKey };
  const known: Units = new Map(await loadCached(project, slot));
  const units: Units = new Map();
  async function collect<Model>(
    formats: readonly Format<Model>[],
    { among, factsOf }: { among: readonly string[]; factsOf: (model: Model) => FormatFact[] },
  ): Promise<Unit[]> {
    const own: Unit[] = [];
    for (const format of formats) {
      for (
        const files of Map.groupBy(among.filter(format.matches), format.unitOf ?? String).values()
      ) {
        const key = [factsOf.name, ...files].join("\0");
        const cached = known.get(key);
        const isCurrent = cached?.reads.every(([path, id]) => id && tree.contentId(path) === id);
        own.push(isCurrent ? cached! : await readUnit(files, { format, tree, factsOf }));
        units.set(key, own.at(-1)!);
      }
    }
    return own;
  }
  const contracts = await collect(CONTRACT_FORMATS, { among: paths, factsOf: contractFacts });
  const schemas = await collect(SCHEMA_FORMATS, { among: paths, factsOf: schemaFacts });
  const among = paths.filter(isApplicationFile);
  const settings = await collect([...SETTING_FORMATS, ...SETTINGS_IN_CODE], {
    among,
    factsOf: settingFacts,
  });
  if ([...units].some(([key, unit]) => known.get(key) !== unit)) {
    await saveCached(project, slot, [...units]);
  }

  const broken = [...units.values()].filter(({ problem }) => problem);
  const facts = [...withoutCopies(contracts), ...withoutMirrors(schemas), ...settings];
  return {
    facts: facts.flatMap(({ facts }) => facts).map(({ mirrorKey: _, ...fact }) => fact),
    unreadable: broken.flatMap(({ problem }) => {
      const { isTemplate, ...unreadable } = problem!;
      return isTemplate ? [] : [unreadable];
    }),
    opaque: broken.flatMap(({ reads, problem }) =>
      reads.map(([path]) => ({
        path,
        reason: `it goes with ${problem!.path}, which cannot be read`,
      }))
    ),
    remarks: [],
  };
}

async function readUnit<Model>(
  files: string[],
  { format, tree, factsOf }: {
    format: Format<Model>;
    tree: FileTree;
    factsOf: (model: Model) => FormatFact[];
  },
): Promise<Unit> {
  const asked = new Set(files);
  const watched: FileTree = {
    list: () => tree.list(),
    contentId: (path) => tree.contentId(path),
    read: (path) => (asked.add(path), tree.read(path)),
  };
  const reads = (): Unit["reads"] => Array.from(asked, (path) => [path, tree.contentId(path)]);
  try {
    if (format.parts?.isWhole(tree.read(files[0]) ?? "") === false) {
      return { reads: reads(), facts: [] };
    }
    // Each migration that alters a column is its new place, so its history tells it from others.
    const scope = historyOf(files[0]);
    const via = format.parts && files;
    const facts = factsOf((await format.load())(files, watched)).map((it) => ({
      ...it,
      scope,
      via,
    }));
    return { reads: reads(), facts, isGenerated: isGenerated(files[0], tree) };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const { place: { path, line }, reason } = error;
    return {
      reads: reads(),
      facts: [],
      problem: { path, line, reason, isTemplate: isTemplate(path, tree) },
    };
  }
}

/** A generated contract counts only where there is no other. */
function withoutCopies(units: Unit[]): Unit[] {
  const written = units.filter(({ isGenerated }) => !isGenerated);
  return written.some(({ facts, problem }) => facts.length > 0 || problem) ? written : units;
}

/** Migrations add only what the schema beside them does not say. */
function withoutMirrors(units: Unit[]): Unit[] {
  const pathOf = ({ reads }: Unit): string => reads[0][0];
  const declared = units.filter((unit) => historyOf(pathOf(unit)) === undefined);
  return units.map((unit) => {
    const history = historyOf(pathOf(unit));
    if (history === undefined) return unit;
    const around = posix.join(history.slice(0, history.lastIndexOf("/")), "../").replace(
      /^\.+\/$/,
      "",
    );
    const beside = declared.filter((it) => pathOf(it).startsWith(around));
    if (beside.some(({ problem }) => problem)) return { ...unit, facts: [] };
    const said = new Set(beside.flatMap(({ facts }) => facts.map(({ mirrorKey }) => mirrorKey)));
    return { ...unit, facts: unit.facts.filter(({ mirrorKey }) => !said.has(mirrorKey)) };
  });
}
