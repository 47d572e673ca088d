/** Reads statements, and the conditions that they branch on. */
import type { Assignment, If, Jump, Match, Node } from "../../model/form.ts";
import { is, isScalar, lastName, operation } from "../../model/nodes.ts";
import type { ChangeKind } from "../change.ts";
import { constantOf, settingOf } from "../constants.ts";
import { isSymbolic, spanOf } from "../expressions.ts";
import { isInPolicy, type Owner } from "../part.ts";
import * as says from "../vocabulary.ts";
import { readCall } from "./calls.ts";
import { asResult, readCondition } from "./conditions.ts";
import { isQuestionCall } from "./logic.ts";
import { decisionOf, isInert, leaves, stronger } from "./outcomes.ts";
import { at, declareLocals, inside, type Place, record } from "./place.ts";
import { readStatus } from "./statuses.ts";
import { readValue } from "./values.ts";

/** Reads each statement of `body`. */
export function readBody(body: readonly Node[], place: Place): void {
  body.forEach((node, index) => readStatement(node, place, () => body.slice(index + 1, index + 9)));
}

/** Reads a branch. Where a branching is an expression, one may end in a bare literal as its value. */
function readBranch(body: readonly Node[], place: Place): void {
  readBody(body, place);
  const last = body.at(-1);
  if (isScalar(last)) readValue(last, place);
}

/** Reads one statement. `rest` gives those that follow it. */
export function readStatement(node: Node, outer: Place, rest = (): Node[] => []): void {
  if (isScalar(node)) return;
  const place = at(outer, node);
  switch (node.kind) {
    case "declaration":
      return place.read.declaration(node, place);
    case "assign":
      return readAssignment(node, place);
    case "if":
      return readIf(node, place, rest());
    case "match":
      return readMatch(node, place);
    case "jump":
      return readJump(node, place);
    case "loop":
      if (node.target !== undefined) declareLocals(node.target, place, true);
      if (node.over !== undefined) readValue(node.over, place);
      if (node.condition !== undefined) {
        const sides = { decides: "repeats", whenTrue: node.body, whenFalse: [] } as const;
        readCondition(node.condition, place, sides);
      }
      return readBody(node.body, place);
    case "try":
      for (const { name } of node.handlers) {
        if (name) declareLocals({ kind: "name", name }, place, true);
      }
      return [node.body, ...node.handlers.map(({ body }) => body), node.finally ?? []]
        .forEach((body) => readBody(body, place));
    case "block":
      return readBody(node.body, place);
    case "call":
    case "access":
      return readCall(node, place, "statement");
    default:
      return readValue(node, place);
  }
}

function readAssignment({ target, value, operator, ...span }: Assignment, place: Place): void {
  const isVariable = is(target, "name") || is(target, "list");
  if (isVariable && place.owner.isFunction) {
    declareLocals(target, place, false, operator ? undefined : value);
  }
  const key = is(target, "operation") ? target.args.at(-1) : target;
  const name = typeof key === "string" ? key : lastName(key);
  const inner = isVariable
    ? asVariable(name, value, place)
    : { ...place, path: [name], site: undefined, isVariable };
  if (is(target, "operation") && name === "") readValue(key!, { ...inner, place: "key" });
  const holder = is(target, "operation") ? target.args[0] : is(target, "access") && target.of;
  if (is(holder, "name") && !holder.self && name !== "" && isResponse(holder.name, place.owner)) {
    record({ ...inner, kind: "payload" }, "sent");
  }
  const isArithmetic = operator !== undefined && /^[-+*/%]$/.test(operator);
  readValue(
    isArithmetic ? { ...span, kind: "operation", operator, args: [target, value] } : value,
    inner,
  );
}

/** The place of a variable's value. A table that a function builds up is what it gives. */
export function asVariable(name: string, value: Node, place: Place): Place {
  const kind = is(value, "table") && kindOfResult(place.owner.shortName);
  const isResult = kind === "validation" || kind === "payload";
  return {
    ...place,
    site: undefined,
    isVariable: true,
    ...isResult ? { kind, path: [] } : { path: [name] },
  };
}

/** Whether the keys that are set on a variable go to the caller. */
function isResponse(variable: string, { shortName }: Owner): boolean {
  return (kindOfResult(shortName) === "payload" && !/(option|setting|config)s?$/i.test(variable)) ||
    /^\$?(dto|\w+(Dto|DTO))$/.test(variable);
}

/** `rest` is what follows the statement. An `else if` has none of its own. */
function readIf(node: If, place: Place, rest?: Node[]): void {
  const { condition, then, otherwise } = node;
  // A translation that a variable is given is a value like any other.
  if (place.isVariable || ![...then, ...otherwise].every(isInert)) {
    const follows = leaves(then) && otherwise.length === 0;
    const whenFalse = follows ? rest ?? [] : otherwise;
    const yes = decisionOf(then);
    // What follows an early return is the other side only if it leaves at once.
    const next = rest?.find((it) => !isInert(it));
    const no = follows && !is(next, "jump") ? "branches" : decisionOf(whenFalse);
    const decides = stronger(yes, no);
    // What the branch ends in says what the condition is for. It may be written before it.
    const [only, ...more] = then.filter((it) => !isInert(it));
    const isBare = (it: Node): boolean => is(it, "jump") && it.value === undefined;
    const isOutcome = yes !== "branches" && only === then[0] &&
      (more.length === 0 || (is(only, "assign") && more.every(isBare)));
    const end = Math.max(spanOf(only, node).end ?? 0, spanOf(condition, {}).end ?? 0);
    const span = isOutcome ? { start: node.start, end } : undefined;
    const leavesWhenFalse = decides !== yes;
    const isAlternative = !rest && leavesWhenFalse && decides === "refuses";
    const sides = { decides, whenTrue: then, whenFalse, leavesWhenFalse, isAlternative, span };
    readCondition(condition, place, sides);
  }
  readBranch(then, place);
  const [next, ...others] = otherwise;
  if (is(next, "if") && others.length === 0) readIf(next, at(place, next));
  else readBranch(otherwise, place);
}

/** Each arm is read as the comparison that an `if` would make. */
function readMatch({ subject, cases }: Match, place: Place): void {
  const written = (node: Node): string => {
    const { start, end } = spanOf(node, {});
    return isScalar(node)
      ? JSON.stringify(node)
      : place.owner.source.text.slice(start ?? 0, end ?? 0);
  };
  for (const arm of cases) {
    const inner = { ...place, span: arm.start === undefined ? place.span : arm };
    const sides = { decides: decisionOf(arm.body), whenTrue: arm.body, whenFalse: [] };
    const label = arm.patterns.map(written).join(", ");
    if (subject === undefined) {
      for (const test of arm.patterns) readCondition(test, inner, sides);
    } else if (arm.patterns.length > 0) {
      const test = operation("in", [subject, { kind: "list", items: arm.patterns }]);
      const text = (patterns: string): string => `${written(subject)} is ${patterns}`;
      const { parts } = readCondition(test, inner, { ...sides, text: text(label) });
      if (parts.length === arm.patterns.length) {
        parts.forEach((part, index) => part.text = text(written(arm.patterns[index])));
      }
    }
    if (arm.guard !== undefined) readCondition(arm.guard, inner, sides);
    readBranch(arm.body, { ...place, place: label });
  }
}

function readJump({ how, value }: Jump, place: Place): void {
  if (value === undefined) return;
  const inner: Place = { ...inside(place, ""), site: undefined, isVariable: true };
  if (how === "throw") {
    record(inner, value, { sort: "step", path: ["throw"] });
    return readStatus([value], inner);
  }
  // A result that is remembered for the next call is the result all the same.
  if (is(value, "assign") && /^(\|\||\?\?)$/.test(value.operator ?? "")) {
    return readJump({ kind: "jump", how, value: value.value }, place);
  }
  const { shortName } = place.owner;
  const isOwnResult = how === "return" && place.path.length === 0;
  if (
    isOwnResult && !isScalar(value) && !is(value, "table") && !is(value, "list") &&
    !/^(Ok|Err)$/.test(lastName(value)) && (answersQuestion(place.owner) || isQuestionCall(value))
  ) {
    return void readCondition(value, inner, asResult("answers"));
  }
  if (is(value, "list") && !value.items.every((it) => typeof it === "string" || isSymbolic(it))) {
    // Several results, such as a value and an error, are no list of members.
    return value.items.forEach((it) => readValue(it, at(inner, it)));
  }
  if (is(value, "call") && !constantOf(value) && !settingOf(value)) {
    return readCall(value, inner, "result");
  }
  const kind = isOwnResult && is(value, "table") ? kindOfResult(shortName) : undefined;
  readValue(value, { ...inner, kind: kind ?? place.kind });
}

function answersQuestion(owner: Owner): boolean {
  return says.isQuestion(owner.shortName) ||
    (isInPolicy(owner) && /polic|voter/i.test(owner.source.path + owner.name));
}

function kindOfResult(name: string): ChangeKind | undefined {
  if (name === "rules") return "validation";
  if (says.holdsFilter(name)) return "query";
  return says.serializes(name) || /^to.*(DTO|Dto)$/.test(name) ? "payload" : undefined;
}
