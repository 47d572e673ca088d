import type { Declaration } from "../../languages/dialect.ts";
import type { Syntax } from "../tree/syntax.ts";
import type { ImportUse, SymbolKind } from "./types.ts";

/** A mention with what it refers to. */
export interface Link {
  words: readonly Syntax[];
  /** The qualified name of a declaration in this file. */
  target: string | undefined;
  /** How many of the words it took to name the target. */
  length: number;
  uses: readonly ImportUse[];
}

/** A declaration with nothing left optional, which also keeps the code that reads it fast. */
export class Site {
  readonly path: readonly string[];
  readonly name: string;
  /** The qualified name of what it is a member of; empty at the top of the file. */
  readonly owner: string;
  readonly kind: SymbolKind;
  readonly node: Syntax;
  readonly nameNode: Syntax | undefined;
  /** Its context and its node. */
  readonly parts: readonly Syntax[];
  readonly exported: boolean;
  readonly isValue: boolean;
  readonly unlisted: boolean;
  readonly seesMembersUntil: number;
  readonly bases: readonly string[] | undefined;
  /** What it mentions, and what its members do. */
  readonly links: Link[] = [];

  constructor(declaration: Declaration) {
    const { path, context, node } = declaration;
    const own = path[path.length - 1];
    this.path = path;
    this.owner = path.length === 1 ? "" : path.slice(0, -1).join(".");
    this.name = qualified(this.owner, own);
    this.kind = declaration.kind;
    this.node = node;
    this.nameNode = declaration.nameNode;
    this.parts = context ? [...context, node] : [node];
    this.exported = declaration.exported;
    this.isValue = declaration.isValue ?? false;
    this.unlisted = declaration.unlisted ?? false;
    this.seesMembersUntil = declaration.seesMembersUntil ?? 0;
    this.bases = declaration.bases;
  }
}

/** The qualified name of a member. */
export function qualified(owner: string, name: string): string {
  return owner === "" ? name : `${owner}.${name}`;
}
