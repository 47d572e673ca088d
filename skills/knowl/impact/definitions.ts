/** Following an imported name, through re-exports, to where it is declared. */

import { languageOf } from "../../../lib/languages/table.ts";
import type { ImportUse } from "../../../lib/syntax/outline/types.ts";
import type { Store } from "../store.ts";
import { codeRead } from "./code_read.ts";
import { ImportCache } from "./import_cache.ts";
import type { Span } from "./lines.ts";
import type { RestOn } from "./memo.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { EXPORT_PREFIX, type Version, versionOf } from "./version.ts";

/** Methods that run without being named. */
const IMPLICIT_METHOD = /^(constructor|new|toString|toJSON|__\w+__)$/;

/** A symbol, or an export on the way to one. */
export interface Definition {
  path: string;
  snapshot: Snapshot;
  name: string;
}

/** Everything that the lines `seen` of one version of a file use. */
export async function definitionsUsed(
  store: Store,
  { path, snapshot, seen, restOn }: {
    path: string;
    snapshot: Snapshot;
    seen: Span[];
    restOn: RestOn;
  },
): Promise<Definition[]> {
  const version = await versionOf(store, path, snapshot);
  const { imported, unread, words } = codeRead(version, seen);
  const definitions = new Definitions(store, new ImportCache(store, restOn), words);
  const found = unread.map((name) => ({ path, snapshot, name }));
  for (const use of imported) found.push(...await definitions.of(version, use));
  return found;
}

class Definitions {
  readonly #snapshots = new Map<string, Snapshot | undefined>();
  readonly #versions = new Map<string, Version>();

  /** `words` are those of the code whose uses are followed. */
  constructor(
    readonly store: Store,
    readonly imports: ImportCache,
    readonly words: ReadonlySet<string>,
  ) {}

  /** What `use` rests on. Nothing if it leads out of the project. */
  async of(from: Version, use: ImportUse, visited = new Set<string>()): Promise<Definition[]> {
    const found: Definition[] = [];
    const paths = await this.imports.filesFor(from, use.specifier, use.name);
    for (const path of paths) {
      if (!this.#snapshots.has(path)) {
        this.imports.restOn(path);
        this.#snapshots.set(path, takeSnapshot(this.store.root, path));
      }
      const snapshot = this.#snapshots.get(path);
      const visit = `${path}#${use.name}`;
      if (!snapshot || visited.has(visit)) continue;
      // Of a package's many files, only those that hold the name are worth parsing.
      if (paths.length > 1 && use.name !== "*" && !snapshot.text?.includes(use.name)) continue;
      visited.add(visit);
      const version = this.#versions.get(path) ?? await versionOf(this.store, path, snapshot);
      this.#versions.set(path, version);
      found.push(...await this.#within(version, use, visited));
    }
    return found;
  }

  async #within(version: Version, use: ImportUse, visited: Set<string>): Promise<Definition[]> {
    const { path, snapshot, outline } = version;
    if (!outline) return [];
    const { name, member } = use;
    const here = (names: string[]): Definition[] => names.map((name) => ({ path, snapshot, name }));
    const onward = (specifier: string, imported: string): Promise<Definition[]> => {
      const next = imported === "*" ? { name: member ?? "*" } : { name: imported, member };
      return this.of(version, { specifier, ...next }, visited);
    };
    const link = outline.exports.find((each) => each.name === name && name !== "*");
    const exported = here(link ? [EXPORT_PREFIX + name] : []);
    if (link?.specifier) return [...exported, ...await onward(link.specifier, link.local)];
    const declared = this.#declared(version, link?.local ?? name, member);
    if (link || declared.length > 0) return [...exported, ...here(declared)];
    // Python and Rust hand on whatever a module imports.
    const isJavaScript = languageOf(path)?.name === "javascript";
    for (const { specifier, names, wildcard, reexport } of outline.imports) {
      if (isJavaScript && !reexport) continue;
      const imported = wildcard ? name : names.find(({ local }) => local === name)?.imported;
      const found = imported === undefined ? [] : await onward(specifier, imported);
      if (found.length > 0) return [...here([`${EXPORT_PREFIX}*:${specifier}`]), ...found];
    }
    // The name stands for the module itself: `import pay`, or `require("./pay")` used as a value.
    if (name === "*" || name === "default" || isModuleNamed(path, name)) {
      const inner = member ?? (name === "*" ? "default" : undefined);
      const found = inner
        ? await this.#within(version, { ...use, name: inner, member: undefined }, visited)
        : [];
      if (found.length > 0 || name !== "*") return found;
      const named = [...version.symbols.values()]
        .filter((symbol) => symbol.exported && this.words.has(symbol.name));
      return here(named.map((symbol) => symbol.name));
    }
    return [];
  }

  /** A symbol with those of its members that the code names, and the members that those use. */
  #declared({ symbols }: Version, name: string, member: string | undefined): string[] {
    const isOnlyMember = symbols.has(`${name}.${member}`);
    const members = new Set(isOnlyMember ? [`${name}.${member}`] : []);
    for (const each of isOnlyMember ? [] : symbols.keys()) {
      if (!each.startsWith(`${name}.`)) continue;
      const own = each.slice(name.length + 1);
      if (this.words.has(own) || IMPLICIT_METHOD.test(own)) members.add(each);
    }
    for (const each of members) {
      for (const next of symbols.get(each)!.references) {
        if (next.startsWith(`${name}.`) && symbols.has(next)) members.add(next);
      }
    }
    return [...symbols.has(name) && !isOnlyMember ? [name] : [], ...members];
  }
}

function isModuleNamed(path: string, name: string): boolean {
  const module = `/${path}`.replace(/(\/(__init__|mod))?\.\w+$/, "");
  return module.endsWith(`/${name}`);
}
