/** Operations that have a plainer equal. Each rule is given one whose parts are plain already. */
import type { Node, Operation } from "../../model/form.ts";
import { is, isScalar, method, operandsOf, operation, reference } from "../../model/nodes.ts";
import { isPredicate } from "../read/logic.ts";
import { plainConjunction, plainDisjunction } from "./absence.ts";
import { plainSearch } from "./collections.ts";
import { areSame, exactKey } from "./keys.ts";
import { filled, keysOf, text } from "./texts.ts";

/** Whether `node` holds, as true or false. */
export function truthOf(node: Node): Node {
  const isBoolean = isPredicate(node) && !/^(&&|\|\|)$/.test(node.operator);
  return isBoolean ? node : operation("!", [operation("!", [node])]);
}

/** The plain form of `condition ? a : b`, if it has one. */
export function plainChoice(condition: Node, a: Node, b: Node): Node | undefined {
  const [negated] = operandsOf(condition, "!") ?? [];
  if (negated !== undefined) return plainChoice(negated, b, a) ?? operation("?:", [negated, b, a]);
  const unequal = operandsOf(condition, "!=");
  if (unequal) return plainChoice(operation("!", [operation("==", unequal)]), a, b);
  if (a === true && b === false) return truthOf(condition);
  if (a === false && b === true) return operation("!", [condition]);
  if (areSame(condition, a)) return operation("||", [a, b]);
  const [table, key] = keyReadIn(condition, a) ?? [];
  if (key !== undefined) return method(table, "get", b === null ? [key] : [key, b]);
  if (!is(condition, "operation") || !/^[<>]=?$/.test(condition.operator)) return undefined;
  const [less, more] = condition.operator[0] === "<" ? condition.args : condition.args.toReversed();
  if (areSame([less, more], [a, b])) return bound("min", [a, b]);
  return areSame([more, less], [a, b]) ? bound("max", [a, b]) : undefined;
}

/** The plain form of an operation, if it has one. */
export function plainOperation({ operator, args }: Operation): Node | undefined {
  const [a, b] = args;
  const found = is(a, "call") && isScalar(b) ? plainSearch(a, `${operator} ${b}`) : undefined;
  if (found) return found;
  switch (operator) {
    case "text":
      return text(args);
    case "+":
      if (args.some((it) => typeof it === "string" || operandsOf(it, "text"))) return text(args);
      return args.some((it) => is(it, "list")) ? joined(args) : undefined;
    case "%":
      return typeof a === "string"
        ? filled(a, is(b, "list") ? b.items : [b], keysOf(b))
        : undefined;
    case "==":
    case "!=": {
      const [typed] = b === "undefined" ? operandsOf(a, "typeof") ?? [] : [];
      return typed === undefined ? undefined : operation(operator, [typed, reference([`${b}`])]);
    }
    case "!": {
      const [twice] = operandsOf(a, "!") ?? [];
      return twice !== undefined && truthOf(twice) === twice ? twice : undefined;
    }
    case "&&": {
      const [table, key] = keyReadIn(a, b) ?? [];
      if (key !== undefined) return method(table, "get", [key]);
      return operandsOf(b, operator) ? chained(operator, args) : plainConjunction(a, b);
    }
    case "||":
      return operandsOf(b, operator) ? chained(operator, args) : plainDisjunction(a, b);
    case "in": {
      const keys = is(b, "call") && b.args.length === 0 && b.callee;
      return keys && is(keys, "access") && keys.name === "keys"
        ? operation("in", [a, keys.of])
        : undefined;
    }
    case "?:":
      return plainChoice(a, b, args[2]);
  }
}

/** Operands joined from the left, however they were grouped. */
export function chained(operator: string, operands: readonly Node[]): Node {
  const flat = (node: Node): Node[] => operandsOf(node, operator)?.flatMap(flat) ?? [node];
  return operands.flatMap(flat).reduce((left, right) => operation(operator, [left, right]));
}

/** The items of some lists in one, with a spread for each that is not written out. */
export function joined(lists: readonly Node[]): Node {
  const items = lists.flatMap((it) => is(it, "list") ? it.items : [operation("...", [it])]);
  return { kind: "list", items };
}

/** The table and the key, where `test` is `key in table` and `read` is `table[key]`. */
function keyReadIn(test: Node, read: Node): Node[] | undefined {
  const place = operandsOf(read, "[]");
  return place && areSame(operandsOf(test, "in"), place.toReversed()) ? place : undefined;
}

/** `min` or `max` of some values, in whatever order they are given. */
export function bound(name: string, args: Node[]): Node {
  const sorted = args.toSorted((a, b) => exactKey(a) < exactKey(b) ? -1 : 1);
  return { kind: "call", callee: reference([name]), args: sorted };
}
