/** The text files of a project, each read once. */

import { dirname, join, resolve } from "node:path";
import { messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { isWithin } from "../../../lib/files/paths.ts";
import { decodeText, MIB } from "../../../lib/files/text.ts";
import { contentSkip, type WalkedFile, walkProject } from "../../../lib/files/walk.ts";
import { ownOutputTest } from "./own_output.ts";

const MAX_FILE_BYTES = 8 * MIB;
/** Past this, files are read again when needed. A string may take two bytes a character. */
const MAX_KEPT_CHARACTERS = 96 * MIB;
/** In a larger project, reading the files has used up the time that a parser needs to start. */
const MAX_FILES_FOR_PARSER = 1500;
const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|ico|bmp|pdf|zip|t?gz|bz2|xz|zst|7z|jar|woff2?|[ot]tf|eot|mp[34]|mov|webm|ogg|wav|wasm|so|dylib|dll|exe|class|pyc|sqlite3?|docx|xlsx|pptx)$/i;

/** A file or folder that may hold text and was not searched. */
export interface Unsearched {
  /** Relative to the project, with `/`. */
  path: string;
  /** Why, as a phrase. */
  reason: string;
}

/** What is searched: no ignored, installed or built file, and nothing that gather wrote. */
export class Corpus {
  /** Sorted by path. */
  readonly files: WalkedFile[] = [];
  readonly unsearched: Unsearched[];
  readonly #kept = new Map<string, string>();
  #keptCharacters = 0;
  #paths: Set<string> | undefined;

  constructor(readonly root: string, outputDir?: string) {
    const { files, skipped } = walkProject(root, { include: (path) => !BINARY_NAME.test(path) });
    this.unsearched = skipped
      .filter(({ kind, path }) =>
        kind === "unreadable" || (kind === "link" && leadsOut(root, path))
      )
      .map(({ path, reason }) => ({ path, reason }));
    const isOwnOutput = ownOutputTest(files, { root, outputDir, read: (it) => this.#load(it) });
    for (const file of files) {
      if (isOwnOutput(file)) continue;
      if (this.#load(file) !== undefined) this.files.push(file);
    }
  }

  get hasTimeToParse(): boolean {
    return this.files.length <= MAX_FILES_FOR_PARSER;
  }

  /** Any path's text. Looking on disk for a manifest in every folder would cost more than the search. */
  readonly read = (path: string): string | undefined =>
    (this.#paths ??= new Set(this.files.map((it) => it.path))).has(path)
      ? this.text(path)
      : undefined;

  /** The text of one of {@link files}, with `\n` line ends; empty if it has gone since. */
  text(path: string): string {
    return this.#kept.get(path) ?? this.#read(path) ?? "";
  }

  #load({ path, size }: WalkedFile): string | undefined {
    if (size > MAX_FILE_BYTES) return this.#skip(path, `larger than ${MAX_FILE_BYTES / MIB} MiB`);
    const text = this.#kept.get(path) ?? this.#read(path);
    if (text !== undefined && this.#keptCharacters < MAX_KEPT_CHARACTERS) {
      this.#kept.set(path, text);
      this.#keptCharacters += text.length;
    }
    return text;
  }

  #read(path: string): string | undefined {
    const location = `${this.root}/${path}`;
    try {
      // Nearly every file is plain UTF-8, which the runtime decodes far faster than we can.
      const plain = Deno.readTextFileSync(location);
      if (!["\0", "\r", "\ufffd", "\ufeff"].some((sign) => plain.includes(sign))) return plain;
      const text = decodeText(Deno.readFileSync(location));
      return contentSkip(path, text)?.kind === "binary" ? undefined : text;
    } catch (error) {
      rethrowIfDenied(error);
      return this.#skip(path, messageOf(error));
    }
  }

  #skip(path: string, reason: string): undefined {
    if (!this.unsearched.some((it) => it.path === path)) this.unsearched.push({ path, reason });
    return undefined;
  }
}

/** What a link within the project points to is searched under its own name. */
function leadsOut(root: string, link: string): boolean {
  const location = join(root, link);
  return !isWithin(root, resolve(dirname(location), Deno.readLinkSync(location)));
}
