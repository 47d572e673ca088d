/** What a language's folder gives the rest of lorekit. */
import type { Dialect } from "./dialect.ts";
import type { Project } from "./project.ts";

/** `test` covers helpers that live among tests too; a `fixture` is input to tests and yields nothing. */
export type FileRole = "source" | "test" | "fixture";

/**
 * The files that may declare `name` in the module or namespace `specifier`, as the file `from`
 * spells it. Without a name, all the files of that module.
 */
export type Resolve = (from: string, specifier: string, name?: string) => string[];

/** Gives the packages of a file below its project's prefix, or nothing for a file in none. */
export type Packages = (path: string) => string[] | undefined;

/** How a language finds what a name means. The binder has no rules but these. */
export interface Lookup {
  resolver(project: Project): Resolve;
  /** The resolver needs no name, so that one answer serves for all that is taken from a module. */
  resolvesWholeModules?: boolean;
  /**
   * Names belong to namespaces, and any number of files may add to a namespace or a type. Specifiers
   * and the names of namespaces are then written with dots, and the root namespace is "". The
   * resolver may give too many files, since the binder checks what each declares.
   */
  namespaced?: boolean;
  /** An imported name hides what other files have put into the namespaces round it. */
  importsHide?: boolean;
  /** The specifier of the files whose re-exports every file of their project imports. */
  sharedImports?: string;
  /** A type may mix in one of its own members. */
  mixesInMembers?: boolean;
  /** A file sees the declarations of its package, the specifier `.`, without importing them. */
  seesPackage?: boolean;
  /** An import names a whole folder, in any file of which a type's methods may be written. */
  importsPackages?: boolean;
  /** Assigning to a name declares it, in the function, type or file around any branches. */
  declaresByAssigning?: boolean;
  /** Which of a module's imports can be imported from it in turn. */
  passesImportsOn?: "all" | "reexports";
  /** Code in a type can name its members, inherited ones too, without `this`. */
  seesMembers?: boolean;
  /** The specifier of the module `name` inside another, if `files`, its resolution, show one. */
  submodule?(specifier: string, name: string, files: readonly string[]): string | undefined;
  /** Whether a name that is neither declared nor imported may start the path of a module. */
  startsPath?(name: string, resolves: () => boolean): boolean;
  /** The qualified names that `name` of a module may have in the file `path`, beside its own. */
  nestedNames?(specifier: string, name: string, path: string): string[];
}

/** One module, or one name from it, as a {@link Resolve} takes them. */
export interface Imported {
  specifier: string;
  name?: string;
}

/** How a language's test frameworks mark a test. Annotations are matched by their last name. */
export interface TestStyle {
  /** The only files in which tests are run. */
  files?: RegExp;
  /** An annotation that makes a function a test. */
  annotation?: RegExp;
  /** The name of a test function, `unless` it has such an annotation, in a class with a `base`. */
  name?: RegExp;
  unless?: RegExp;
  base?: RegExp;
  /** An annotation whose argument is the title. */
  title?: RegExp;
  /** The dotted callees that take a title and a body: of a suite, and of a test. */
  suites?: RegExp;
  cases?: RegExp;
  /** Those that take a table or a condition first, and give the function that takes the title. */
  curried?: RegExp;
  /** Those that need no body. */
  pending?: RegExp;
  /** A body is always a function written in place, and a title may come from a table of cases. */
  hasTables?: boolean;
  /**
   * Saves work: a statement in a node of the type `block` is read only if its text has a `word`,
   * which must match in every test that the rules above find.
   */
  skimming?: { block: string; word: RegExp };
}

/** How a language's users write constants, where that differs from most. */
export interface Habits {
  /** Only declarations stand at the top of a file, and types do not inherit. */
  staticTopLevel?: boolean;
  /** The language has no constants but fields that cannot be assigned. */
  constantsAreFields?: boolean;
  /** The constants of one named type stand for an enum. */
  lacksEnums?: boolean;
  /** A map to `true` or to nothing stands for a set. */
  lacksSets?: boolean;
  /** The names of functions that only give a setting's default. */
  defaultFunctions?: RegExp;
  /** Annotations that are never a constraint or a default. */
  inertAnnotations?: RegExp;
  /** Types whose literals set up the program, and hold help text where others hold settings. */
  wiringTypes?: RegExp;
  /** A member of an enum is known by its name, and its number says nothing to a reader. */
  namesVariants?: boolean;
  /** A nested table without amounts is one catalogue, and not a setting for each of its leaves. */
  writesCatalogues?: boolean;
  /** A private constant that holds text is a key or an address, unless it is a default. */
  hidesWiring?: boolean;
  /** Matches `Owner.name=value` for a constant that only wires the program up. Without it, none does. */
  wiring?: RegExp;
  /** Whether only amounts are facts in a file, as in a library's own settings. */
  isWiringFile?(path: string, readText: (path: string) => string | undefined): boolean;
  /** Files that hold no rule at all, such as migrations and translations. */
  otherFiles?: RegExp;
  /** Values are often wrapped in closures, which facts spell without their parameters. */
  keepsClosures?: boolean;
  /** Operators that facts spell as the language does. */
  keptAsWritten?: readonly string[];
}

/**
 * A language. Loading one is cheap: whatever reads syntax trees comes through `load`.
 *
 * To add one, give it a folder here, list it in `table.ts`, and add its cases to
 * `tests/lib/model/conformance.ts`.
 */
export interface Language {
  name: string;
  /** The grammar in `@vscode/tree-sitter-wasm` for each extension. */
  grammars: Readonly<Record<string, string>>;
  /** Matches the paths of its tests, beside the folders that hold tests in any language. */
  testFiles?: RegExp;
  /** The same for mocks and fixtures. */
  fixtureFiles?: RegExp;
  /** Tests may stand in any source file. */
  hasInlineTests?: boolean;
  /** For layouts in which a folder's name can mislead. `usual` goes by the names and patterns. */
  roleOf?(path: string, usual: (path: string) => FileRole): FileRole;
  /** For a language whose folders start with a prefix, such as `com/acme`, that says nothing. */
  packagesIn?(paths: readonly string[]): Packages;
  tests?: TestStyle;
  habits?: Habits;
  lookup: Lookup;
  /** Finds, globally, what a file takes from others, for a search that cannot parse them all. */
  importPattern: { pattern: RegExp; read(match: RegExpExecArray): Imported[] };
  load(): Promise<{ dialect: Dialect }>;
}
