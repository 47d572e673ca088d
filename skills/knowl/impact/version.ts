/** What a snapshot means. The parser loads only for code that the vault has no outline of. */

import { sha256 } from "../../../lib/hash.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import { ownerOf } from "../../../lib/model/nodes.ts";
import type { CodeSymbol, Outline } from "../../../lib/syntax/outline/types.ts";
import { tokensFingerprint } from "../code/content.ts";
import { keysLacking, outlineKey, parseText } from "../code/outline_cache.ts";
import { CodeView } from "../code/view.ts";
import type { Store } from "../store.ts";
import type { Span } from "./lines.ts";
import { linesOf, type Snapshot } from "./snapshot.ts";

/** The name of the file as a whole, and of whatever in it is no symbol. */
export const WHOLE_FILE = "";
export const EXPORT_PREFIX = "export:";
export const NOTHING = "nothing";

export class Version {
  readonly lines: string[];
  readonly symbols: ReadonlyMap<string, CodeSymbol>;
  /** The symbols that hold no other: a method, but not its class. */
  readonly leaves: CodeSymbol[];

  /** `fingerprint` is that of the whole file, if its format is read. */
  constructor(
    readonly path: string,
    readonly snapshot: Snapshot,
    readonly outline?: Outline,
    readonly fingerprint = outline?.fingerprint,
  ) {
    const symbols = outline?.symbols ?? [];
    this.lines = linesOf(snapshot);
    this.symbols = new Map(symbols.map((symbol) => [symbol.name, symbol]));
    const holders = new Set<CodeSymbol>();
    for (const { name, line } of symbols) {
      const owner = this.symbols.get(ownerOf(name));
      if (owner && owner.line <= line && line <= owner.endLine) holders.add(owner);
    }
    this.leaves = symbols.filter((symbol) => !holders.has(symbol));
  }

  /** A value that stays the same while a symbol, an export or the whole file means the same. */
  meaningOf(name: string): string {
    if (name === WHOLE_FILE) return this.fingerprint ?? this.#meaningOfText();
    if (!name.startsWith(EXPORT_PREFIX)) return this.symbols.get(name)?.fingerprint ?? NOTHING;
    // `export:*:./a.ts` is the wildcard that passes on that module.
    const link = this.outline?.exports.find((each) =>
      name === EXPORT_PREFIX + (each.name === "*" ? `*:${each.specifier}` : each.name)
    );
    return link ? `${link.local} ${link.specifier ?? ""}` : NOTHING;
  }

  /** For each line, whether it has text and belongs to no leaf: imports, statements, comments. */
  looseLines(): boolean[] {
    const loose = this.lines.map((line) => line !== "");
    for (const { line, endLine } of this.leaves) loose.fill(false, line - 1, endLine);
    return loose;
  }

  #meaningOfText(): string {
    const { text, hash } = this.snapshot;
    if (text === undefined) return hash;
    return sha256(this.lines.filter(Boolean).join("\n"), 16);
  }
}

export async function versionOf(store: Store, path: string, snapshot: Snapshot): Promise<Version> {
  if (snapshot.text === undefined) return new Version(path, snapshot);
  if (!languageOf(path)) {
    return new Version(path, snapshot, undefined, await tokensFingerprint(path, snapshot.text));
  }
  const { db } = store.vault;
  const key = outlineKey(path, snapshot.hash);
  if (keysLacking(db, [key]).size > 0) await parseText(db, path, snapshot.text);
  const outline = new CodeView(store).outlineByKey(key);
  return new Version(path, snapshot, "symbols" in outline ? outline : undefined);
}

export function spanOf({ line, endLine }: CodeSymbol): Span {
  return [line, endLine];
}
