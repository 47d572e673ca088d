/** The files of one description, and the references between them. */

import { posix } from "node:path";
import { isMapping } from "../../../../../lib/mapping.ts";
import type { FileTree } from "../../../../../lib/source/file_tree.ts";
import { parseYamlStream } from "../../../../../lib/yaml.ts";
import { type Data, parseJsonData } from "../data.ts";
import { type FileLine, FormatError, parseFile } from "../format.ts";

const MAX_HOPS = 50;

export type ParsedFiles = Map<string, Data | undefined>;

/** A value somewhere in a description. */
export class Cursor {
  private constructor(
    private readonly files: { tree: FileTree; parsed: ParsedFiles; byText: ParsedFiles },
    readonly path: string,
    readonly keys: readonly (string | number)[],
    readonly value: unknown,
  ) {}

  /** The whole of the file at `path`. `byText` spares parsing a part that another version shares. */
  static open(path: string, { tree, byText }: { tree: FileTree; byText: ParsedFiles }): Cursor {
    return new Cursor({ tree, byText, parsed: new Map() }, path, [], undefined).#file(path);
  }

  #file(path: string): Cursor {
    const { tree, parsed, byText } = this.files;
    if (!parsed.has(path)) {
      const parse = /\.json$/i.test(path) ? parseJsonData : parseYamlStream;
      parseFile({ tree, path }, (text) => {
        const key = `${path}\0${text}`;
        if (!byText.has(key)) byText.set(key, parse(text, path)[0]);
        parsed.set(path, byText.get(key));
      });
    }
    return new Cursor(this.files, path, [], parsed.get(path)?.value);
  }

  at(key: string | number): Cursor {
    const holder = Object(this.value ?? {});
    const value: unknown = Object.hasOwn(holder, key) ? holder[key] : undefined;
    return new Cursor(this.files, this.path, [...this.keys, key], value);
  }

  /** The entries of a mapping or a list. */
  children(): Cursor[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return isMapping(this.value) ? Object.keys(this.value).map((key) => this.at(key)) : [];
  }

  get key(): string {
    return String(this.keys.at(-1) ?? posix.parse(this.path).name);
  }

  /** Its line is looked up only if it is asked for, as few are. */
  placed<Rest extends object>(rest: Rest): Rest & FileLine {
    const { path, keys, files } = this;
    const get = (): number => files.parsed.get(path)?.lineOf(keys) ?? 1;
    return Object.defineProperty({ ...rest, path, line: 0 }, "line", { get });
  }

  /** What its `$ref` points at. Nothing if it has none, or one to the web, which is not fetched. */
  target(): Cursor | undefined {
    const reference = this.at("$ref").value;
    if (typeof reference !== "string" || /^(\w+:|\/)/.test(reference)) return undefined;
    const [file, pointer = ""] = reference.split("#").map(decodeURIComponent);
    const path = file ? posix.join(posix.dirname(this.path), file) : this.path;
    if (path.startsWith("../")) return undefined;
    const found = !this.files.parsed.has(path) && this.files.tree.read(path) === undefined
      ? undefined
      : pointer.split("/").slice(1).map((it) => it.replaceAll("~1", "/").replaceAll("~0", "~"))
        .reduce((it, key) => it.at(Array.isArray(it.value) ? Number(key) : key), this.#file(path));
    if (found?.value !== undefined) return found;
    // Tools fill in the schemas of one file from elsewhere, but a missing file is a mistake.
    if (!file) return undefined;
    throw new FormatError(this.placed({}), `its reference "${reference}" leads nowhere`);
  }

  /** The end of its chain of references. */
  followed(hops = 0): Cursor {
    return (hops < MAX_HOPS ? this.target()?.followed(hops + 1) : undefined) ?? this;
  }
}
