import { type DocumentChoice, documentRoleOf, formatOf } from "../../../lib/documents/catalogue.ts";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import type { FileTree } from "../../../lib/source/file_tree.ts";
import type { ExtractorName, RawFact } from "../fact.ts";
import type { SkippedPath } from "../result.ts";
import { formatOfFile, isMarkdown } from "./diagrams/formats.ts";

const MAX_LENGTH = 4 * MIB;

/** Something that could not be read. Its facts in the graph are kept, not called stale. */
export interface Unreadable {
  /** The file, or for a whole connector its name, which equals the `source` of its facts. */
  path: string;
  /** Where in the file, if known. */
  line?: number;
  /** Why, and what to do. */
  reason: string;
  /** Set where only a part failed, which may hide facts of this extractor but alters none. */
  only?: ExtractorName;
}

/** What one source found. */
export interface Harvest {
  facts: RawFact[];
  unreadable: Unreadable[];
  /** Anything else that was passed over, with its reason. */
  remarks: string[];
  /** The files and folders that it does not count. */
  leftOut?: SkippedPath[];
}

/** What one file source found in one file. */
export interface FileHarvest extends Harvest {
  /** What it has that is not understood. Alike omissions of all files make one remark. */
  omissions?: { what: string; path: string; line: number }[];
  /** What other files call this one. */
  citedAs?: string;
  /** The files, as they are cited, whose facts this one retires. */
  supersedes?: string[];
}

/** The settings of `harness.config.json` that file sources read. Folders are project paths. */
export interface SourceSettings {
  docsDir: string;
  adrDir: string;
  /** `knowledge.documentInclude` and `knowledge.documentExclude`. */
  documents?: DocumentChoice;
  /** A solution counts only once its `last_updated` is this many days old. */
  solutionsMinAgeDays?: number;
}

/** What a file source works with. */
export interface SourceContext {
  tree: FileTree;
  settings: SourceSettings;
  now: Date;
}

/** The files that a source reads, and the files and folders that it does not count. */
export interface Choice {
  paths: string[];
  leftOut: SkippedPath[];
}

/** A source of facts other than code. */
export interface FileSource {
  name: string;
  /** Whether it may read a file, by its path alone. */
  reads(path: string): boolean;
  /** Picks among those, where the path alone does not tell. */
  choose?(context: SourceContext): Promise<Choice>;
  /** Gives the reader of one file. Its harvest is kept while the text and the settings stay. */
  load(): Promise<(path: string, context: SourceContext) => FileHarvest | Promise<FileHarvest>>;
}

/** @throws {InputError} If the file is too large or cannot be read. */
export function readSource(tree: FileTree, path: string): string {
  try {
    const text = tree.read(path);
    if (text !== undefined && text.length <= MAX_LENGTH) return text;
    throw new Error(`it is larger than the limit of ${MAX_LENGTH / MIB} MiB`);
  } catch (error) {
    rethrowIfDenied(error);
    throw new InputError(`Cannot read "${path}": ${messageOf(error)}`, { cause: error });
  }
}

/** Every source that reads files other than code. Its parsers load on first use. */
export const FILE_SOURCES: readonly FileSource[] = [
  {
    name: "diagrams",
    reads: (path) => formatOfFile(path) !== undefined || isMarkdown(path),
    load: async () => (await import("./diagrams/collect.ts")).collectDiagrams,
  },
  {
    name: "documents",
    reads: (path) => formatOf(path) ? documentRoleOf(path) !== "page" : path.endsWith(".txt"),
    choose: async (context) => (await import("./documents/choice.ts")).chooseDocuments(context),
    load: async () => (await import("./documents/collect.ts")).collectDocument,
  },
];
