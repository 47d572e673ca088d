/** Takes a condition apart into its smallest tests, each in one spelling and without negation. */
import type { Node, Operation, Span } from "../../model/form.ts";
import { is, isScalar, lastName } from "../../model/nodes.ts";
import { wordSet } from "../../text/word_set.ts";
import { spanOf } from "../expressions.ts";
import type { Formula } from "../part.ts";
import { isQuestion } from "../vocabulary.ts";

/** A test, and the code that it was made from. */
export interface Test {
  node: Node;
  span: Span;
}

const LOGIC = wordSet("! && || == != < <= > >= in is");
const SIZES = wordSet("length size count len strlen");
const SAYS_ABSENT = wordSet(`
  nil blank empty isempty isblank isnull isnil isnone isnullorempty isnullorwhitespace`);
const SAYS_PRESENT = wordSet(`
  present any ispresent isnotempty isnotblank nonnull issome hasvalue isset filled hastext boolean bool`);
const SAYS_EQUAL = wordSet("equals equal eql");
const SAYS_CONTAINS = wordSet("includes include contains has");
const MAX_ALTERNATIVES = 50;

const plain = (name: string): string => name.replace(/[_?]/g, "").toLowerCase();

/** Whether `node` is logic or a comparison, and not a value with a fallback as in `size || 20`. */
export function isPredicate(node: Node | undefined): node is Operation {
  if (!is(node, "operation") || !LOGIC.has(node.operator)) return false;
  const last = node.args.at(-1)!;
  const isValue = (isScalar(last) && typeof last !== "boolean") || is(last, "table") ||
    lastName(last) === "undefined" || is(last, "list") || is(last, "markup");
  return !(isValue && (node.operator === "||" || node.operator === "&&"));
}

/** Whether `node` is a call that answers yes or no, by its name. */
export function isQuestionCall(node: Node): boolean {
  const name = plain(lastName(node));
  const isIdiom = [SAYS_ABSENT, SAYS_PRESENT, SAYS_EQUAL, SAYS_CONTAINS].some((it) => it.has(name));
  return is(node, "call") &&
    (isQuestion(lastName(node)) || (isIdiom && name !== "include" && !name.startsWith("bool")));
}

/** The tests of `condition`, and how they combine. */
export function takeApart(condition: Node, around: Span): { tests: Test[]; formula: Formula } {
  const tests: Test[] = [];

  function test(node: Node, span: Span): Formula {
    return { test: tests.push({ node: assigned(node), span }) - 1 };
  }

  function compared(operator: string, args: Node[], span: Span): Formula {
    return test({ kind: "operation", operator, args: args.map(assigned) }, span);
  }

  function equal(a: Node, b: Node, span: Span): Formula {
    if (isScalar(a) && !isScalar(b)) return equal(b, a, span);
    if (b === true) return read(a, span);
    if (b === false) return { not: read(a, span) };
    if (b === null || b === "" || lastName(b) === "undefined") return { not: test(a, span) };
    const sized = b === 0 ? sizedThing(a) : undefined;
    return sized === undefined ? compared("==", [a, b], span) : { not: test(sized, span) };
  }

  function less(a: Node, b: Node, span: Span): Formula {
    const filled = a === 0 ? sizedThing(b) : undefined;
    if (filled !== undefined) return test(filled, span);
    const empty = b === 1 ? sizedThing(a) : undefined;
    return empty === undefined ? compared("<", [a, b], span) : { not: test(empty, span) };
  }

  function among(item: Node, list: Node, span: Span): Formula {
    return is(list, "list") && list.items.length <= MAX_ALTERNATIVES
      ? { any: list.items.map((it) => equal(item, it, span)) }
      : compared("in", [item, list], span);
  }

  function operation(node: Operation, span: Span): Formula {
    const [a, b] = node.args;
    switch (node.operator) {
      case "!":
        return { not: read(a, span, span) };
      case "&&":
        return { all: node.args.map((it) => read(it, span)) };
      case "||":
        return { any: node.args.map((it) => read(it, span)) };
      case "==":
        return equal(a, b, span);
      case "!=":
        return { not: equal(a, b, span) };
      case "<":
        return less(a, b, span);
      case ">":
        return less(b, a, span);
      case ">=":
        return { not: less(a, b, span) };
      case "<=":
        return { not: less(b, a, span) };
      case "in":
        return among(a, b, span);
      default:
        return test(node, span);
    }
  }

  /** The calls that libraries offer in place of an operator. */
  function idiom(node: Node, span: Span): Formula | undefined {
    const name = plain(lastName(node));
    const target = is(node, "call") ? node.callee : node;
    const args = is(node, "call") ? node.args : [];
    if (args.some((it) => is(it, "function"))) return undefined;
    if (is(target, "name") && /^(and|or)$/.test(name)) {
      const operands = args.map((it) => read(it, span));
      return name === "and" ? { all: operands } : { any: operands };
    }
    const receiver = is(target, "access") ? target.of : undefined;
    if (name === "between" && receiver !== undefined && args.length === 2) {
      return {
        all: [{ not: less(receiver, args[0], span) }, { not: less(args[1], receiver, span) }],
      };
    }
    const [a, b] = receiver === undefined || args.length > 1 ? args : [receiver, ...args];
    if (a === undefined) return undefined;
    if (SAYS_ABSENT.has(name)) return { not: test(b ?? a, span) };
    if (SAYS_PRESENT.has(name)) return test(b ?? a, span);
    if (b === undefined) return SIZES.has(name) ? test(a, span) : undefined;
    if (SAYS_EQUAL.has(name)) return equal(a, b, span);
    if (name === "inarray") return among(a, b, span);
    return SAYS_CONTAINS.has(name) && args.length === 1 ? among(b, a, span) : undefined;
  }

  function read(node: Node, around: Span, span = spanOf(node, around)): Formula {
    if (is(node, "operation")) return operation(node, span);
    return idiom(node, span) ?? test(node, span);
  }

  return { formula: read(condition, around), tests };
}

/** `if (order = find(id))` tests what is found. */
function assigned(node: Node): Node {
  const isNaming = (is(node, "assign") && !node.operator) || is(node, "declaration");
  return isNaming ? node.value ?? node : node;
}

/** What `node` takes the length of. */
function sizedThing(node: Node): Node | undefined {
  if (!SIZES.has(plain(lastName(node)))) return undefined;
  const target = is(node, "call") ? node.callee : node;
  if (is(node, "call") && node.args.length > 0) {
    return is(target, "name") ? node.args[0] : undefined;
  }
  return is(target, "access") ? target.of : undefined;
}

/** Whether `formula` holds when each test is as `truth` says. */
export function holds(formula: Formula, truth: (test: number) => boolean): boolean {
  if ("test" in formula) return truth(formula.test);
  if ("not" in formula) return !holds(formula.not, truth);
  return "all" in formula
    ? formula.all.every((it) => holds(it, truth))
    : formula.any.some((it) => holds(it, truth));
}

/** Whether the test at `index` counts towards `formula`, or against it. Nothing if it is absent. */
export function polarityOf(formula: Formula, index: number): boolean | undefined {
  if ("test" in formula) return formula.test === index ? true : undefined;
  if ("not" in formula) {
    const inner = polarityOf(formula.not, index);
    return inner === undefined ? undefined : !inner;
  }
  for (const operand of "all" in formula ? formula.all : formula.any) {
    const polarity = polarityOf(operand, index);
    if (polarity !== undefined) return polarity;
  }
  return undefined;
}
