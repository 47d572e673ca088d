import { messageOf, rethrowIfDenied } from "../../errors.ts";
import { contentSkip } from "../../files/_content_skip.ts";
import { decodeText } from "../../files/text.ts";
import type { FileTree } from "../../source/file_tree.ts";
import { loadGrammar } from "../grammars.ts";
import { languageOf } from "../../languages/table.ts";
import { isStackOverflow, MAX_SOURCE_BYTES, SourceRefused } from "../limits.ts";
import { sawErrors, withParsed } from "../parser.ts";
import type { Analyse, FileOutcome, Job, ReadFile, UnanalysedKind } from "./types.ts";

/** Reads one file on the thread that deals the work out, which alone has the tree. */
export function readFile(
  path: string,
  { root, tree }: { root: string; tree?: FileTree },
): ReadFile {
  if (!languageOf(path)) {
    return { path, ok: false, kind: "unsupported", reason: "not a known language" };
  }
  try {
    const text = tree ? tree.read(path) : readSource(`${root}/${path}`);
    if (text === undefined && !tree?.contentId(path)) throw new Error("no such file");
    if (text === undefined || text.length > MAX_SOURCE_BYTES) throw SourceRefused.tooLarge();
    return { path, text };
  } catch (error) {
    return failure(path, error, "unreadable");
  }
}

/** Checks and analyses one file. Throws only what would fail for every other file too. */
export async function analyseFile<Result, Context>(
  file: ReadFile,
  job: Job<Context> & { analyse: Analyse<Result, Context> },
): Promise<FileOutcome<Result>> {
  if (!("text" in file)) return file;
  const { path, text } = file;
  const skip = contentSkip(path, text);
  if (skip && (skip.kind === "binary" || !job.includeGenerated)) return { ...skip, ok: false };

  // Outside the `try`: a grammar that does not load is no fault of this file.
  await loadGrammar(path);
  try {
    return await withParsed({ path, text }, (file) => {
      const result = job.analyse(file, job.context);
      return { path, ok: true, result, hasErrors: sawErrors(file) };
    });
  } catch (error) {
    return failure(path, isStackOverflow(error) ? SourceRefused.tooDeep() : error, "failed");
  }
}

function readSource(location: string): string {
  const { size, isFile } = Deno.statSync(location);
  if (!isFile) throw new Error("not a regular file");
  if (size > MAX_SOURCE_BYTES) throw SourceRefused.tooLarge();
  return decodeText(Deno.readFileSync(location));
}

function failure(path: string, error: unknown, otherwise: UnanalysedKind): FileOutcome<never> {
  rethrowIfDenied(error);
  const kind = error instanceof SourceRefused ? error.kind : otherwise;
  return { path, ok: false, kind, reason: messageOf(error) };
}
