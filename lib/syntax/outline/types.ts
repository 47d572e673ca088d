/**
 * The shape of what `outlineOf(file)` and `importsOf(file)` in ../outline.ts give.
 * @module
 */
import type { Import, ImportedName } from "../../model/form.ts";

export type { Import, ImportedName };

/** What a declaration is. Structs and records are classes; traits are interfaces. */
export type SymbolKind =
  | "function"
  | "class"
  | "method"
  | "accessor"
  | "field"
  | "interface"
  | "type"
  | "enum"
  | "member"
  | "constant"
  | "variable"
  | "namespace"
  | "macro";

/** A name that code takes from another file. */
export interface ImportUse {
  /** As in {@linkcode Import}. `.` stands for the file's own package in Go and Java. */
  specifier: string;
  /** Its name over there: `b` for `ns.b` and for `import { b as c }`; `*` for the whole module. */
  name: string;
  /** What is taken from that name in turn: `total` in `Cart.total`. */
  member?: string;
}

/** A declaration. Overloads, and a getter with its setter, are one symbol. */
export interface CodeSymbol {
  /** Qualified with dots, such as `Cart.total`, and unique in its file. */
  name: string;
  /** What it is. */
  kind: SymbolKind;
  /** Its first line, decorators included, from 1. */
  line: number;
  /** Its last line. */
  endLine: number;
  /** Whether other files may use it. */
  exported: boolean;
  /** Covers the whole declaration and the constants of its file that it reads. */
  fingerprint: string;
  /** The same without its own name and visibility: equal after a move or a rename. */
  bodyFingerprint: string;
  /** The imported names that it uses. */
  uses: ImportUse[];
  /** The other symbols of its file that it mentions, by qualified name. */
  references: string[];
  /** Set if text that did not parse may belong to it, or to a constant that it reads. */
  damaged?: true;
}

/** A name that other files can import. */
export interface Export {
  /** The name they import: `default` for a default export or `module.exports =`, `*` for all. */
  name: string;
  /** The symbol of this file behind it, or with `specifier` its name in that module. */
  local: string;
  /** The module it is passed on from. */
  specifier?: string;
}

/** What a file declares, imports and exports. Plain data. */
export interface Outline {
  /** In order of their first line. */
  symbols: CodeSymbol[];
  /** In order of appearance. */
  imports: Import[];
  /** Sorted by name. */
  exports: Export[];
  /** Covers the whole file. */
  fingerprint: string;
  /** Whether part of the file did not parse, so that symbols may be missing. */
  hasErrors: boolean;
}
