/** Expressions that have a plainer equal. Each rule is given one whose parts are plain already. */
import type { Call, Compound, Node, Operation } from "../../model/form.ts";
import { dottedName, is, lastName, operandsOf, operation, reference } from "../../model/nodes.ts";
import { isPredicate } from "../read/logic.ts";
import { anyOf, mapping, plainIteration } from "./collections.ts";
import { areSame, exactKey } from "./keys.ts";

const IN_BRACES = /\{(\w*)\}/g;
const AFTER_PERCENT = /%(?:\((\w+)\))?[sdv]/g;
const FORMATS = /^(fmt\.Sprintf|[sS]tring\.[fF]ormat|sprintf|format)$/;
const MAKES_LIST = /^(set|list|tuple)$/;
const SAYS_INCLUDES = /^(includes|include\?|[cC]ontains|hasOwnProperty|(has_)?key\?)$/;
const SIGNS = new Map([["zero?", "=="], ["positive?", ">"], ["negative?", "<"]]);
const TESTS_OWN_KEY = /^Object\.(hasOwn|prototype\.hasOwnProperty\.call)$/;

/** The plain form of `node`, unless that is the node itself. */
export function plainExpression(node: Compound): Node | undefined {
  if (is(node, "operation")) return plainOperation(node);
  return is(node, "call") ? plainCall(node) : undefined;
}

/** Whether `node` holds, as true or false. */
function truthOf(node: Node): Node {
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

function plainOperation({ operator, args }: Operation): Node | undefined {
  const [a, b] = args;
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
      // The form has no mark for `?.`, which makes such a test needless.
      if (dottedName(a) !== "" && isReadIn(a, b)) return b;
      return operandsOf(b, operator) && chained(operator, args);
    }
    case "||":
      return operandsOf(b, operator) && chained(operator, args);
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

function plainCall(call: Call): Node | undefined {
  const { callee, args, args: [a, b], named = [] } = call;
  const [name, own] = [dottedName(callee), lastName(callee)];
  const receiver = is(callee, "access") ? callee.of : undefined;
  if (typeof receiver === "string" && /^format(ted)?$/.test(own)) {
    return filled(receiver, args, new Map(named));
  }
  if (typeof a === "string" && FORMATS.test(name)) return filled(a, args.slice(1), new Map(named));
  if (name === "dict" && args.length === 0) {
    return { kind: "table", entries: named.map(([key, value]) => ({ key, value })) };
  }
  if (named.length > 0) return undefined;
  if (args.length === 2) {
    if (/^(math\.)?(min|max)$/i.test(name)) return bound(own.toLowerCase(), args);
    if (name === "getattr" && typeof b === "string") return { kind: "access", of: a, name: b };
    if (own === "get" && b === null) return { ...call, args: [a] };
    if (name === "super" && is(b, "name")) return { ...call, args: [] };
    if (name === "isinstance" && is(b, "list") && b.items.length > 0) {
      return chained("||", b.items.map((it) => ({ ...call, args: [a, it] })));
    }
    if (name === "map" && is(a, "function")) return mapping(a, b);
    if (name === "range" && a === 0) return { ...call, args: [b] };
    if (name === "slices.Contains") return operation("in", [b, a]);
    return TESTS_OWN_KEY.test(name) ? operation("in", [b, a]) : undefined;
  }
  if (args.length === 0) {
    if (MAKES_LIST.test(name)) return joined([]);
    if (SIGNS.has(own) && receiver !== undefined) return operation(SIGNS.get(own)!, [receiver, 0]);
    const isNow = /^(getTime|valueOf)$/.test(own) && is(receiver, "call") &&
      receiver.args.length === 0;
    return isNow && lastName(receiver) === "Date" ? method(receiver.callee, "now", []) : undefined;
  }
  if (args.length > 1) return undefined;
  if (/^(bool|Boolean|boolval)$/.test(name)) return truthOf(a);
  // The form does not tell a comprehension of a set from one of a list, and repeats may matter.
  if (MAKES_LIST.test(name) && (is(a, "list") || (is(a, "loop") && name !== "set"))) return a;
  if (/^(list|Array\.from)$/.test(name)) return joined([a]);
  if (name === "any" && is(a, "loop")) {
    const [given, ...more] = a.body;
    return is(given, "jump") && more.length === 0 ? anyOf(a, given.value ?? null) : undefined;
  }
  if (receiver === undefined) return undefined;
  if (/^(start|end)swith$/.test(own) && is(a, "list") && a.items.length > 0) {
    return chained("||", a.items.map((it) => method(receiver, own, [it])));
  }
  if (own === "test" && is(receiver, "pattern")) return method(a, "match", [receiver]);
  if (SAYS_INCLUDES.test(own)) return operation("in", [a, receiver]);
  if (own === "dig") return operation("[]", [receiver, a]);
  return plainIteration(call, receiver);
}

/** Operands joined from the left, however they were grouped. */
export function chained(operator: string, operands: readonly Node[]): Node {
  const flat = (node: Node): Node[] => operandsOf(node, operator)?.flatMap(flat) ?? [node];
  return operands.flatMap(flat).reduce((left, right) => operation(operator, [left, right]));
}

/** Parts joined as text, however they were put together. */
function text(parts: readonly Node[]): Node {
  const flat: Node[] = [];
  for (const part of parts.flatMap((it) => operandsOf(it, "text") ?? [it])) {
    const last = flat.at(-1);
    const isConverted = is(part, "call") && /^(str|String)$/.test(dottedName(part.callee));
    if (typeof part === "string" && typeof last === "string") flat[flat.length - 1] += part;
    else if (part !== "") flat.push(isConverted && part.args.length === 1 ? part.args[0] : part);
  }
  return operation("text", flat);
}

/** A format with its arguments in their places, if each placeholder is a plain one. */
function filled(format: string, args: Node[], named: Map<string, Node>): Node | undefined {
  const parts: Node[] = [];
  let [from, next] = [0, 0];
  // A query that is filled in by braces may still hold `%s` for its driver.
  const placeholder = format.search(IN_BRACES) < 0 ? AFTER_PERCENT : IN_BRACES;
  for (const { 0: written, 1: key = "", index } of format.matchAll(placeholder)) {
    const value = /^\d*$/.test(key) ? args[key ? Number(key) : next++] : named.get(key);
    if (value === undefined) return undefined;
    parts.push(format.slice(from, index), value);
    from = index + written.length;
  }
  // An argument that no placeholder took would be lost, and a change to it with it.
  const isWhole = [...args, ...named.values()].every((it) => parts.includes(it) || is(it, "table"));
  return isWhole && from > 0 ? text([...parts, format.slice(from)]) : undefined;
}

function keysOf(table: Node): Map<string, Node> {
  const entries = is(table, "table") ? table.entries : [];
  return new Map(entries.map(({ key, value }) => [`${key}`, value]));
}

function joined(lists: readonly Node[]): Node {
  const items = lists.flatMap((it) => is(it, "list") ? it.items : [operation("...", [it])]);
  return { kind: "list", items };
}

/** The table and the key, where `test` is `key in table` and `read` is `table[key]`. */
function keyReadIn(test: Node, read: Node): Node[] | undefined {
  const place = operandsOf(read, "[]");
  return place && areSame(operandsOf(test, "in"), place.toReversed()) ? place : undefined;
}

/** Whether `use` reads a member of `holder`, or asks if it is positive. */
function isReadIn(holder: Node, use: Node): boolean {
  const read = is(use, "call") ? use.callee : use;
  if (is(read, "access")) return areSame(read.of, holder);
  return is(use, "operation") && use.operator === ">" && areSame(use.args, [holder, 0]);
}

function bound(name: string, args: Node[]): Node {
  const sorted = args.toSorted((a, b) => exactKey(a) < exactKey(b) ? -1 : 1);
  return { kind: "call", callee: reference([name]), args: sorted };
}

function method(of: Node, name: string, args: Node[]): Node {
  return { kind: "call", callee: { kind: "access", of, name }, args };
}
