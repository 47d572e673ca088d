/** Finding narrow evidence in a file's text. */

import { sha256 } from "../../../../lib/hash.ts";
import { languageOf } from "../../../../lib/languages/table.ts";
import { isStackOverflow, SourceRefused } from "../../../../lib/syntax/limits.ts";
import { partFormatOf, rangeName, rangeOf } from "../locator.ts";
import { Lines, type Range, type RangeAnchor } from "./lines.ts";
import type { Part, PartFormat, Source } from "./part.ts";

const SCHEME = "n1";
const MAX_CHARACTERS = 2 * 1024 * 1024;
/** A range is looked for at each line of its file. */
const MAX_LINES = 20_000;
const FORMATS = {
  members: () => import("./members.ts"),
  sections: () => import("./sections.ts"),
  keys: () => import("./keys.ts"),
  toml: () => import("./toml.ts"),
  models: () => import("./models.ts"),
};

/** A part as it is now. A range that has moved has a new name. */
export interface FoundPart extends Range, RangeAnchor {
  name: string;
  fingerprint: string;
}

/** The parts of one text, which is read once however many are looked for. */
export class Parts {
  #lines: Promise<Lines> | undefined;
  #named: Promise<{ format?: PartFormat; parts?: Part[] }> | undefined;

  constructor(readonly source: Source) {}

  /** The part called `name`, why the file cannot be read, or nothing if there is no such part. */
  async find(
    name: string,
    anchor: RangeAnchor = {},
  ): Promise<FoundPart | { problem: string } | undefined> {
    if (this.source.text.length > MAX_CHARACTERS) {
      return { problem: "is larger than the limit of 2 MiB for a part of a file" };
    }
    try {
      const range = rangeOf(name);
      if (range && this.source.text.split("\n", MAX_LINES + 1).length > MAX_LINES) {
        return { problem: `is longer than the limit of ${MAX_LINES} lines for a range` };
      }
      return await (range ? this.#range(range, anchor) : this.#part(name));
    } catch (error) {
      const refusal = isStackOverflow(error) ? SourceRefused.tooDeep() : error;
      if (refusal instanceof SourceRefused) {
        return { problem: `cannot be parsed: ${refusal.message}` };
      }
      throw error;
    }
  }

  /** Every named part, and what one is called. */
  async list(): Promise<{ noun: string; parts: Part[] }> {
    const { format, parts = [] } = await this.#read();
    return { noun: format?.noun ?? "part", parts };
  }

  async #range(was: Range, stored: RangeAnchor): Promise<FoundPart | undefined> {
    const lines = await (this.#lines ??= Lines.of(this.source));
    const range = lines.find(was, stored);
    const anchor = range && lines.anchor(range);
    return anchor && { ...range, ...anchor, name: rangeName(range) };
  }

  async #part(name: string): Promise<FoundPart | { problem: string } | undefined> {
    const { format, parts } = await this.#read();
    if (!format) return { problem: "is not in a language that lorekit parses" };
    if (!parts) return { problem: "has a syntax error" };
    const spell = format.spelling ?? String;
    const meant = parts.find((part) => part.name === name) ??
      parts.find((part) => spell(part.name) === spell(name));
    const pieces = parts.filter((part) => part.name === meant?.name);
    return meant && {
      name: meant.name,
      line: meant.line,
      endLine: pieces.at(-1)!.endLine,
      fingerprint: `${SCHEME}:${sha256(pieces.map((part) => part.essence()).join("\0"), 16)}`,
    };
  }

  #read(): Promise<{ format?: PartFormat; parts?: Part[] }> {
    return this.#named ??= (async () => {
      const { path } = this.source;
      const kind = languageOf(path) ? "members" : partFormatOf(path);
      const format = kind && (await FORMATS[kind]()).format;
      return { format, parts: await format?.partsOf(this.source) };
    })();
  }
}
