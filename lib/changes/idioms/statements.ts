/** Statements that have a plainer equal. Each rule is given one whose parts are plain already. */
import type {
  Assignment,
  Case,
  Compound,
  Declaration,
  If,
  Loop,
  Match,
  Node,
} from "../../model/form.ts";
import { has, is, lastName, operandsOf, operation, reference } from "../../model/nodes.ts";
import { leaves } from "../read/outcomes.ts";
import { anyOf } from "./collections.ts";
import { areSame } from "./keys.ts";
import { chained, plainChoice } from "./operations.ts";

/** The plain form of `node`, unless that is the node itself. */
export function plainStatement(node: Compound): Node | undefined {
  if (is(node, "if")) return plainBranch(node);
  if (is(node, "match")) return branchOf(node);
  if (!is(node, "declaration")) return undefined;
  return node.declares === "enum" ? withoutCounting(node) : unwrapping(node);
}

/** The one statement that does what two in a row do. */
export function plainPair(first: Node, second: Node): Node | undefined {
  if (!is(second, "jump") || second.how !== "return") return undefined;
  if (is(first, "if")) {
    return first.otherwise.length === 0
      ? plainBranch({ ...first, otherwise: [second] })
      : undefined;
  }
  if (is(first, "loop")) return second.value === false ? searchOf(first) : undefined;
  const isHandedOn = is(second.value, "name") && areSame(targetOf(first), second.value);
  return isHandedOn ? { ...second, value: (first as Assignment | Declaration).value } : undefined;
}

/** A branch that only holds another, or only chooses what to return or to assign. */
function plainBranch(
  { condition, then: [a, ...more], otherwise: [b, ...others] }: If,
): Node | undefined {
  if (more.length + others.length > 0) return undefined;
  if (is(a, "if") && a.otherwise.length === 0 && b === undefined) {
    return { ...a, condition: chained("&&", [condition, a.condition]) };
  }
  if (is(a, "jump") && is(b, "jump") && a.how === "return" && b.how === "return") {
    const hasValues = a.value !== undefined && b.value !== undefined;
    const value = hasValues ? plainChoice(condition, a.value!, b.value!) : undefined;
    return value === undefined ? undefined : { ...a, value };
  }
  const target = targetOf(a);
  if (target === undefined || (b !== undefined && !areSame(target, targetOf(b)))) return undefined;
  const [set, otherwise] = [a, b] as (Assignment | Declaration)[];
  const value = plainChoice(condition, set.value!, otherwise ? otherwise.value! : target);
  return value === undefined ? undefined : { ...set, value };
}

/** What a loop that only returns true at some item does, if false is returned after it. */
function searchOf(loop: Loop): Node | undefined {
  const [branch, ...more] = loop.body;
  const found = [{ kind: "jump", how: "return", value: true }];
  const isSearch = is(branch, "if") && more.length + branch.otherwise.length === 0 &&
    areSame(branch.then, found);
  const value = isSearch ? anyOf(loop, branch.condition) : undefined;
  return value === undefined ? undefined : { kind: "jump", how: "return", value };
}

function targetOf(node: Node | undefined): Node | undefined {
  if (is(node, "assign")) return node.operator ? undefined : node.target;
  return is(node, "declaration") && node.name && node.value !== undefined && !node.annotations
    ? reference([node.name])
    : undefined;
}

/** A match of one pattern, with an arm for all that it does not fit. */
function branchOf({ subject, cases }: Match): If | undefined {
  const isRest = ({ patterns: [first] }: Case): boolean =>
    first === undefined || /^(None|Err)$/.test(lastName(first));
  const [own, rest] = [cases.find((it) => !isRest(it)), cases.find(isRest)];
  const isPlain = cases.length === 2 && cases.every((it) => it.guard === undefined);
  if (!isPlain || !rest || own?.patterns.length !== 1 || !is(own.patterns[0], "call")) {
    return undefined;
  }
  const condition = operation("is", [subject ?? null, own.patterns[0]]);
  return { kind: "if", condition, then: own.body, otherwise: rest.body };
}

/** A variable that takes what a pattern holds, where the function is left if it does not fit. */
function unwrapping({ name, value }: Declaration): Node | undefined {
  if (!is(value, "if") || !leaves(value.otherwise)) return undefined;
  const [subject, pattern] = operandsOf(value.condition, "is") ?? [];
  if (!is(pattern, "call") || !areSame(pattern.args, value.then)) return undefined;
  const fits = operation("is", [subject, { ...pattern, args: [reference([name])] }]);
  return { kind: "if", condition: operation("!", [fits]), then: value.otherwise, otherwise: [] };
}

/** An enum without the numbers that its members would get by counting on. */
function withoutCounting(type: Declaration): Node {
  let next: number | undefined = 0;
  const members = type.members?.map((member) => {
    if (!is(member, "declaration") || !has(member, "variant")) return member;
    const { value = next } = member;
    const isCounted = value === next;
    next = typeof value === "number" ? value + 1 : undefined;
    return isCounted ? { ...member, value: undefined } : member;
  });
  return { ...type, members };
}
