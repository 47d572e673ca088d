import type { ExtractorName, RawFact } from "../fact.ts";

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
}

/** The settings of `harness.config.json` that file sources read. Folders are project paths. */
export interface SourceSettings {
  docsDir: string;
  adrDir: string;
  /** A solution counts only once its `last_updated` is this many days old. */
  solutionsMinAgeDays?: number;
}

/** What a file source works with. */
export interface SourceContext {
  root: string;
  /** The project's files that this source wants, sorted. */
  files: readonly string[];
  settings: SourceSettings;
  now: Date;
}

/**
 * A source of facts other than code. Its harvest depends on its context and its files' text alone,
 * so it is cached while those stay the same. `collect` loads its parsers lazily.
 */
export interface FileSource {
  name: string;
  /** Lower-case file endings with their dot. */
  extensions: readonly string[];
  collect(context: SourceContext): Promise<Harvest>;
}
