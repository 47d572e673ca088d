import { posix } from "node:path";
import { memoize } from "../../../../../lib/memoize.ts";
import { Binder, type Found, type Meaning } from "../../../../../lib/model/binder.ts";
import { namesOf } from "../../../../../lib/model/declarations.ts";
import type { Access, Node } from "../../../../../lib/model/form.ts";
import { declarationsIn, dottedName, has, is, qualify } from "../../../../../lib/model/nodes.ts";
import type { Program } from "./program.ts";
import { functionsIn } from "./scan.ts";
import { Scope, type SourceFile } from "./scope.ts";
import { libraryName } from "./signs.ts";
import type { Class, Closure, Module, Value } from "./values.ts";

/** Specifiers that mean a file of the project even when none is found. */
const OWN_SPECIFIER = /^(?:[.~#$/]|@\/|src\/|(?:crate|self|super)\b)/;
const GLOBALS = new Set(["Object", "Promise", "Map", "Reflect", "process", "Deno", "Bun"]);

/** Runs files, and gives values to what the binder says that names mean across them. */
export class Modules {
  readonly #binder: Binder;
  readonly #entries: ReadonlySet<string>;
  readonly #usualNames: ReadonlyMap<string, string>;
  readonly #isFramework: (name: string) => boolean;
  readonly #libraryName = memoize(libraryName);
  readonly #scopes = new Map<string, Scope>();
  readonly #started = new Set<string>();

  constructor(private readonly program: Program) {
    const { sources, frameworks } = program;
    this.#entries = new Set(sources.entries);
    this.#usualNames = new Map(frameworks.flatMap((it) => Object.entries(it.usualNames ?? {})));
    this.#isFramework = memoize((name) => frameworks.some(({ packages }) => packages?.test(name)));
    this.#binder = new Binder({
      module: (path) => this.#entries.has(path) ? sources.whole(path) : sources.outline(path),
      offers: sources.offers,
      resolve: (from, specifier, name) =>
        this.#frameworkAt(from, specifier) ? [] : sources.resolve(from, specifier, name),
    });
  }

  /** Runs all of a file's top level, once. */
  start(path: string): Scope | undefined {
    const isLoaded = this.#scopes.has(path);
    const isNew = !this.#started.has(path);
    this.#started.add(path);
    if (!isLoaded) this.program.evaluator.resetStepCount();
    const scope = this.load(path);
    if (scope && isLoaded && isNew && !scope.file.isEntry) {
      for (const name of [...scope.slots.keys()]) this.program.evaluator.variables.own(scope, name);
    }
    return scope;
  }

  /** Runs a file's statements, once. Unless it is started, a variable waits until it is used. */
  load(path: string): Scope | undefined {
    if (this.#scopes.has(path)) return this.#scopes.get(path);
    const form = this.#binder.sources.module(path);
    if (!form) return undefined;
    const scope = new Scope({ path, form, isEntry: this.#entries.has(path) });
    this.#scopes.set(path, scope);
    this.#run(scope, scope.file.isEntry || this.#started.has(path));
    return scope;
  }

  /** Runs a file again, in a scope of its own. */
  runAfresh(path: string): void {
    const form = this.program.sources.whole(path);
    if (form) this.#run(new Scope({ path, form, isEntry: true }), true);
  }

  /** A function's statements, which an outline may have left out. */
  bodyOf({ func, scope: { file } }: Closure): Node[] {
    if (func.body.length > 0 || file.isEntry) return func.body;
    const { sources, language } = this.program;
    const at = functionsIn(file.form.body, language).indexOf(func);
    return at < 0
      ? []
      : functionsIn(sources.whole(file.path)?.body ?? [], language)[at]?.body ?? [];
  }

  /** What a name means that no scope round `scope` declares. */
  outside(scope: Scope, name: string, line = 0): Value {
    const { path, form } = scope.file;
    const bindings = form.imports.flatMap(({ specifier, names, line }) =>
      names.filter(({ local }) => local === name).map(({ imported }) => ({
        specifier,
        imported,
        line,
      }))
    );
    // One name may be imported again and again, each time for the code that follows.
    const latest = bindings.length > 1 && bindings.findLast((it) => it.line <= line);
    if (latest) return this.import(path, latest.specifier, latest.imported);
    for (const meaning of this.#binder.meanings(name, { path, scope: qualifiedName(scope) })) {
      const value = this.#valueOf(meaning, path);
      if (value) return value;
    }
    const usual = this.#usualNames.get(name);
    const isLibrary = usual || GLOBALS.has(name) ||
      (this.program.language.lookup.startsPath && this.#frameworkAt(path, name));
    return isLibrary
      ? { kind: "library", name: usual ?? name }
      : { kind: "unknown", name, undeclared: true };
  }

  /** What a name that is written with its package or namespace means. */
  byFullName(node: Access, scope: Scope): Value | undefined {
    const { namespaced, seesMembers } = this.program.language.lookup;
    const specifier = (namespaced || seesMembers) && /^\p{Lu}/u.test(node.name) && dottedName(node);
    if (!specifier) return undefined;
    const { path } = scope.file;
    const meaning = namespaced
      ? this.#binder.byFullName(node, { path, scope: qualifiedName(scope) })
      : this.#binder.member({ kind: "module", importer: path, specifier }, node.name);
    return this.#valueOf(meaning, path);
  }

  /** What an import in the file `from` gives. `*` is the module itself. */
  import(from: string, specifier: string, name = "*"): Value {
    const files = this.#binder.sources.resolve(from, specifier);
    const reference = { kind: "module", importer: from, specifier } as const;
    const module: Module = { kind: "module", files, reference };
    if (name === "*" && files.length > 0) return this.#whole(module);
    const found = name === "*" ? undefined : this.member(module, name);
    if (found) return found;
    const library = this.#frameworkAt(from, specifier) ?? libraryName(specifier);
    if (files.length > 0 || OWN_SPECIFIER.test(library)) return { kind: "unknown", name };
    const isWhole = name === "*" || name === "default" || library.endsWith(`.${name}`);
    return { kind: "library", name: isWhole ? library : `${library}.${name}` };
  }

  /** What a module offers under a name. */
  member(module: Module, name: string): Value | undefined {
    const { files: [path], reference } = module;
    const isPackage = this.program.language.lookup.seesPackage;
    const scope = path === undefined || isPackage ? undefined : this.load(path);
    if (scope && name === "default") return this.defaultOf(module) ?? module;
    if (scope && !exportNames(scope.file).includes(name)) {
      const whole = this.defaultOf(module);
      if (whole && whole.kind !== "module") return this.program.evaluator.member(whole, name);
    }
    const meaning = reference
      ? this.#binder.member(reference, name)
      : this.#binder.lookUp(name, { path });
    const isOutside = meaning && !Array.isArray(meaning) && meaning.kind === "name";
    return (!meaning || isOutside ? this.#own(path, name) : undefined) ??
      this.#valueOf(meaning, path ?? reference?.importer);
  }

  /** A module's default export, or the whole of what it exports. */
  defaultOf({ files: [path] }: Module): Value | undefined {
    return this.#own(path, "default") ??
      this.#valueOf(this.#binder.lookUp("default", { path }), path);
  }

  /** All that a module exports by name, also through the modules that it passes on whole. */
  exportsOf(module: Module, seen = new Set<string>()): Map<string, Value> {
    const [path] = module.files;
    const file = seen.has(path) ? undefined : this.load(path)?.file;
    seen.add(path);
    const passedOn = file?.form.imports.filter((it) => it.wildcard && it.reexport)
      .map(({ specifier }) => this.#binder.sources.resolve(path, specifier))
      .flatMap((files) =>
        files.length > 0 ? [...this.exportsOf({ kind: "module", files }, seen)] : []
      );
    const own = (file ? exportNames(file) : []).flatMap((name): [string, Value][] => {
      const value = this.member(module, name);
      return value ? [[name, value]] : [];
    });
    return new Map([...passedOn ?? [], ...own]);
  }

  /** A member of a class that is written outside it, or in another part of it. */
  memberOutside(
    { name: type, declaration, scope: { file, parent } }: Class,
    name: string,
  ): Value | undefined {
    const { importsPackages, namespaced } = this.program.language.lookup;
    const own = parent && this.program.evaluator.variables.own(parent, `${type}.${name}`);
    if (own || !parent || !(importsPackages || namespaced)) return own;
    const found = { path: file.path, scope: qualifiedName(parent), declaration };
    // What is inherited is found along the lineage, with the instance's own fields.
    const [member] = this.#binder.ownMember(found, name) ?? [];
    const isOwn = member?.scope === qualify(found.scope, type);
    return isOwn && member.path !== file.path ? this.#declared(member) : undefined;
  }

  /** A base that belongs to the class which mixes it in. */
  innerBase({ declaration, scope: { file, parent } }: Class, base: Node): Value | undefined {
    const found = { path: file.path, scope: parent && qualifiedName(parent), declaration };
    return this.#valueOf(this.#binder.innerBase(found, base), file.path);
  }

  /** The classes of a file. */
  classesIn(path: string): Class[] {
    const scope = this.load(path);
    if (!scope) return [];
    for (const { name } of declarationsIn(scope.file.form.body)) this.#own(path, name);
    return this.program.classes.all.filter((it) => it.scope.file.path === path);
  }

  /** The scope in which an assignment lands, to a name that no scope round `scope` declares. */
  homeOf(scope: Scope, name: string): Scope {
    const { path } = scope.file;
    const meaning = this.program.language.lookup.seesPackage && this.#binder.lookUp(name, { path });
    return this.load(Array.isArray(meaning) ? meaning[0].path : path) ?? scope;
  }

  /** The names under which other files can reach some of a file's variables. */
  offered(path: string, names: ReadonlySet<string>): string[] {
    const file = this.load(path)?.file;
    if (!file || this.program.language.lookup.passesImportsOn !== "reexports") return [...names];
    // Members, such as static fields, are reached through whatever is exported.
    const own = new Set(declarationsIn(file.form.body).flatMap(namesOf));
    const isHidden = [...names].some((name) => !own.has(name));
    return declarationsIn(file.form.body)
      .filter((it) =>
        has(it, "exported") && (isHidden || namesOf(it).some((name) => names.has(name)))
      )
      .flatMap(namesOf);
  }

  /** The other files whose declarations a file sees without importing them. */
  packageOf(path: string): string[] {
    return this.program.language.lookup.seesPackage ? this.#binder.sources.resolve(path, ".") : [];
  }

  /** What a file may call some `names` that are declared in some `homes`. */
  namesFor(
    path: string,
    { homes, names }: Record<"homes" | "names", ReadonlySet<string>>,
  ): Set<string> {
    const { seesPackage, namespaced } = this.program.language.lookup;
    const local = new Set<string>();
    let seesThem = homes.has(path) || seesPackage || namespaced;
    for (
      const { specifier, names: imports, wildcard } of this.#binder.sources.module(path)?.imports ??
        []
    ) {
      const resolve = (name?: string): string[] =>
        this.#binder.sources.resolve(path, specifier, name);
      seesThem ||= wildcard && resolve().length > 0;
      for (const { imported, local: name } of imports) {
        const files = resolve(imported === "*" ? undefined : imported);
        const isHome = files.some((file) => homes.has(file));
        seesThem ||= isHome;
        const isWhole = imported === "default" || (imported === "*" && !seesPackage);
        if (isWhole ? isHome : names.has(imported) && files.length > 0) local.add(name);
      }
    }
    return seesThem ? local.union(names) : local;
  }

  /** The libraries whose every name a file sees, also through the modules that it sees whole. */
  wildcardLibraries(path: string, seen = new Set([path])): string[] {
    const imports = this.#binder.sources.module(path)?.imports ?? [];
    return imports.filter(({ wildcard }) => wildcard).flatMap(({ specifier }) => {
      const [file] = this.#binder.sources.resolve(path, specifier);
      if (file === undefined) return libraryName(specifier);
      return seen.has(file) ? [] : this.wildcardLibraries(file, seen.add(file));
    });
  }

  #run(scope: Scope, isEager: boolean): void {
    const { evaluator } = this.program;
    const { body } = scope.file.form;
    evaluator.variables.declare(body, scope);
    for (const node of body) {
      const waits = is(node, "declaration") &&
        (!isEager || /^(?:type|enum)$/.test(node.declares)) &&
        scope.slots.get(namesOf(node)[0])?.declaration === node;
      if (!waits) evaluator.evaluate(node, scope);
    }
  }

  #own(path: string | undefined, name: string): Value | undefined {
    const scope = path === undefined ? undefined : this.load(path);
    return scope && this.program.evaluator.variables.own(scope, name);
  }

  #valueOf(meaning: Meaning | undefined, path: string): Value | undefined {
    if (!meaning) return undefined;
    if (Array.isArray(meaning)) return this.#declared(meaning[0]);
    if (meaning.kind === "name") return this.import(path, meaning.from ?? "", meaning.name);
    const files = this.#binder.sources.resolve(meaning.importer, meaning.specifier);
    return this.#whole({ kind: "module", files, reference: meaning });
  }

  #declared({ path, scope, declaration: { name, owner } }: Found): Value | undefined {
    if (!scope || scope === owner) return this.#own(path, qualify(scope, name));
    const [outer] = this.#binder.declared(path, scope) ?? [];
    const type = outer && this.#declared(outer);
    return type?.kind === "class"
      ? this.program.evaluator.variables.own(type.scope, name)
      : undefined;
  }

  /** A module that exports only one thing stands for that thing. */
  #whole(module: Module): Value {
    const isPackage = this.program.language.lookup.seesPackage || module.files.length !== 1;
    const scope = isPackage ? undefined : this.load(module.files[0]);
    const isSingle = scope && exportNames(scope.file).every((name) => name === "default");
    return isSingle && this.defaultOf(module) || module;
  }

  /** The framework that a specifier names. Its own examples import it as `../..`. */
  #frameworkAt(from: string, specifier: string): string | undefined {
    const manifest = /^\.\.[./]*$/.test(specifier) && specifier.includes("/") &&
      this.program.sources.readText(posix.join(from, "..", specifier, "package.json"));
    const name = (manifest && /"name"\s*:\s*"([^"]+)"/.exec(manifest)?.[1]) ||
      this.#libraryName(specifier);
    return this.#isFramework(name) ? name : undefined;
  }
}

function exportNames({ form }: SourceFile): string[] {
  const declared = declarationsIn(form.body).filter((it) => has(it, "exported"))
    .flatMap((it) => has(it, "default") ? "default" : namesOf(it));
  const passedOn = form.imports.filter(({ reexport }) => reexport)
    .flatMap(({ names, wildcard }) =>
      wildcard && names.length === 0 ? "*" : names.map((it) => it.local)
    );
  return [...declared, ...passedOn];
}

/** The namespaces and types round a scope, joined with dots. */
function qualifiedName({ frame: { owner } }: Scope): string | undefined {
  return owner && qualify(owner.scope.parent && qualifiedName(owner.scope.parent), owner.name);
}
