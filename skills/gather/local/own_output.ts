/** Telling what gather wrote from what people wrote, also where both share a folder. */

import { posix } from "node:path";
import { projectPath } from "../../../lib/files/paths.ts";
import type { WalkedFile } from "../../../lib/files/walk.ts";
import { sourceLineOf } from "../../../lib/markdown/source_line.ts";
import { META_SUFFIX } from "../output/meta_format.ts";

/** The last line of a report, which tells a reader that it is whole. */
export const CLOSING_MARKER = "<!-- AGENT_COMPLETE -->";

const DEFAULT_FOLDER = /(^|\/)(\.cwf\/projects|gather-output)\//;
const DEBUG_EVIDENCE = /(^|\/)debug\/(\d{8}T\d{6}Z-|\.profile-)[^/]*\//;
const REPORT_NAME = /(^|\/)\.?local-[^/]*\.md(\.tmp)?$/;
const OWN_META = /^(retrieved_at_utc|query_slug):/m;

interface Options {
  root: string;
  outputDir?: string;
  read: (file: WalkedFile) => string | undefined;
}

/** Whether `text` is a whole report. */
export function isReport(text: string): boolean {
  return text.trimEnd().endsWith(CLOSING_MARKER);
}

/** A test for gather's output, whichever folder an earlier run was told to use. */
export function ownOutputTest(
  files: readonly WalkedFile[],
  { root, outputDir, read }: Options,
): (file: WalkedFile) => boolean {
  const stems = new Set(
    files.filter((file) => file.path.endsWith(META_SUFFIX) && OWN_META.test(read(file) ?? ""))
      .map(({ path }) => path.slice(0, -META_SUFFIX.length)),
  );
  const attachmentFolders = [...new Set([...stems].map((stem) => posix.dirname(stem)))]
    .map((folder) => posix.join(folder, "attachments/"));
  const current = outputDir && (projectPath(root, outputDir) || ".");
  return (file) => {
    const { path } = file;
    if (DEFAULT_FOLDER.test(path) || DEBUG_EVIDENCE.test(path)) return true;
    if (stems.has(path.replace(/(\.meta)?\.\w+$/, ""))) return true;
    if (attachmentFolders.some((folder) => path.startsWith(folder))) return true;
    if (REPORT_NAME.test(path) && isReport(read(file) ?? "")) return true;
    return path.endsWith(".md") && posix.dirname(path) === current &&
      sourceLineOf(read(file) ?? "") !== undefined;
  };
}
