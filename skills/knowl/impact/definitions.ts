/** Following an imported name, through re-exports, to where it is declared. */

import { Binder, type Meaning, type Sources } from "../../../lib/model/binder.ts";
import type { Declaration, Module } from "../../../lib/model/form.ts";
import { dottedName, reference } from "../../../lib/model/nodes.ts";
import type { ImportUse, Outline } from "../../../lib/syntax/outline/types.ts";
import type { Store } from "../store.ts";
import { codeRead } from "./code_read.ts";
import { ImportCache } from "./import_cache.ts";
import type { Span } from "./lines.ts";
import type { RestOn } from "./memo.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { EXPORT_PREFIX, type Version, versionOf } from "./version.ts";

/** Methods that run without being named. */
const IMPLICIT_METHOD =
  /^(constructor|initialize|__construct|__invoke|new|toString|toJSON|__\w+__)$/;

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

/** The binder over outlines, which are read from the vault one by one as it asks for them. */
class Definitions {
  readonly #snapshots = new Map<string, Snapshot | undefined>();
  readonly #versions = new Map<string, Version>();
  readonly #modules = new Map<string, Module | undefined>();
  readonly #files = new Map<string, string[]>();
  /** Reads the first thing that the binder asked for in vain. */
  #pending: (() => Promise<void>) | undefined;

  /** `words` are those of the code whose uses are followed. */
  constructor(
    readonly store: Store,
    readonly imports: ImportCache,
    readonly words: ReadonlySet<string>,
  ) {}

  /** What `use` rests on. Nothing if it leads out of the project. */
  async of(from: Version, use: ImportUse): Promise<Definition[]> {
    this.#versions.set(from.path, from);
    for (;;) {
      const found = this.#follow(from.path, use);
      const pending = this.#pending;
      if (!pending) return found;
      this.#pending = undefined;
      await pending();
    }
  }

  #follow(importer: string, { specifier, name, member }: ImportUse): Definition[] {
    const found: Definition[] = [];
    const add = (path: string, names: string[]): void => {
      const { snapshot } = this.#versions.get(path)!;
      for (const name of names) found.push({ path, snapshot, name });
    };
    const isExported = (path: string, name: string): boolean =>
      this.#versions.get(path)!.outline!.exports.some((each) => each.name === name);
    const binder = new Binder(this.#sources());
    binder.onImport = (path, name, { specifier }) =>
      add(path, [EXPORT_PREFIX + (isExported(path, name) ? name : `*:${specifier}`)]);

    const reach = (owner: Meaning, name: string | undefined, member?: string): void => {
      if (Array.isArray(owner) || owner.kind !== "module") return;
      const meaning = binder.member(owner, name ?? "default");
      if (Array.isArray(meaning)) {
        const [{ path, declaration }] = meaning;
        if (isExported(path, declaration.name)) add(path, [EXPORT_PREFIX + declaration.name]);
        const own = dottedName(declaration.value) || declaration.name;
        add(path, this.#declared(this.#versions.get(path)!, own, member));
      } else if (meaning) reach(meaning, member);
      // A default import of a module that has no default export is the module itself.
      else if (name === "default" && member) reach(owner, member);
      else if (name === undefined) {
        // The module is used as a value, so whatever of it the code names may be used.
        for (const path of binder.sources.resolve(owner.importer, owner.specifier)) {
          if (!binder.sources.module(path)) continue;
          const { symbols } = this.#versions.get(path)!;
          const named = [...symbols.values()].filter((it) =>
            it.exported && this.words.has(it.name)
          );
          add(path, named.map((symbol) => symbol.name));
        }
      }
    };
    const module = { kind: "module", importer, specifier } as const;
    if (name === "*") reach(module, member);
    else reach(module, name, member);
    return found;
  }

  #sources(): Sources {
    return {
      // An outline's names leave namespaces out.
      rules: { namespaced: false },
      module: (path) => {
        if (!this.#modules.has(path)) this.#pending ??= () => this.#readModule(path);
        return this.#modules.get(path);
      },
      resolve: (from, specifier, name = "*") => {
        const key = JSON.stringify([from, specifier, name]);
        if (!this.#files.has(key)) {
          this.#pending ??= async () => {
            const paths = await this.imports.filesFor(this.#versions.get(from)!, specifier, name);
            // Of a package's many files, only those that hold the name are worth parsing.
            const mayHold = (path: string): boolean =>
              paths.length === 1 || name === "*" || !!this.#snapshotOf(path)?.text?.includes(name);
            this.#files.set(key, paths.filter(mayHold));
          };
        }
        return this.#files.get(key) ?? [];
      },
    };
  }

  #snapshotOf(path: string): Snapshot | undefined {
    if (!this.#snapshots.has(path)) {
      this.imports.restOn(path);
      this.#snapshots.set(path, takeSnapshot(this.store.root, path));
    }
    return this.#snapshots.get(path);
  }

  async #readModule(path: string): Promise<void> {
    const snapshot = this.#snapshotOf(path);
    const version = snapshot && await versionOf(this.store, path, snapshot);
    if (version) this.#versions.set(path, version);
    this.#modules.set(path, version?.outline && moduleOf(version.outline));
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

/** An outline's names as a module. An export under another name has the symbol as its value. */
function moduleOf({ symbols, imports, exports }: Outline): Module {
  const exported = new Set(exports.map(({ name }) => name));
  const declare = (name: string, local?: string): Declaration => ({
    kind: "declaration",
    declares: "value",
    name,
    value: local && reference([local]),
    modifiers: exported.has(name) ? ["exported"] : [],
  });
  const passedOn = exports.flatMap(({ name, local, specifier }) => {
    if (specifier === undefined || name === "*") return [];
    const names = [{ imported: local, local: name }];
    return { specifier, names, wildcard: false, reexport: true, line: 0 };
  });
  const isPassedOn = new Set(passedOn.map(({ names }) => names[0].local));
  const body = [
    ...exports.filter((it) => it.specifier === undefined).map((it) => declare(it.name, it.local)),
    ...symbols.filter(({ name }) => !isPassedOn.has(name)).map(({ name }) => declare(name)),
  ];
  return { imports: [...passedOn, ...imports], body, damaged: [] };
}
