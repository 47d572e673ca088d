/** Inheritance among the project's classes. */
import type { Evaluator } from "./evaluate.ts";
import { type Expression, is } from "./expression.ts";
import { type Found, qualify } from "./notes.ts";

/** A class and everything above it. */
export interface Lineage {
  /** The class itself first, then its ancestors in the order in which they are searched. */
  classes: Found[];
  /** The bases that the project does not declare. */
  outside: Expression[];
}

/** Follows a class's bases across files. */
export function lineageOf(start: Found, evaluator: Evaluator): Lineage {
  const lineage: Lineage = { classes: [], outside: [] };
  const seen = new Set<object>();
  function visit(found: Found): void {
    if (seen.has(found.declaration) || seen.size > 200) return;
    seen.add(found.declaration);
    // From the right, and reversed below, so that a shared ancestor follows all its heirs.
    for (const base of evaluator.bindings.basesOf(found).toReversed()) {
      const parent = is(base, "declared") ? evaluator.bindings.declarationOf(base) : undefined;
      if (parent) visit(parent);
      else lineage.outside.push(base);
    }
    lineage.classes.push(found);
  }
  visit(start);
  lineage.classes.reverse();
  return lineage;
}

/** The members written in a class. */
export function membersOf({ path, scope, declaration }: Found): Found[] {
  const inner = qualify(scope, declaration.name);
  return (declaration.members ?? []).map((member) => ({ path, scope: inner, declaration: member }));
}

/** The members of a lineage, each name once, as its nearest class declares it. */
export function inheritedMembers({ classes }: Lineage): Found[] {
  const all = classes.toReversed().flatMap(membersOf);
  return [...new Map(all.map((member) => [member.declaration.name, member])).values()];
}
