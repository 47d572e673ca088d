/** What a validation library's reader is. */
import type { Found } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Call, Compound, Declaration, Module, Node } from "../../../../../lib/model/form.ts";
import { is } from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import type { KeepsFunction } from "../values/declarations.ts";
import type { Site } from "../values/sites.ts";
import type { Rule } from "./constraints.ts";

/** Gives the rules that a class or value declares, and none if it is not this library's. */
export type Library = (found: Found, folder: Folder) => Rule[];

/** Finds, in a worker, the rules of one file that lie outside its plain declarations. */
export interface Scanner {
  /** Is shown every node. What it gives is kept, in the node's scope unless it names another. */
  notice(node: Compound, site: Site): { declaration: Declaration; scope?: string } | undefined;
  /** Is asked once every node has been shown. */
  keepsFunction?: KeepsFunction;
}

/**
 * A validation library.
 *
 * To add one, write it in `extract/frameworks/validation/` and list it in `table.ts` there.
 */
export interface Validator {
  language: string;
  rules: Library;
  scanner?: (module: Module, file: ParsedFile) => Scanner;
}

/** Where a member is written. */
export function placeOf({ path, declaration }: Found): Rule["at"] {
  return { path, line: declaration.line };
}

/** The evaluated annotations of a declaration, a bare decorator as a call without arguments. */
export function annotationsOf(found: Found, folder: Folder): Call[] {
  return (found.declaration.annotations ?? []).map((written) => {
    const annotation = folder.fold(written, found);
    return is(annotation, "call") ? annotation : { kind: "call", callee: annotation, args: [] };
  });
}

/** The outside package that a reference or call starts from, or "". */
export function packageOf(value: Node | undefined): string {
  if (is(value, "call")) return packageOf(value.callee);
  if (is(value, "access")) return packageOf(value.of);
  return is(value, "name") ? value.from ?? "" : "";
}

/** Keyword arguments as one table, for a check that has no words of its own. */
export function optionsOf({ named = [] }: Call): Node {
  return { kind: "table", entries: named.map(([key, value]) => ({ key, value })) };
}
