/** The project that a run works on, and confined access to its files. */

import { join } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { lstatIfPresent, realPath } from "../../lib/files/paths.ts";
import { readTextIfPresent } from "../../lib/files/text.ts";
import { assertConfined, type Content, writeAtomic } from "../../lib/files/write.ts";
import type { FileIndex } from "../../lib/index/file_index.ts";
import { type Config, loadConfig } from "./config/config.ts";
import { GRAPH_FILE, IGNORE_FILE } from "./layout.ts";
import type { PipelineOptions } from "./options.ts";

/** It ignores itself too, so that a run leaves nothing but the graph for git to see. */
const IGNORE_RULES = "*\n!graph.jsonl\n";

/** What stays the same throughout a run. */
export interface Project {
  /** Absolute, with links resolved. */
  root: string;
  config: Config;
  writable: boolean;
  /** Why the knowledge folder stopped being `writable` during the run. */
  writeFailure?: string;
  now: Date;
  services: Pick<PipelineOptions, "connectors" | "fetch">;
  onProgress?: (status: string) => void;
  /** Keeps each source's index, by name, for a run that will read a second state of the project. */
  indexes?: Map<string, FileIndex>;
}

/** @throws {InputError} If the folder is missing or its configuration is invalid. */
export async function openProject(folder: string, options: PipelineOptions): Promise<Project> {
  const root = realPath(folder);
  if (!lstatIfPresent(root)?.isDirectory) {
    throw new InputError(`Cannot use "${folder}" as the project: no such folder`);
  }
  const { write = true, now = new Date(), onProgress } = options;
  const config = await loadConfig(root, options.config);
  const services = { connectors: options.connectors, fetch: options.fetch };
  return { root, config, writable: write, now, services, onProgress };
}

/** Reads a file of the project, which no symbolic link may lead to. */
export function readProjectFile(
  { root }: Pick<Project, "root">,
  { path, maxBytes }: { path: string; maxBytes: number },
): string | undefined {
  assertConfined(root, join(root, path));
  return readTextIfPresent(join(root, path), { maxBytes, label: path });
}

/** Must precede anything else that is put into the knowledge folder. */
export function hideFromGit({ root }: Pick<Project, "root">): void {
  if (lstatIfPresent(join(root, IGNORE_FILE))) return;
  writeAtomic(join(root, IGNORE_FILE), IGNORE_RULES, { within: root, flush: false });
}

interface KnowledgeFile {
  path: string;
  content: Content;
}

/** Replaces a file in the knowledge folder. Only the graph is worth waiting for the disk. */
export function writeKnowledgeFile(
  { root }: Project,
  { path, content }: KnowledgeFile,
): void {
  hideFromGit({ root });
  writeAtomic(join(root, path), content, { within: root, flush: path === GRAPH_FILE });
}

/** The same for a file that can be made again. A read-only or full disk must cost no verdict. */
export function writeDerivedFile(project: Project, file: KnowledgeFile): void {
  if (!project.writable) return;
  try {
    writeKnowledgeFile(project, file);
  } catch (error) {
    // Without a cause it is a refusal of ours, such as of a planted link.
    if (!(error instanceof InputError) || !error.cause) throw error;
    project.writable = false;
    project.writeFailure = `${error.message}. Nothing was cached; --no-write does not try`;
  }
}
