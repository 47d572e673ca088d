/** Searches, filters and mappings of a collection that have a plainer equal. */
import type { Call, Func, Loop, Node } from "../../model/form.ts";
import {
  dottedName,
  is,
  lastName,
  method,
  operandsOf,
  operation,
  reference,
  resultOf,
} from "../../model/nodes.ts";
import { namesIn } from "../expressions.ts";
import { areSame } from "./keys.ts";

/** To put `find` for one of the others changes how the answer is given, and not what is sought. */
const SAYS_ANY = /^(some|find|any\??|Any|anyMatch)$/;
const TAKES_A_TEST = /^(Any|Count|First|Last|Single)(OrDefault)?(Async)?$/;
const GIVES_POSITION = /^(strpos|strings\.Index)$/;
const OPPOSITES = new Map([["select", "reject"], ["filter", "reject"], ["reject", "select"]]);

/** The plain form of a call whose one argument is applied to each item of `over`. */
export function plainIteration(call: Call, over: Node): Node | undefined {
  const [name, [each]] = [lastName(call), call.args];
  if (is(each, "access") && each.reflects && /^\p{Lu}/u.test(lastName(each.of))) {
    const byMember = { ...call, args: [operation("&", [each.name])] };
    return plainIteration(byMember, over) ?? byMember;
  }
  if (operandsOf(each, "&")?.length === 1) return SAYS_ANY.test(name) ? any(over, each) : undefined;
  const [target, result] = is(each, "function") ? partsOf(each) : [];
  if (target === undefined || result === undefined) return undefined;
  if (SAYS_ANY.test(name)) return anyOf({ target, over }, result);
  const [negated] = OPPOSITES.has(name) ? operandsOf(result, "!") ?? [] : [];
  const member = memberOf(target, negated ?? result);
  if (negated === undefined) return member && { ...call, args: [member] };
  const test = member ??
    { ...each as Func, body: [{ kind: "jump", how: "return", value: negated }] };
  return { ...call, ...method(over, OPPOSITES.get(name)!, [test]) };
}

/** `First(test)`, where `call` is the `First()` of `receiver` and that is `Where(test)`. */
export function plainFiltered(call: Call, receiver: Node): Node | undefined {
  if (!is(receiver, "call") || !is(receiver.callee, "access")) return undefined;
  const [name, { of }] = [lastName(call), receiver.callee];
  if (lastName(receiver) !== "Where" || !TAKES_A_TEST.test(name)) return undefined;
  const joined: Call = { ...receiver, callee: { kind: "access", of, name } };
  return plainIteration(joined, of) ?? joined;
}

/** What is asked where `call` gives a position, which is put to a `comparison` such as `!= -1`. */
export function plainSearch({ callee, args }: Call, comparison: string): Node | undefined {
  const [within, sought, ...more] = GIVES_POSITION.test(dottedName(callee))
    ? args
    : is(callee, "access") && /^[iI]ndexOf$/.test(callee.name)
    ? [callee.of, ...args]
    : [];
  if (sought === undefined || more.length > 0) return undefined;
  if (comparison === "== 0") return method(within, "startsWith", [sought]);
  const isIn = operation("in", [sought, within]);
  if (/^(!= (-1|false)|> -1|>= 0)$/.test(comparison)) return isIn;
  return /^(== (-1|false)|< 0)$/.test(comparison) ? operation("!", [isIn]) : undefined;
}

/** The comprehension that gives the result of `each` for every item. */
export function mapping(each: Func, over: Node): Node | undefined {
  const [target, value] = partsOf(each);
  if (value === undefined) return undefined;
  return { kind: "loop", target, over, body: [{ kind: "jump", how: "yield", value }] };
}

/** Whether `test` holds for any item of a loop. */
export function anyOf(
  { target, over }: Pick<Loop, "target" | "over">,
  test: Node,
): Node | undefined {
  if (!is(target, "name") || target.name === "" || over === undefined) return undefined;
  const [item, sought] = operandsOf(test, "==") ?? [];
  if (areSame(item, target) && !namesIn(sought).includes(target.name)) {
    return operation("in", [sought, over]);
  }
  const member = memberOf(target, test);
  return member ? any(over, member) : any({ kind: "loop", target, over, body: [test] });
}

function any(...args: Node[]): Node {
  return { kind: "call", callee: reference(["any"]), args };
}

/** The parameter and the result of a function that has one of each. */
function partsOf(each: Func): [target?: Node, result?: Node] {
  const [only, ...more] = each.parameters;
  return only?.name && more.length === 0 ? [reference([only.name]), resultOf(each)] : [];
}

/** `&:name`, where `result` is just that member of `target`. */
function memberOf(target: Node, result: Node): Node | undefined {
  const isBare = is(result, "call") && result.args.length === 0 && !result.named;
  const read = isBare ? result.callee : result;
  return is(read, "access") && areSame(read.of, target) ? operation("&", [read.name]) : undefined;
}
