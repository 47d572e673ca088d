/** Tests for a missing value that the next operand makes needless, since the form has no `?.`. */
import type { Node } from "../../model/form.ts";
import { dottedName, is, isScalar, lastName, operandsOf, operation } from "../../model/nodes.ts";
import { isSymbolic } from "../expressions.ts";
import { areSame } from "./keys.ts";

const COMPARISON = /^(==|[<>]=?)$/;

/** The one operand of `a && b` that says it all, if there is one. */
export function plainConjunction(a: Node, b: Node): Node | undefined {
  const present = comparedWithNull(a, "!=");
  if (present !== undefined && areSame(present, comparedWithNull(b, "!="))) return nullOf(a, b);
  return needs(b, present ?? a) ? b : undefined;
}

/** The same for `a || b`. */
export function plainDisjunction(a: Node, b: Node): Node | undefined {
  const absent = comparedWithNull(a, "==");
  if (absent !== undefined && areSame(absent, comparedWithNull(b, "=="))) return nullOf(a, b);
  const unequal = operandsOf(b, "!=");
  const opposite = unequal ? operation("==", unequal) : operandsOf(b, "!")?.[0];
  return needs(opposite, absent ?? operandsOf(a, "!")?.[0]) ? b : undefined;
}

function comparedWithNull(test: Node, operator: string): Node | undefined {
  const [subject, other] = operandsOf(test, operator) ?? [];
  return other === null || lastName(other) === "undefined" ? subject : undefined;
}

/** Of the tests for `null` and for `undefined`, the first. */
function nullOf(...tests: Node[]): Node | undefined {
  return tests.find((it) => is(it, "operation") && it.args[1] === null);
}

/** Whether `test` fails wherever `holder` is missing. */
function needs(test: Node | undefined, holder: Node | undefined): boolean {
  if (dottedName(holder) === "") return false;
  if (!is(test, "operation")) return isReadFrom(test, holder!);
  const [subject, other] = test.args;
  const isFixed = (isScalar(other) && other !== null) || isSymbolic(other);
  return COMPARISON.test(test.operator) && isFixed &&
    (isReadFrom(subject, holder!) || (test.operator === ">" && areSame(test.args, [holder, 0])));
}

function isReadFrom(node: Node | undefined, holder: Node): boolean {
  if (is(node, "call")) return isReadFrom(node.callee, holder);
  return is(node, "access") && (areSame(node.of, holder) || isReadFrom(node.of, holder));
}
