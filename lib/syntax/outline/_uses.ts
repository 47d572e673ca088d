import type { Dialect } from "../../languages/dialect.ts";
import type { Mention } from "./_mentions.ts";
import type { Import, ImportUse } from "./types.ts";

/** For a mention that takes nothing from another file. */
export const NO_USES: readonly ImportUse[] = [];

/** Finds what mentions take from other files. Equal uses are one object. */
export class Uses {
  readonly #imported = new Map<string, ImportUse>();
  readonly #known = new Map<string, ImportUse>();
  /** Python's `import a.b` binds a dotted name. */
  #hasDottedNames = false;

  constructor(readonly imports: readonly Import[], readonly dialect: Dialect) {
    for (const { specifier, names } of imports) {
      for (const { imported, local } of names) {
        this.#imported.set(local, { specifier, name: imported });
        this.#hasDottedNames ||= local.includes(".");
      }
    }
  }

  /** The uses of a mention that names nothing in its own file. */
  of(mention: Mention): readonly ImportUse[] {
    const { implicitSources, useByPath } = this.dialect;
    const name = mention[0].text;
    if (!implicitSources && !this.#imported.has(name)) return NO_USES;
    const words = mention.map((word) => word.text);
    const use = this.#throughImport(words) ?? useByPath?.(words);
    if (use) return [this.#shared(use)];
    const sources = implicitSources?.(name, this.imports) ?? [];
    return sources.map((specifier) => this.#shared({ specifier, name }));
  }

  #throughImport(words: string[]): ImportUse | undefined {
    for (let length = this.#hasDottedNames ? words.length : 1; length > 0; length--) {
      const origin = this.#imported.get(length === 1 ? words[0] : words.slice(0, length).join("."));
      if (!origin) continue;
      const { specifier } = origin;
      const isModule = origin.name === "*";
      const name = isModule ? words.at(length) ?? "*" : origin.name;
      const member = words.at(isModule ? length + 1 : length);
      return member === undefined ? { specifier, name } : { specifier, name, member };
    }
    return undefined;
  }

  #shared(use: ImportUse): ImportUse {
    const key = `${use.specifier} ${use.name} ${use.member ?? ""}`;
    const known = this.#known.get(key);
    if (!known) this.#known.set(key, use);
    return known ?? use;
  }
}
