import type { Dialect } from "../../languages/dialect.ts";
import type { Mention } from "./_mentions.ts";
import { type Link, qualified, type Site } from "./_site.ts";
import { NO_USES, Uses } from "./_uses.ts";
import type { Import } from "./types.ts";

const OWN_CLASS = new Set(["constructor", "__class__"]);

/** Looks mentions up among a file's declarations and imports. */
export class Names {
  readonly byName = new Map<string, Site[]>();
  /** Every word of every declared name. Most mentions start with none of them. */
  readonly #declaredWords = new Set<string>();
  readonly #uses: Uses;

  constructor(
    sites: readonly Site[],
    imports: readonly Import[],
    readonly dialect: Dialect,
  ) {
    for (const site of sites) {
      const namesakes = this.byName.get(site.name);
      if (namesakes) namesakes.push(site);
      else this.byName.set(site.name, [site]);
      for (const part of site.path) {
        this.#declaredWords.add(part.includes(".") ? part.split(".")[0] : part);
      }
    }
    this.#uses = new Uses(imports, dialect);
  }

  /** What `words` refer to, in a mention whose innermost declaration is `within`. */
  lookUp(words: Mention, within: Site): Link {
    if (this.dialect.scoping.selves.has(words[0].text)) {
      return this.#onSelf(words, within) ?? { words, target: undefined, length: 1, uses: NO_USES };
    }
    return this.#inScope(words, within) ??
      { words, target: undefined, length: 1, uses: this.#uses.of(words) };
  }

  #onSelf(words: Mention, { owner }: Site): Link | undefined {
    // The `this` of a plain function is not the file, as Rust's `self::` is.
    if (owner === "" && words[0].type === "this") return undefined;
    const viaClass = words.length > 2 && OWN_CLASS.has(words[1].text);
    return this.#memberOf(owner, words, viaClass ? 2 : 1);
  }

  #inScope(words: Mention, within: Site): Link | undefined {
    const { type, start } = words[0];
    // Rust's `super::A` and `crate::A` are found by looking outwards like a bare `A`.
    const skip = words.length > 1 && (type === "super" || type === "crate") ? 1 : 0;
    if (!this.#declaredWords.has(words[skip].text)) return undefined;
    let itself: Link | undefined;
    for (let depth = within.path.length - 1; depth >= 0; depth--) {
      const owner = depth === 0 ? "" : within.path.slice(0, depth).join(".");
      if (depth > 0 && start >= within.seesMembersUntil && !this.#isNamespace(owner)) continue;
      const found = this.#memberOf(owner, words, skip);
      if (!found) continue;
      // In a class's `LIMIT = LIMIT`, the second is the file's.
      if (!within.isValue || found.target !== within.name) return found;
      itself = found;
    }
    return itself;
  }

  /** The longest declared name that the words spell in `owner` or in what it inherits from. */
  #memberOf(owner: string, words: Mention, skip: number, seen?: Set<string>): Link | undefined {
    if (words.length === skip || !this.#declaredWords.has(words[skip].text)) return undefined;
    let found: Link | undefined;
    let target = owner;
    for (let length = skip + 1; length <= words.length; length++) {
      target = qualified(target, words[length - 1].text);
      if (this.byName.has(target)) found = { words, target, length, uses: NO_USES };
    }
    return found ?? this.#inheritedBy(owner, words, skip, seen);
  }

  #inheritedBy(owner: string, words: Mention, skip: number, seen?: Set<string>): Link | undefined {
    for (const site of this.byName.get(owner) ?? []) {
      for (const base of site.bases ?? []) {
        const beside = qualified(site.owner, base);
        const name = this.byName.has(beside) ? beside : base;
        if (!this.byName.has(name) || seen?.has(name)) continue;
        const found = this.#memberOf(name, words, skip, (seen ??= new Set()).add(name));
        if (found) return found;
      }
    }
    return undefined;
  }

  #isNamespace(name: string): boolean {
    return this.byName.get(name)?.some(({ kind }) => kind === "namespace") ?? false;
  }
}
