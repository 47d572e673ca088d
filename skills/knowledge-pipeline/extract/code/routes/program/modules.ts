import { posix } from "node:path";
import type { Resolve } from "../../extractor.ts";
import { exportName, type Notes, REQUIRED, WHOLE_EXPORT } from "../notes.ts";
import type { Program, ProgramOptions } from "./program.ts";
import { Scope } from "./scope.ts";
import type { Module, Value } from "./values.ts";

/** Specifiers that mean a file of the project even when none is found. */
const OWN_SPECIFIER = /^(?:[.~#$/]|@\/|src\/)/;

/** Finds what names mean across files. */
export class Modules {
  readonly paths: string[];
  readonly #program: Program;
  readonly #notes: ReadonlyMap<string, Notes>;
  readonly #resolveInProject: Resolve;
  readonly #scopes = new Map<string, Scope>();
  readonly #started = new Set<string>();
  readonly #frameworkSpecifiers = new Map<string, boolean>();
  readonly #goPackages: Map<string, string[]>;

  constructor(program: Program, { notes, resolve }: ProgramOptions) {
    this.#program = program;
    this.#notes = notes;
    this.#resolveInProject = resolve;
    this.paths = [...notes.keys()].sort();
    this.#goPackages = Map.groupBy(program.family === "go" ? this.paths : [], posix.dirname);
  }

  /** Runs the top level of every file that may wire routes. */
  loadAll(): void {
    for (const path of this.paths) {
      // A Java class may inherit all its annotations.
      if (this.#notes.get(path)?.onlyOffersValues && this.#program.family !== "java") continue;
      this.#program.evaluator.resetStepCount();
      this.load(path);
    }
  }

  /** The libraries whose every name a file sees, also through the modules that it sees whole. */
  wildcardLibraries(path: string, seen = new Set([path])): string[] {
    return (this.#notes.get(path)?.wildcards ?? []).flatMap((specifier) => {
      const [file] = this.#resolve(path, specifier);
      if (file === undefined) return specifier;
      return seen.has(file) ? [] : this.wildcardLibraries(file, seen.add(file));
    });
  }

  /** Runs a file's top level, once. */
  load(path: string): Scope | undefined {
    const scope = this.scopeOf(path);
    if (scope && !this.#started.has(path)) {
      this.#started.add(path);
      this.#program.evaluator.runDeclared(this.#notes.get(path)?.steps ?? [], scope);
    }
    return scope;
  }

  /** A file's variables, which are evaluated when asked for. */
  scopeOf(path: string): Scope | undefined {
    const notes = this.#notes.get(path);
    if (!notes || this.#scopes.has(path)) return this.#scopes.get(path);
    const scope = new Scope({
      path,
      family: this.#program.family,
      wildcards: notes.wildcards ?? [],
    });
    this.#scopes.set(path, scope);
    if (notes.tooDeep) this.#program.limits.add("nesting", path);
    this.#program.evaluator.declare(notes.steps, scope);
    return scope;
  }

  /** What an import in the file `from` gives. */
  import(from: string, specifier: string, name?: string): Value {
    const { family } = this.#program;
    const itself = family === "javascript" ? this.#frameworkAt(from, specifier) : undefined;
    if (itself) return this.import(from, itself, name);
    const files = this.#resolve(from, specifier);
    if (files.length > 0) {
      const module: Module = { kind: "module", files };
      if (name === undefined) return module;
      if (name === REQUIRED) return this.#own(files[0], WHOLE_EXPORT) ?? module;
      return this.member(module, name) ?? { kind: "unknown", name };
    }
    if (family === "python" && name !== undefined) {
      const submodule = this.#resolve(from, specifier, name);
      // `from . import x` in a package's own file resolves to nothing.
      if (submodule.length > 0) return { kind: "module", files: submodule };
    }
    if (OWN_SPECIFIER.test(specifier)) return { kind: "unknown", name };
    if (family === "java") return { kind: "library", name: specifier };
    const library = specifier.replace(/^(?:npm|jsr|node):|\/v\d+$|(?<=\w)@[\^~]?\d[\d.]*/g, "");
    const isWhole = name === undefined || name === REQUIRED || name === "default";
    return { kind: "library", name: isWhole ? library : `${library}.${name}` };
  }

  /** What a module offers under a name. */
  member({ files }: Module, name: string, prefersModule = false): Value | undefined {
    const [first] = files;
    if (prefersModule) {
      const submodule = this.#submodule(first, name);
      if (submodule) return submodule;
    }
    for (const path of files) {
      const found = this.#offered(path, name, new Set());
      if (found) return found;
    }
    return this.#submodule(first, name);
  }

  /** All that a JavaScript module exports by name. */
  exportsOf(module: Module): Map<string, Value> {
    const prefix = exportName("");
    const slots = this.load(module.files[0])?.slots.keys() ?? [];
    const names = [...slots].filter((name) => name.startsWith(prefix));
    return new Map(names.flatMap((name) => {
      const value = this.#own(module.files[0], name);
      return value ? [[name.slice(prefix.length), value]] : [];
    }));
  }

  /** What a name means in a file that does not declare it. */
  ambient(scope: Scope, name: string, prefersModule = false): Value | undefined {
    const { path, family } = scope.file;
    if (family === "javascript") return undefined;
    if (family === "go") {
      for (const sibling of this.#goPackages.get(posix.dirname(path)) ?? []) {
        const found = this.#offered(sibling, name, new Set());
        if (found) return found;
      }
    }
    if (family === "rust" && prefersModule) {
      const files = this.#resolve(path, name);
      if (files.length > 0) return { kind: "module", files };
      if (/^(?:crate|self|super)$/.test(name)) return { kind: "module", files: [path] };
    }
    return this.#fromWildcards(path, name, new Set([path]));
  }

  /** The scope in which an assignment to a name lands. */
  homeOf(scope: Scope, name: string): Scope {
    let at = scope;
    while (!at.slots.has(name) && at.parent) at = at.parent;
    if (at.slots.has(name)) return at;
    const siblings = this.#goPackages.get(posix.dirname(scope.file.path)) ?? [];
    return siblings.map((path) => this.scopeOf(path)).find((s) => s?.slots.has(name)) ?? at;
  }

  #offered(path: string, name: string, seen: Set<string>): Value | undefined {
    if (seen.has(path) || !this.#notes.has(path)) return undefined;
    seen.add(path);
    const { family, classes } = this.#program;
    if (family === "go") {
      // Imports belong to their file, and only declarations to the package.
      const value = this.scopeOf(path)?.slots.get(name)?.declaration?.value;
      return typeof value === "object" && value?.kind === "import"
        ? undefined
        : this.#own(path, name);
    }
    if (family === "java") {
      const top = this.#own(path, posix.basename(path, ".java"));
      return top?.kind !== "class" || top.step.name === name ? top : classes.member(top, name);
    }
    if (family !== "javascript") {
      return this.#own(path, name) ?? this.#fromWildcards(path, name, seen);
    }
    const exported = this.#own(path, exportName(name));
    if (exported) return exported;
    const whole = this.#own(path, WHOLE_EXPORT);
    if (whole) return name === "default" ? whole : this.#program.evaluator.member(whole, name);
    if (name === "default") return { kind: "module", files: [path] };
    return this.#fromWildcards(path, name, seen);
  }

  #own(path: string, name: string): Value | undefined {
    const { family, evaluator } = this.#program;
    // In the other languages no top-level statement can change what a declaration means.
    const runs = family === "javascript" || family === "python";
    const scope = runs ? this.load(path) : this.scopeOf(path);
    return scope && evaluator.own(scope, name);
  }

  #fromWildcards(path: string, name: string, seen: Set<string>): Value | undefined {
    const { family } = this.#program;
    for (const specifier of this.#notes.get(path)?.wildcards ?? []) {
      const files = this.#resolve(path, specifier, family === "java" ? name : undefined);
      for (const file of files) {
        const found = this.#offered(file, name, seen) ?? this.#rustSubmodule(file, name);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** A framework's own examples import it as `../..`. */
  #frameworkAt(from: string, specifier: string): string | undefined {
    if (!/^\.\.[./]*$/.test(specifier)) return undefined;
    const manifest = this.#program.readText(posix.join(from, "..", specifier, "package.json"));
    const name = /"name"\s*:\s*"([^"]+)"/.exec(manifest ?? "")?.[1];
    return name && this.#isFramework(name) ? name : undefined;
  }

  #isFramework(specifier: string): boolean {
    const answer = this.#frameworkSpecifiers.get(specifier) ??
      this.#program.frameworks.some(({ packages }) => packages?.test(specifier));
    this.#frameworkSpecifiers.set(specifier, answer);
    return answer;
  }

  #rustSubmodule(path: string, name: string): Value | undefined {
    return this.#program.family === "rust" ? this.#submodule(path, name) : undefined;
  }

  #submodule(path: string, name: string): Value | undefined {
    const { family } = this.#program;
    const isPackage = family === "python" && path.endsWith("__init__.py");
    if (!isPackage && family !== "rust") return undefined;
    const files = isPackage
      ? this.#resolve(path, ".", name)
      : this.#resolve(path, name === "super" ? name : `self::${name}`);
    return files.length > 0 && files[0] !== path ? { kind: "module", files } : undefined;
  }

  #resolve(from: string, specifier: string, name?: string): string[] {
    return this.#isFramework(specifier) ? [] : this.#resolveInProject(from, specifier, name);
  }
}
