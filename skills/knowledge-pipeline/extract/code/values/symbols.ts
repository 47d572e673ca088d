/** Finds the declaration that a name means, across files. */
import { languageOf } from "../../../../../lib/languages/table.ts";
import type { CodeProject } from "../extractor.ts";
import type { Module, Name } from "./expression.ts";
import {
  allDeclarations,
  type Found,
  type Import,
  type Place,
  qualify,
  type ValueNotes,
} from "./notes.ts";

/** Every declaration of a name in one scope, a module of the project, or an outside name. */
export type Meaning = Found[] | Module | Name;

const DJANGO_SETTINGS = /(^|\/)settings(\/(base|common|defaults?|__init__))?\.py$/;
const indexes = new WeakMap<ValueNotes, Map<string, Found[]>>();

/** The language family of a source file. */
export function familyAt(path: string): string {
  return languageOf(path)?.name ?? "javascript";
}

/** The declarations and imports of a project. */
export class Symbols {
  readonly #notes: { get(path: string): ValueNotes | undefined; keys(): readonly string[] };
  readonly #resolve: CodeProject["resolve"];
  readonly #meanings = new Map<string, Meaning | undefined>();
  #settingsFiles: string[] | undefined;

  constructor(kind: "constants" | "validation", project: CodeProject) {
    this.#notes = { get: (path) => project.notes(kind, path), keys: () => project.filesWith(kind) };
    this.#resolve = project.resolve;
  }

  /** The declarations with this qualified name in a file. */
  declared(path: string, name: string): Found[] | undefined {
    return this.#index(path).get(name);
  }

  /** The imports that a file's declarations need. */
  importsOf(path: string): readonly Import[] {
    return this.#notes.get(path)?.imports ?? [];
  }

  /** What a name means at the top of a file: its own, imported, or from its package. */
  global(path: string, name: string): Meaning | undefined {
    return this.declared(path, name) ?? this.foreign(path, name);
  }

  /** The same, leaving out the file's own declarations. */
  foreign(path: string, name: string): Meaning | undefined {
    const key = `${path}\0${name}`;
    if (!this.#meanings.has(key)) {
      // Set first, so that files which import each other end the search.
      this.#meanings.set(key, undefined);
      this.#meanings.set(key, this.#search(path, name));
    }
    return this.#meanings.get(key);
  }

  /** What `name` means in a module. */
  inModule({ importer, specifier }: Module, name: string): Meaning | undefined {
    const family = familyAt(importer);
    const files = this.#resolve(importer, specifier, family === "go" ? undefined : name);
    for (const path of files) {
      const found = family === "go" || family === "java"
        ? this.declared(path, name) ?? this.#nested(path, name)
        : this.global(path, name);
      if (found) return found;
    }
    if (family === "rust") {
      // A module may be written inside its parent's file.
      const inline = `${specifier.split("::").at(-1)}.${name}`;
      const found = this.declared(files[0] ?? importer, inline);
      if (found) return found;
    }
    if (files.length === 0 || (family !== "python" && family !== "rust")) return undefined;
    const separator = family === "rust" ? "::" : specifier.endsWith(".") ? "" : ".";
    const isModule = files[0].replace(/(\/__init__|\/mod)?\.\w+$/, "").split("/").at(-1) === name;
    if (!isModule && name !== "super") return undefined;
    return { kind: "module", importer, specifier: specifier + separator + name };
  }

  /** What `settings.NAME` means after `from django.conf import settings`. */
  djangoSetting(name: string): Found[] | undefined {
    this.#settingsFiles ??= [...this.#notes.keys()].filter((it) => DJANGO_SETTINGS.test(it)).sort();
    const found = this.#settingsFiles.flatMap((path) => this.declared(path, name) ?? []);
    return found.length > 0 && found.every((it) => it.path === found[0].path) ? found : undefined;
  }

  #search(path: string, name: string): Meaning | undefined {
    const family = familyAt(path);
    const imports = this.importsOf(path);
    const moduleOf = (specifier: string): Module => ({ kind: "module", importer: path, specifier });
    for (const { specifier, names } of imports) {
      const binding = names.find(({ local }) => local.split(".")[0] === name);
      if (binding) return this.#imported(moduleOf(specifier), binding.imported, name);
    }
    const open = imports.filter(({ wildcard }) => wildcard).map(({ specifier }) => specifier);
    for (const specifier of family === "go" || family === "java" ? [".", ...open] : open) {
      const found = this.inModule(moduleOf(specifier), name);
      if (found && (Array.isArray(found) || found.kind !== "name" || family === "python")) {
        return found;
      }
    }
    const isRustPath = family === "rust" && /^[a-z]/.test(name) &&
      (/^(crate|super|self)$/.test(name) || this.#resolve(path, name).length > 0);
    return isRustPath ? moduleOf(name) : undefined;
  }

  #imported(module: Module, imported: string, local: string): Meaning {
    const { importer, specifier } = module;
    const family = familyAt(importer);
    const name = family === "java" && imported === "*" ? local : imported;
    if (name === "*") {
      // Python's `import a.b` binds `a`.
      const own = family === "python" && specifier.startsWith(`${local}.`) ? local : specifier;
      const isInside = this.#resolve(importer, specifier).length > 0;
      return isInside ? { ...module, specifier: own } : { kind: "name", name, from: own };
    }
    const found = this.inModule(module, name);
    if (found) return found;
    if (family === "javascript" && this.#resolve(importer, specifier).length > 0) {
      if (name === "default") return module;
    }
    return { kind: "name", name: name === "default" ? "*" : name, from: specifier };
  }

  /** Java imports nested classes and static members by their own name. */
  #nested(path: string, name: string): Found[] | undefined {
    if (!path.endsWith(".java")) return undefined;
    const holder = this.#notes.get(path)?.declarations[0]?.name;
    const direct = this.declared(path, qualify(holder, name));
    return direct ?? [...this.#index(path)].find(([key]) => key.endsWith(`.${name}`))?.[1];
  }

  #index(path: string): Map<string, Found[]> {
    const notes = this.#notes.get(path);
    if (!notes) return new Map();
    let index = indexes.get(notes);
    if (!index) {
      const place: Place = { path };
      const all = [...allDeclarations(this.#notes.get(path)?.declarations ?? [], place)]
        .filter(({ declaration: { kind } }) => kind !== "setting" && kind !== "parameter");
      // A TypeScript type and a value may share a name, and expressions mean the value.
      all.sort((a, b) => +(a.declaration.kind === "type") - +(b.declaration.kind === "type"));
      index = Map.groupBy(all, ({ scope, declaration }) => qualify(scope, declaration.name));
      indexes.set(notes, index);
    }
    return index;
  }
}
