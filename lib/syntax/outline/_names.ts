import type { Declaration, Dialect } from "../dialects/dialect.ts";
import type { Mention } from "./_mentions.ts";
import type { Import, ImportUse } from "./types.ts";

/** What a mention refers to. */
export interface Meaning {
  /** The qualified name of a declaration in this file. */
  target?: string;
  /** How many of the mention's words it took to name the target. */
  length: number;
  uses: readonly ImportUse[];
}

/** Longer chains are calls on values, not names. */
const MAX_WORDS = 6;

/** Looks mentions up among a file's declarations and imports. */
export class Names {
  readonly byName: ReadonlyMap<string, Declaration[]>;
  readonly #imported = new Map<string, ImportUse>();

  constructor(
    declarations: readonly Declaration[],
    readonly imports: readonly Import[],
    readonly dialect: Dialect,
  ) {
    this.byName = Map.groupBy(declarations, ({ path }) => path.join("."));
    for (const { specifier, names } of imports) {
      for (const { imported, local } of names) {
        this.#imported.set(local, { specifier, name: imported });
      }
    }
  }

  /** The meaning of `mention`, whose innermost declaration is `within`. */
  lookUp(mention: Mention, within: Declaration): Meaning {
    const words = mention.slice(0, MAX_WORDS).map((word) => word.text);
    const own = this.#onSelf(words, within) ?? this.#inScope(words, within, mention[0].start);
    return own ?? { length: 1, uses: this.#uses(words) };
  }

  #onSelf(words: string[], { path }: Declaration): Meaning | undefined {
    if (!this.dialect.scoping.selves.has(words[0])) return undefined;
    return this.#memberOf(path.slice(0, -1).join("."), words, 1) ?? { length: 1, uses: [] };
  }

  #inScope(words: string[], within: Declaration, offset: number): Meaning | undefined {
    const { path, seesMembersUntil = 0 } = within;
    // Rust's `super::A` and `crate::A` are found by looking outwards like a bare `A`.
    const skip = words.length > 1 && (words[0] === "super" || words[0] === "crate") ? 1 : 0;
    let itself: Meaning | undefined;
    for (let depth = path.length - 1; depth >= 0; depth--) {
      const owner = path.slice(0, depth).join(".");
      if (depth > 0 && offset >= seesMembersUntil && !this.#isNamespace(owner)) continue;
      const found = this.#memberOf(owner, words, skip);
      if (!found) continue;
      // In a class's `LIMIT = LIMIT`, the second is the file's.
      if (!within.isValue || found.target !== path.join(".")) return found;
      itself = found;
    }
    return itself;
  }

  /** The longest declared name that the words spell in `owner` or in what it inherits from. */
  #memberOf(owner: string, words: string[], skip: number): Meaning | undefined {
    const owners = new Set([owner]);
    for (const candidate of owners) {
      for (let length = words.length; length > skip; length--) {
        const name = words.slice(skip, length).join(".");
        const target = candidate === "" ? name : `${candidate}.${name}`;
        if (this.byName.has(target)) return { target, length, uses: [] };
      }
      for (const { bases = [], path } of this.byName.get(candidate) ?? []) {
        for (const base of bases) owners.add(base).add([...path.slice(0, -1), base].join("."));
      }
    }
    return undefined;
  }

  #isNamespace(name: string): boolean {
    return this.byName.get(name)?.some(({ kind }) => kind === "namespace") ?? false;
  }

  #uses(words: string[]): ImportUse[] {
    // Python's `import a.b` binds a dotted name.
    for (let length = words.length; length > 0; length--) {
      const use = this.#imported.get(words.slice(0, length).join("."));
      if (!use) continue;
      const [name = "*", member] = [...use.name === "*" ? [] : [use.name], ...words.slice(length)];
      return [{ specifier: use.specifier, name, ...member === undefined ? {} : { member } }];
    }
    const sources = this.dialect.implicitSources?.(words[0], this.imports) ?? [];
    return sources.map((specifier) => ({ specifier, name: words[0] }));
  }
}
