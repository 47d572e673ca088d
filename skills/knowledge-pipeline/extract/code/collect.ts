/** The facts in a project's code: scans the files that have changed, and links their readers. */

import { FileIndex, WHOLE_PROJECT } from "../../../../lib/index/file_index.ts";
import { parseJsonc } from "../../../../lib/jsonc.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import { languageOf, roleOf } from "../../../../lib/languages/table.ts";
import { analyseFiles } from "../../../../lib/syntax/analyse.ts";
import { type Consulted, SettingsFiles } from "../../cache/settings_files.ts";
import type { Project } from "../../project.ts";
import type { SkippedPath } from "../../result.ts";
import { exclusionOf } from "../inventory.ts";
import type { Harvest, Unreadable } from "../source.ts";
import { linkAll, type PendingTests } from "./link.ts";
import { type Refusal, scanFile } from "./scan.ts";
import type { SyntaxDamage } from "./syntax_damage.ts";

/** Failures that may be gone next time although the file is the same. */
const TRANSIENT: readonly Refusal["kind"][] = ["unreadable", "too-slow"];

/** Linking takes about this share of the time that scanning the same files does. */
const LINKING_SHARE = 0.3;

/** What the code of a project says, and where it could not be seen. */
export interface CodeExtraction extends Harvest {
  /** Differs if the facts or the remarks do. */
  key: string;
  /** How many source files there are to read. */
  sourceFiles: number;
  /** Paths with no text to read, such as links. They matter only if the graph has facts there. */
  opaque: Unreadable[];
  /** Source files that parsed only in part. */
  damaged: Map<string, SyntaxDamage>;
  /** Files such as `tsconfig.json` that do not parse, so that imports below them may be lost. */
  brokenSettings: Unreadable[];
  skipped: SkippedPath[];
  consulted: Consulted;
  /** Whether it rests on a connector or a transient failure, so that it must not be cached. */
  mayDifferNextTime: boolean;
}

/**
 * Extracts from the working tree or from a revision. An `index` of any other state of the same
 * project saves the work on what the two share, and is brought up to date.
 */
export async function extractCode(
  project: Project,
  tree: FileTree,
  index: FileIndex = new FileIndex(),
): Promise<CodeExtraction> {
  const isExcluded = await exclusionOf(project.config);
  const files = tree.list()
    .filter((path) => languageOf(path) && roleOf(path) !== "fixture" && !isExcluded(path));
  const settings = new SettingsFiles(tree);
  const { product, tests } = scanChanged(project, { tree, index, files });
  const [linked] = await Promise.all([
    product.then(() => linkAll(files, { tree, index, settings, tests })),
    tests.scanned,
  ]);
  const consulted = await settings.consulted();
  if (consulted.digest !== index.memo<Consulted>(WHOLE_PROJECT)?.digest) {
    index.setMemo(WHOLE_PROJECT, consulted);
  }
  const problems = problemsIn(index);
  return {
    facts: linked.flatMap(({ facts = [] }) => facts),
    remarks: linked.flatMap(({ remarks = [] }) => remarks),
    key: linked.map(({ digest }) => digest).join(""),
    sourceFiles: files.length,
    ...problems,
    unreadable: [...problems.unreadable, ...linked.flatMap(({ unreadable = [] }) => unreadable)],
    brokenSettings: brokenAmong(settings),
    consulted,
  };
}

/**
 * Tells when the notes on the product's code are in the index, and when those on tests are too.
 * Linking has one thread and reads no test for another file, so tests are scanned beside it.
 */
function scanChanged(
  { root, onProgress }: Project,
  { tree, index, files }: { tree: FileTree; index: FileIndex; files: readonly string[] },
): { product: Promise<void>; tests: PendingTests } {
  const changed = index.update(files, (path) => tree.contentId(path));
  const paths = new Set(changed.filter((path) => roleOf(path) === "test"));
  const waiting = new Set(changed).difference(paths);
  const { promise: product, resolve } = Promise.withResolvers<void>();
  if (waiting.size === 0) resolve();
  const scanned = analyseFiles([...waiting, ...paths], {
    root,
    tree,
    worker: new URL("./worker.ts", import.meta.url),
    analyse: scanFile,
    pause: { after: waiting.size, files: waiting.size * LINKING_SHARE },
    onProgress: (done, total) => onProgress?.(`Reading code: ${done} of ${total} files`),
    onOutcome(outcome): void {
      const { path } = outcome;
      const isTransient = !outcome.ok && TRANSIENT.includes(outcome.kind);
      index.setNotes(path, {
        contentId: isTransient ? undefined : tree.contentId(path),
        notes: outcome.ok ? outcome.result : { refusal: JSON.stringify(outcome) },
      });
      if (waiting.delete(path) && waiting.size === 0) resolve();
    },
  });
  return { product, tests: { paths, scanned } };
}

function problemsIn(
  index: FileIndex,
): Pick<CodeExtraction, "unreadable" | "opaque" | "damaged" | "skipped" | "mayDifferNextTime"> {
  const refusals = index.filesWith("refusal")
    .map((path) => ({ ...index.notes<Refusal>("refusal", path)!, path }));
  const ofKind = (...kinds: Refusal["kind"][]): typeof refusals =>
    refusals.filter(({ kind }) => kinds.includes(kind));
  const skipped = new Set(ofKind("binary", "minified", "generated"));
  return {
    unreadable: refusals.filter((refusal) => !skipped.has(refusal)),
    opaque: ofKind("binary", "minified"),
    skipped: [...skipped],
    damaged: new Map(index.filesWith("damage").map((path) => [path, index.notes("damage", path)!])),
    mayDifferNextTime: ofKind(...TRANSIENT).length > 0,
  };
}

function brokenAmong({ texts }: SettingsFiles): Unreadable[] {
  return [...texts]
    .filter(([path, text]) => text?.trim() && /\.jsonc?$/.test(path) && !parseJsonc(text))
    .map(([path]) => ({ path, reason: "it is not valid JSON, so imports may not be followed" }));
}
