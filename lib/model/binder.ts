/**
 * Finds the declaration that a name means, across files. It reads nothing but its {@link Sources},
 * and only on demand, so whoever hands those in sees every lookup, failed ones too.
 * @module
 */
import type { Lookup, Resolve } from "../languages/language.ts";
import { lookupAt } from "../languages/table.ts";
import { memoize } from "../memoize.ts";
import { declarationsOf, type Found, namesOffering, type Place } from "./declarations.ts";
import type { Import, Module, ModuleReference, Name, Node } from "./form.ts";
import { bareType, dottedName, has, is, ownerOf, ownName, qualify } from "./nodes.ts";

export type { Found, Place };

/** A project, as the binder sees it. */
export interface Sources {
  module(path: string): Module | undefined;
  resolve: Resolve;
  /** Whether a file's `offeredNames` include any of these. It spares reading the file. */
  offers?(path: string, names: readonly string[]): boolean;
  /** Lets short-lived binders share a search, which goes through the sources that it is given. */
  shared?<Value>(key: string, search: (sources: Sources) => Value): Value;
  /** Replaces rules of every language, for modules whose names are not those of the code. */
  rules?: Partial<Lookup>;
}

/** Every declaration of one name, a module of the project, or a name `from` an outside package. */
export type Meaning = Found[] | ModuleReference | Name;

type Through = NonNullable<Lookup["passesImportsOn"]>;
/** A module all of whose names are in sight, and the import that says so. */
type Opened = [specifier: string, entry?: Import];

/** A type on the way from a subtype to its ancestors. What its bases mean depends on that way. */
interface Ancestor {
  bases?: Found[][];
  next: Map<Found, Ancestor>;
}

/** Aliases may go round in a circle. */
const MAX_ALIASES = 8;

/** The names of one project. It is cheap to make. */
export class Binder {
  /** Told of each base type that a search for a member passes through. */
  onBase: ((base: Found) => void) | undefined;
  /** Told of each import through which a name that its file does not declare was found. */
  onImport: ((path: string, name: string, entry: Import) => void) | undefined;
  readonly #foreign = new Map<string, Meaning | undefined>();
  readonly #inheriting = new Set<Found | string>();
  #ancestor: Ancestor = { next: new Map() };

  // Where names are global, each lookup goes through many namespaces, ancestors and files.
  readonly #declarationsIn = memoize((path) => {
    const module = this.sources.module(path);
    return module && declarationsOf(module, path);
  });
  readonly #namespacesFrom = memoize((from) =>
    memoize((name) => {
      const homes = this.sources.resolve(from, ownerOf(name), ownName(name));
      return this.#inFiles([from, ...homes], name);
    })
  );
  readonly #rulesAt = memoize((path): Partial<Lookup> => {
    const { rules } = this.sources;
    return rules ? { ...lookupAt(path), ...rules } : lookupAt(path);
  });

  constructor(readonly sources: Sources) {}

  /** The declarations with this qualified name in a file. */
  declared(path: string, name: string): Found[] | undefined {
    return this.#declarationsIn(path)?.get(name);
  }

  /** A qualified name of a file as its symbols spell it: without the namespace round it. */
  symbolName(path: string, name: string): string {
    for (let outer = lookupAt(path).namespaced ? name : ""; outer; outer = ownerOf(outer)) {
      const isNamespace = this.declared(path, outer)?.[0].declaration.declares === "namespace";
      if (isNamespace) return name.slice(outer.length + 1);
    }
    return name;
  }

  /** What a reference such as `a.b.c` means at a place. A function's locals are not looked at. */
  resolve(node: Node, place: Place): Meaning | undefined {
    if (is(node, "name")) return node.self ? this.selfAt(place) : this.lookUp(node.name, place);
    if (!is(node, "access")) return undefined;
    const owner = this.resolve(node.of, place);
    return (owner && this.member(owner, node.name)) ?? this.byFullName(node, place);
  }

  /** What a name means at a place. */
  lookUp(name: string, place: Place): Meaning | undefined {
    for (const meaning of this.meanings(name, place)) return meaning;
  }

  /** Everything that a name could mean at a place, from the innermost scope outwards. */
  *meanings(name: string, { path, scope }: Place): Generator<Meaning> {
    const { namespaced, seesMembers, declaresByAssigning, importsHide } = this.#rulesAt(path);
    const isImported = importsHide &&
      this.#importsOf(path, "all").some(({ names }) => names.some(({ local }) => local === name));
    for (let outer = scope; outer; outer = ownerOf(outer)) {
      const type = this.#typeAt(path, outer);
      if (isImported && !type) continue;
      const found = type && seesMembers
        ? this.member(type, name)
        : namespaced && !type
        ? this.#inNamespace(path, qualify(outer, name))
        : this.declared(path, qualify(outer, name))
          ?.filter((it) => !type || declaresByAssigning || has(it.declaration, "constant"));
      if (found && (!Array.isArray(found) || found.length > 0)) yield found;
    }
    const own = this.declared(path, name);
    if (own) yield own;
    const foreign = this.#fromOutside(path, name);
    if (foreign) yield foreign;
  }

  /** The type that encloses a place. */
  selfAt({ path, scope }: Place): Found[] | undefined {
    for (let outer = scope; outer; outer = ownerOf(outer)) {
      const type = this.#typeAt(path, outer);
      if (type) return type;
    }
  }

  /** What `owner.name` means: a member of a type, inherited or not, or a name in a module. */
  member(owner: Meaning, name: string): Meaning | undefined {
    if (!Array.isArray(owner)) {
      if (owner.kind === "module") return this.#inModule(owner, name);
      return owner.name === "*" ? { kind: "name", name, from: owner.from } : undefined;
    }
    const [first] = owner;
    const own = this.ownMember(first, name);
    // A type that many files reopen is one type, whichever of its parts was found.
    const type = this.#rulesAt(first.path).namespaced
      ? qualify(first.scope, first.declaration.name)
      : first;
    if (own || this.#inheriting.has(type)) return own;
    const subtype = this.#ancestor;
    const ancestor: Ancestor = subtype.next.get(first) ?? { next: new Map() };
    subtype.next.set(first, this.#ancestor = ancestor);
    this.#inheriting.add(type);
    try {
      // A listener must hear again of the types that finding the bases passes through.
      if (!ancestor.bases || this.onBase) {
        ancestor.bases = this.partsOf(first).flatMap((it) => this.basesOf(it)).filter(
          Array.isArray,
        );
      }
      for (const [base] of ancestor.bases) this.onBase?.(base);
      for (const base of ancestor.bases) {
        const inherited = this.member(base, name);
        if (inherited) return inherited;
      }
    } finally {
      this.#inheriting.delete(type);
      this.#ancestor = subtype;
    }
  }

  /** A member that is not inherited. It may be written in another file of the package or namespace. */
  ownMember(type: Found, member: string): Found[] | undefined {
    const { path, scope, declaration } = type;
    const name = qualify(qualify(scope, declaration.name), member);
    const { namespaced, importsPackages } = this.#rulesAt(path);
    const own = this.declared(path, name);
    if (own || !(namespaced || importsPackages)) return own;
    const others = namespaced
      ? this.partsOf(type).map((part) => part.path)
      : this.sources.resolve(path, ".");
    return this.#inFiles(others, name) ?? (namespaced ? this.#inNamespace(path, name) : undefined);
  }

  /** Every declaration of a type: more than one where types may be partial or reopened. */
  partsOf(type: Found): Found[] {
    const { path, scope, declaration } = type;
    if (!this.#rulesAt(path).namespaced) return [type];
    return this.#inNamespace(path, qualify(scope, declaration.name)) ?? [type];
  }

  /** What a type extends or implements, as far as that is known. */
  basesOf(type: Found): Meaning[] {
    const { path, scope, declaration } = type;
    if (!declaration.members) return [];
    return (declaration.bases ?? [])
      .map((base) => this.innerBase(type, base) ?? this.resolve(bareType(base), { path, scope }))
      .filter((meaning) => meaning !== undefined).map((meaning) => this.#unaliased(meaning));
  }

  /** A base that belongs to the type which mixes it in, as `Account::Billable` does to `Account`. */
  innerBase({ path, scope, declaration }: Found, base: Node): Found[] | undefined {
    if (!this.#rulesAt(path).mixesInMembers) return undefined;
    return this.#inNamespace(path, `${qualify(scope, declaration.name)}.${dottedName(base)}`);
  }

  /** What `A.B.C` means where `A.B` is a namespace, which no file need declare by itself. */
  byFullName(node: Node, { path, scope }: Place): Found[] | undefined {
    const written = this.#rulesAt(path).namespaced ? dottedName(node) : "";
    if (written === "") return undefined;
    const [start, ...rest] = written.split(".");
    const alias = this.#fromOutside(path, start);
    const candidates = [written];
    if (alias && !Array.isArray(alias)) {
      const words = alias.kind === "module" ? [alias.specifier] : [alias.from, alias.name];
      candidates.unshift([...words.filter((it) => it && it !== "*"), ...rest].join("."));
    }
    for (let outer = scope; outer; outer = ownerOf(outer)) candidates.push(`${outer}.${written}`);
    for (const candidate of candidates) {
      const found = this.#inNamespace(path, candidate);
      if (found) return found;
    }
  }

  /** What a name stands for that only passes another on, as `export default Base` does. */
  #unaliased(meaning: Meaning, steps = 0): Meaning {
    if (!Array.isArray(meaning) || steps > MAX_ALIASES) return meaning;
    const [alias] = meaning;
    const target = this.resolve(alias.declaration.value ?? null, alias);
    return target ? this.#unaliased(target, steps + 1) : meaning;
  }

  #typeAt(path: string, name: string): Found[] | undefined {
    const types = this.declared(path, name)?.filter(({ declaration: { declares } }) =>
      declares === "class" || declares === "interface" || declares === "enum"
    );
    return types?.length ? types : undefined;
  }

  #inFiles(paths: readonly string[], name: string): Found[] | undefined {
    const homes = paths.filter((path) => this.declared(path, name));
    if (homes.length === 0) return undefined;
    return [...new Set(homes)].flatMap((path) => this.declared(path, name) ?? []);
  }

  #inNamespace(from: string, name: string): Found[] | undefined {
    return this.#namespacesFrom(from)(name);
  }

  #inModule({ importer, specifier }: ModuleReference, name: string): Meaning | undefined {
    const rules = this.#rulesAt(importer);
    if (rules.namespaced) {
      const owner = specifier ? this.#inNamespace(importer, specifier) : undefined;
      return this.#inNamespace(importer, qualify(specifier, name)) ??
        (owner?.[0].declaration.declares === "namespace"
          ? undefined
          : owner && this.member(owner, name));
    }
    const sought = rules.resolvesWholeModules ? undefined : name;
    const files = this.sources.resolve(importer, specifier, sought);
    const inner = files.length > 0 ? rules.submodule?.(specifier, name, files) : undefined;
    // A name that is a module of its own is not looked for inside itself, but its parent may hide it.
    const homes = inner === undefined ? files : this.sources.resolve(importer, specifier);
    for (const path of homes) {
      if (this.sources.offers?.(path, namesOffering(name)) === false) continue;
      const through = path === importer ? undefined : rules.passesImportsOn;
      const found = this.declared(path, name) ?? (through && this.#passedOn(path, name, through));
      if (found) return found;
    }
    const home = files[0] ?? importer;
    for (const nested of rules.nestedNames?.(specifier, name, home) ?? []) {
      const found = this.declared(home, nested);
      if (found) return found;
    }
    const isModule = inner !== undefined && !homes.includes(home);
    return isModule ? { kind: "module", importer, specifier: inner } : undefined;
  }

  /** Many files ask the same index file for the same name, and it may pass on hundreds of files. */
  #passedOn(path: string, name: string, through: Through): Meaning | undefined {
    if (!this.sources.shared) return this.#fromOutside(path, name, through);
    const search = (sources: Sources): Meaning | undefined =>
      new Binder(sources).#fromOutside(path, name, through);
    return this.sources.shared(`${path}\0${name}`, search);
  }

  /** What a name means that its file does not declare, through all its imports or only some. */
  #fromOutside(path: string, name: string, through: Through = "all"): Meaning | undefined {
    const key = `${path}\0${name}\0${through}`;
    if (!this.#foreign.has(key)) {
      // Set first, so that files which import each other end the search.
      this.#foreign.set(key, undefined);
      const [meaning, entry] = this.#search(path, name, this.#importsOf(path, through)) ?? [];
      this.#foreign.set(key, meaning);
      if (entry) this.onImport?.(path, name, entry);
    }
    return this.#foreign.get(key);
  }

  #importsOf(path: string, through: Through): Import[] {
    const { sharedImports } = this.#rulesAt(path);
    const all = this.sources.module(path)?.imports ?? [];
    const own = through === "all" ? all : all.filter(({ reexport }) => reexport);
    if (!sharedImports || through !== "all") return own;
    const sharing = this.sources.resolve(path, sharedImports);
    return [...own, ...sharing.flatMap((file) => this.#importsOf(file, "reexports"))];
  }

  #search(path: string, name: string, imports: Import[]): [Meaning, Import?] | undefined {
    const rules = this.#rulesAt(path);
    const moduleOf = (specifier: string): ModuleReference => (
      { kind: "module", importer: path, specifier }
    );
    for (const entry of imports) {
      for (const { imported, local } of entry.names) {
        if (local === name) return [this.#imported(moduleOf(entry.specifier), imported), entry];
        // `import a.b` binds `a`.
        if (local.startsWith(`${name}.`)) {
          return [this.#imported(moduleOf(entry.specifier), "*", name), entry];
        }
      }
    }
    const open = imports.filter(({ wildcard }) => wildcard).map((it): Opened => [it.specifier, it]);
    if (rules.seesPackage) open.unshift(["."]);
    if (rules.namespaced) open.push([""]);
    let hidden: [Meaning, Import?] | undefined;
    for (const [specifier, entry] of open) {
      const found = this.#inModule(moduleOf(specifier), name);
      const isOffered = Array.isArray(found) &&
        (!rules.passesImportsOn || has(found[0].declaration, "exported"));
      if (isOffered) return [found, entry];
      hidden ??= found && [found, entry];
    }
    const resolves = (): boolean => this.sources.resolve(path, name).length > 0;
    return hidden ?? (rules.startsPath?.(name, resolves) ? [moduleOf(name)] : undefined);
  }

  #imported(module: ModuleReference, name: string, bound = module.specifier): Meaning {
    const { importer, specifier } = module;
    const isInside = (): boolean => this.sources.resolve(importer, specifier).length > 0;
    if (name === "*") {
      const type = this.#rulesAt(importer).namespaced
        ? this.#inNamespace(importer, bound)
        : undefined;
      return type ??
        (isInside() ? { ...module, specifier: bound } : { kind: "name", name, from: bound });
    }
    const found = this.#inModule(module, name);
    if (found) return found;
    if (name !== "default") return { kind: "name", name, from: specifier };
    return isInside() ? module : { kind: "name", name: "*", from: specifier };
  }
}
