/** Reading back where gathered files came from. */

import { basename, dirname, extname, join } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { lstatIfPresent, namesIn } from "../../../lib/files/paths.ts";
import { MIB, readText } from "../../../lib/files/text.ts";
import { sourceLineOf } from "../../../lib/markdown/source_line.ts";
import { isRedacted } from "../secrets.ts";
import { readMeta } from "./meta.ts";
import { META_SUFFIX } from "./meta_format.ts";

const MAX_MARKDOWN_BYTES = 128 * MIB;

/** Why a source whose address held a token cannot be fetched from its file. */
export const LACKS_CREDENTIAL =
  "the credential in its address is not saved; give the whole URL to fetch it again";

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
  isError?: true;
}

/** The sources of some files, and the files that were passed over. */
export interface Listing {
  sources: Stored[];
  skipped: Skipped[];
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
  return { folder, stem, url, format: meta.format || (file && extname(file).slice(1)), file };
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

/** What `read` gives, or nothing for a damaged file, which then only keeps its name taken. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The name that a file shares with its meta file. */
export function stemOf(name: string): string {
  return basename(name, name.endsWith(META_SUFFIX) ? META_SUFFIX : extname(name));
}

/** The sources of gathered files or meta files that the user named. */
export function storedAt(paths: string[]): Listing {
  return listEach(paths, (path) => {
    const [folder, stem, extension] = [dirname(path), stemOf(path), extname(path)];
    const byHeader = /^\.md$/i.test(extension)
      ? storedByHeader(folder, stem, extension)
      : undefined;
    const stored = byHeader ?? storedByMeta(folder, stem);
    if (stored) return stored;
    const lack = `it has no "> Source:" line and no ${META_SUFFIX} with a URL`;
    throw new InputError(lstatIfPresent(path) ? lack : "no such file");
  });
}

/** Everything in `folder` that a refresh fetches. */
export function storedIn(folder: string): Listing {
  const paths = new Set(namesIn(folder).map((name) => join(folder, name)));
  return listEach(paths, (path) => {
    const stem = stemOf(path);
    if (path.endsWith(META_SUFFIX)) {
      const stored = storedByMeta(folder, stem);
      if (stored && isRedacted(stored.url)) return LACKS_CREDENTIAL;
      return !stored || stored.file ? stored : "it has never been fetched; name it to try again";
    }
    if (!path.endsWith(".md") || paths.has(join(folder, stem + META_SUFFIX))) return undefined;
    // It may be somebody's notes that quote a source, which a refresh would overwrite.
    return storedByHeader(folder, stem) &&
      "it has a source but no meta file; name it to fetch it again";
  });
}

/** `read` gives a file's source, the reason to pass it over, or nothing if it is not ours. */
function listEach(
  paths: Iterable<string>,
  read: (path: string) => Stored | string | undefined,
): Listing {
  const listing: Listing = { sources: [], skipped: [] };
  for (const path of paths) {
    try {
      const found = read(path);
      if (typeof found === "string") listing.skipped.push({ path, reason: found });
      else if (found) listing.sources.push(found);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      listing.skipped.push({ path, reason: error.message, isError: true });
    }
  }
  return listing;
}
