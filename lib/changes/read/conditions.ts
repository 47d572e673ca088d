/** Reads a condition into its tests. */
import type { Node, Span } from "../../model/form.ts";
import { is, operandsOf } from "../../model/nodes.ts";
import { descendants, spanOf } from "../expressions.ts";
import type { Condition, Decision, Site } from "../part.ts";
import * as says from "../vocabulary.ts";
import { takeApart } from "./logic.ts";
import { effectsOf } from "./outcomes.ts";
import { type Place, record, withSite } from "./place.ts";

/** What follows from a condition. */
export interface Sides {
  decides: Decision;
  whenTrue: readonly Node[];
  whenFalse: readonly Node[];
  leavesWhenFalse?: boolean;
  isAlternative?: boolean;
  /** What to quote, if more than the condition. */
  span?: Span;
  /** The condition in words, where it is not written in one piece. */
  text?: string;
}

/** The sides of a condition whose own value is the result. */
export function asResult(decides: Decision): Sides {
  return { decides, whenTrue: [true], whenFalse: [false] };
}

/** Records each test of `node`, in a site of its own. */
export function readCondition(node: Node, place: Place, sides: Sides): Site {
  const [negated] = operandsOf(node, "!") ?? [];

  const isUnless = negated !== undefined && !isNegationWritten(node, negated, place);
  const span = spanOf(isUnless ? negated : node, place.span);
  const { tests, formula } = takeApart(node, span);
  const keepsKind = ["query", "validation", "guard"].includes(place.kind);
  const inner = withSite(place, sides.span ?? span, keepsKind ? place.kind : "condition");
  const condition: Condition = {
    formula,
    decides: sides.decides === "fails" && says.isCheck(place.owner.shortName)
      ? "refuses"
      : sides.decides,
    whenTrue: () => effectsOf(sides.whenTrue),
    whenFalse: () => effectsOf(sides.whenFalse),
    leavesWhenFalse: sides.leavesWhenFalse ?? false,
    isAlternative: sides.isAlternative ?? false,
    isUnless,
    text: sides.text,
    span,
  };
  inner.site.condition = condition;
  for (const test of tests) record(inner, test.node, { sort: "test", span: test.span, path: [] });
  // The subject of a list's or a switch's comparisons is shared by them all.
  const operands = tests.flatMap(({ node }) => is(node, "operation") ? node.args : [node]);
  for (const operand of new Set(operands)) {
    if (descendants([operand], 2).length > 1) {
      place.read.inside(operand, { ...place, site: undefined });
    }
  }
  return inner.site;
}

/** Whether the `!` of `node` stands in its own text: `!a`, `not a`, `a not in b`. */
function isNegationWritten(node: Node, negated: Node, { owner }: Place): boolean {
  const [{ start = 0, end = 0 }, inner] = [spanOf(node, {}), spanOf(negated, {})];
  const text = owner.source.text.slice(start, end);
  const isWider = inner.start !== undefined && inner.start > start;
  return isWider ? /^(!|not\b)/.test(text) : / not |!~/.test(text) || inner.start === undefined;
}
