/** What a validation library's reader is. */
import type { Evaluator } from "../values/evaluate.ts";
import { type Call, type Expression, is } from "../values/expression.ts";
import type { Found } from "../values/notes.ts";
import type { Rule } from "./constraints.ts";

/** Gives the rules that a class or value declares, and none if it is not this library's. */
export type Library = (found: Found, evaluator: Evaluator) => Rule[];

/** Where a member is written. */
export function placeOf({ path, declaration }: Found): Rule["at"] {
  return { path, line: declaration.line };
}

/** The evaluated marks of a declaration, a bare decorator as a call without arguments. */
export function marksOf(found: Found, evaluator: Evaluator): Call[] {
  return (found.declaration.marks ?? []).map((written) => {
    const mark = evaluator.evaluate(written, found);
    return is(mark, "call") ? mark : { kind: "call", callee: mark, args: [] };
  });
}

/** The outside package that a reference or call starts from, or "". */
export function packageOf(value: Expression | undefined): string {
  if (is(value, "call")) return packageOf(value.callee);
  if (is(value, "access")) return packageOf(value.of);
  return is(value, "name") ? value.from ?? "" : "";
}

/** Keyword arguments as one table, for a check that has no words of its own. */
export function optionsOf({ named = [] }: Call): Expression {
  return { kind: "table", entries: named.map(([key, value]) => ({ key, value, line: 0 })) };
}
