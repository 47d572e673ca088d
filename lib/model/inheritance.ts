/** Inheritance among the project's classes. */
import { type Found, membersOf } from "./declarations.ts";
import type { Folder } from "./folder.ts";
import type { Node } from "./form.ts";
import { is } from "./nodes.ts";

/** A class and everything above it. */
export interface Lineage {
  /** The class itself first, then its ancestors in the order in which they are searched. */
  classes: Found[];
  /** The bases that the project does not declare. */
  outside: Node[];
}

/** Follows a class's bases across files. */
export function lineageOf(start: Found, folder: Folder): Lineage {
  const lineage: Lineage = { classes: [], outside: [] };
  const seen = new Set<object>();
  function visit(found: Found): void {
    if (seen.has(found.declaration) || seen.size > 200) return;
    seen.add(found.declaration);
    // From the right, and reversed below, so that a shared ancestor follows all its heirs.
    for (const base of folder.basesOf(found).toReversed()) {
      const parent = is(base, "declared") ? folder.declarationOf(base) : undefined;
      if (parent) visit(parent);
      else lineage.outside.push(base);
    }
    lineage.classes.push(found);
  }
  visit(start);
  lineage.classes.reverse();
  return lineage;
}

/** The members of a lineage, each name once, as its nearest class declares it. */
export function inheritedMembers({ classes }: Lineage): Found[] {
  const all = classes.toReversed().flatMap(membersOf);
  return [...new Map(all.map((member) => [member.declaration.name, member])).values()];
}
