/** What is loaded with a language's grammar: how its trees are normalised, lowered and outlined. */
import type { Node as SyntaxNode } from "web-tree-sitter";
import type { Export, Import, ImportUse, SymbolKind } from "../syntax/outline/types.ts";
import type { NormalForm } from "../syntax/tree/build.ts";
import type { Syntax } from "../syntax/tree/syntax.ts";
import type { Lowering } from "./lowerer.ts";

/** One place where a name is declared. Those with equal paths make up one symbol. */
export interface Declaration {
  /** The qualified name. */
  path: readonly string[];
  kind: SymbolKind;
  node: Syntax;
  /** Where its name is written. */
  nameNode?: Syntax;
  /** What belongs to it outside `node`: `export const`, an `impl` header, an enclosing condition. */
  context?: readonly Syntax[];
  exported: boolean;
  /** Whether it gives the name a value, which is then part of every symbol that reads it. */
  isValue?: boolean;
  /** For a property of a constant, which can be read by itself but is no symbol. */
  unlisted?: boolean;
  /** Before this offset, its owners' members can be named without `this`. */
  seesMembersUntil?: number;
  /** The names of the types it inherits from. */
  bases?: readonly string[];
}

/** An import whose line is not yet known. */
export type ImportClause = Omit<Import, "line" | "wildcard" | "reexport"> & Partial<Import>;

/** Gives what a node imports, if anything. */
export type ImportReader = (node: Syntax) => ImportClause[];

/** An offset past the end of any file. */
export const NEVER = 1 << 30;

/** A local name, which hides a symbol of the same name. */
export interface Binding {
  name: Syntax;
  /** The offset from which it holds; by default, in all its scope. `NEVER` forbids binding it. */
  from?: number;
  /** Its scope, if not the innermost: the function's, or the one round the node that binds it. */
  scope?: "function" | "outer";
}

/** How names are mentioned and hidden. All strings but `selves` are node types. */
export interface Scoping {
  functions: ReadonlySet<string>;
  blocks: ReadonlySet<string>;
  /** Leaves that can start a mention such as `a.b.c`. */
  names: ReadonlySet<string>;
  /** The words for the enclosing type or its instance. */
  selves: ReadonlySet<string>;
  binders: Readonly<Record<string, ((node: Syntax) => Binding[]) | undefined>>;
  /** Whether a name only labels something, like a keyword argument. */
  isLabel?: (name: Syntax, parent: Syntax) => boolean;
  /** The names that a string literal mentions. */
  namesInString?: (literal: Syntax, parent: Syntax) => string[];
}

/** What a file declares at its top and below. */
export interface Declared {
  /** Owners before their members. */
  declarations: Declaration[];
  /** Exports made by a statement of their own. Exported declarations need not be repeated. */
  exports?: Export[];
}

/** Respells a text and keeps every offset. `errors` are the stretches that did not parse, in order. */
export type Repair = (text: string, errors: readonly [start: number, end: number][]) => string;

/** The rules for one language's syntax trees. */
export interface Dialect {
  form: NormalForm;
  scoping: Scoping;
  lowering: Lowering;
  /** The outline's declarations, for a language whose stored fingerprints need more than its form. */
  declare?: (root: Syntax) => Declared;
  /** Gives the text that the parser is shown. It keeps every offset, since nodes read the real one. */
  disguise?: (text: string, path: string) => string;
  /** What a file says in the text that `disguise` hides, which counts in its fingerprint. */
  unparsed?: (text: string, path: string) => string | undefined;
  /** For valid code that the grammar lacks. Each is tried on a file that has errors. */
  repairs?: readonly Repair[];
  /** Those added since the language's fingerprints were released, which must not change them. */
  laterRepairs?: readonly Repair[];
  /** For a grammar that reports errors in valid code. */
  hasErrors?: (root: SyntaxNode) => boolean;
  /** Matches, globally, somewhere in every import. Only nodes that hold a match are looked at. */
  importCue: RegExp;
  /**
   * Statements that do nothing but import. Their order and grouping do not count, and one that a
   * rewrite has given the type `unused_import` does not count at all.
   */
  importStatements: Readonly<Record<string, ImportReader | undefined>>;
  /** Other nodes that may import. One that does covers the nodes below it. */
  importExpressions?: Readonly<Record<string, ImportReader | undefined>>;
  /** Node types that only say who may use a declaration. */
  visibility: ReadonlySet<string>;
  /** Whether the order of equally named functions matters. */
  orderedOverloads: boolean;
  /** What a path such as `crate::a::b` takes from another file without any import. */
  useByPath?: (words: readonly string[]) => ImportUse | undefined;
  /** The specifiers that a name found nowhere in the file may come from. */
  implicitSources?: (name: string, imports: readonly Import[]) => string[];
}

/** The specifiers of the imports that bring in names without listing them. */
export function wildcardSources(imports: readonly Import[]): string[] {
  return imports.filter((entry) => entry.wildcard).map((entry) => entry.specifier);
}

/** Binds each of `names` in the same way. */
export function bindAll(names: Syntax[], { from, scope }: Omit<Binding, "name"> = {}): Binding[] {
  return names.map((name) => ({ name, from, scope }));
}
