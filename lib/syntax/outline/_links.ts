import type { Declaration, Dialect } from "../dialects/dialect.ts";
import type { Syntax } from "../tree/syntax.ts";
import { countBelow } from "./_lines.ts";
import { findMentions, type Mention } from "./_mentions.ts";
import type { Meaning, Names } from "./_names.ts";

/** A mention with what it refers to. */
export interface Link extends Meaning {
  words: Mention;
}

/** Finds the links in each declaration, those of its members included. */
export function linkDeclarations(
  declarations: readonly Declaration[],
  { root, dialect, names }: { root: Syntax; dialect: Dialect; names: Names },
): Map<Declaration, Link[]> {
  for (const { nameNode } of declarations) if (nameNode) nameNode.declares = true;
  const mentions = findMentions(root, dialect.scoping);
  const starts = mentions.map(([name]) => name.start);
  const resolved = new Array<Link | undefined>(mentions.length);
  const links = new Map<Declaration, Link[]>();
  // Members first, so that each mention is looked up from its innermost declaration.
  for (const declaration of declarations.toReversed()) {
    const own: Link[] = [];
    for (const { start, end } of [...declaration.context ?? [], declaration.node]) {
      for (let index = countBelow(starts, start); starts[index] < end; index++) {
        const words = mentions[index];
        own.push(resolved[index] ??= { words, ...names.lookUp(words, declaration) });
      }
    }
    links.set(declaration, own);
  }
  return links;
}
