/** Reading back where gathered files came from. */

import { basename, dirname, extname, join } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { MIB, readText } from "../../../lib/files/text.ts";
import { sourceLineOf } from "./header.ts";
import { META_SUFFIX, readMeta } from "./meta.ts";

const MAX_MARKDOWN_BYTES = 128 * MIB;

/** A source that a folder has on record. */
export interface Stored {
  folder: string;
  /** The name that the output and its meta file share. */
  stem: string;
  url: string;
  format?: string;
  /** The name of the last good copy; absent if every attempt has failed. */
  file?: string;
}

/** Something that a refresh passed over. */
export interface Skipped {
  /** The file. */
  path: string;
  /** Why it was passed over. */
  reason: string;
  /** Set if it could not be read, so that a source may have been missed. */
  isDamaged?: true;
}

/** The source in a meta file, if the file exists and is about a URL. */
export function storedByMeta(folder: string, stem: string): Stored | undefined {
  const meta = readMeta(folder, stem);
  if (!meta || meta.mode === "local") return undefined;
  const url = meta.source_url?.trim() ?? "";
  if (!URL.canParse(url)) {
    throw new InputError(`Cannot read "${stem}${META_SUFFIX}": source_url is not a URL`);
  }
  // Only the extension is taken, so that an edited meta file cannot aim a write at another file.
  const copy = meta.output_file || meta.kept_file;
  const file = copy ? stem + extname(copy) : undefined;
  return { folder, stem, url, format: meta.format, file };
}

/** The source on the `> Source:` line of `<stem>.md`. */
export function storedByHeader(
  folder: string,
  stem: string,
  extension = ".md",
): Stored | undefined {
  const file = stem + extension;
  const path = join(folder, file);
  if (!lstatIfPresent(path)?.isFile) return undefined;
  const url = sourceLineOf(readText(path, { maxBytes: MAX_MARKDOWN_BYTES }));
  return url ? { folder, stem, url, format: "md", file } : undefined;
}

/**
 * The source of a gathered file or of a meta file.
 *
 * @throws {InputError} If it has none.
 */
export function storedAt(path: string): Stored {
  const [folder, name] = [dirname(path), basename(path)];
  const extension = name.endsWith(META_SUFFIX) ? META_SUFFIX : extname(name);
  const stem = basename(name, extension);
  const stored =
    (/^\.md$/i.test(extension) ? storedByHeader(folder, stem, extension) : undefined) ??
      storedByMeta(folder, stem);
  if (stored) return stored;
  const reason = lstatIfPresent(path)
    ? `it has no "> Source:" line and no ${META_SUFFIX} with a URL`
    : "no such file";
  throw new InputError(`Cannot fetch "${path}" again: ${reason}`);
}

/** The names in a folder, sorted; none if it does not exist. */
export function namesIn(folder: string): string[] {
  if (!lstatIfPresent(folder)) return [];
  return [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
}

/** Everything in `folder` that a refresh fetches, and what it passes over. */
export function storedIn(folder: string): { sources: Stored[]; skipped: Skipped[] } {
  const names = new Set(namesIn(folder));
  const sources: Stored[] = [];
  const skipped: Skipped[] = [];
  for (const name of names) {
    const skip = (reason: string): number => skipped.push({ path: join(folder, name), reason });
    try {
      if (name.endsWith(META_SUFFIX)) {
        const stored = storedByMeta(folder, basename(name, META_SUFFIX));
        if (stored?.file) sources.push(stored);
        else if (stored) skip("it has never been fetched; name it to try again");
      } else if (name.endsWith(".md") && !names.has(basename(name, ".md") + META_SUFFIX)) {
        // It may be somebody's notes that quote a source, which a refresh would overwrite.
        const stored = storedByHeader(folder, basename(name, ".md"));
        if (stored) skip("it has a source but no meta file; name it to fetch it again");
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push({ path: join(folder, name), reason: error.message, isDamaged: true });
    }
  }
  return { sources, skipped };
}
