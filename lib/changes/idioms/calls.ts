/** Calls that have a plainer equal. Each rule is given one whose parts are plain already. */
import type { Call, Node } from "../../model/form.ts";
import { dottedName, is, lastName, method, operation, reference } from "../../model/nodes.ts";
import { anyOf, mapping, plainFiltered, plainIteration } from "./collections.ts";
import { bound, chained, joined, truthOf } from "./operations.ts";
import { filled } from "./texts.ts";

const FORMATS = /^(fmt\.Sprintf|[sS]tring\.[fF]ormat|sprintf|format)$/;
const MAKES_LIST = /^(set|list|tuple)$/;
const SAYS_INCLUDES = /^(includes|include\?|[cC]ontains|hasOwnProperty|(has_)?key\?)$/;
const SIGNS = new Map([["zero?", "=="], ["positive?", ">"], ["negative?", "<"]]);
const ZOD_FORMATS = /^(email|url|uuid|cuid2?|ulid|nanoid|base64)$/;
const TESTS_MEMBERSHIP =
  /^((slices|strings)\.Contains|str_contains|Object\.(hasOwn|prototype\.hasOwnProperty\.call))$/;

/** The plain form of a call, if it has one. */
export function plainCall(call: Call): Node | undefined {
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
  if (args.length === 0) return withoutArguments(call, receiver);
  if (args.length === 1) {
    return functionOfOne(call, a) ??
      (receiver === undefined ? undefined : methodOfOne(call, receiver));
  }
  if (args.length === 2) return functionOfTwo(call, a, b);
  const isEquality = args.length === 3 && b === "=" && /where$/i.test(own);
  return isEquality ? { ...call, args: [a, args[2]] } : undefined;
}

function withoutArguments(call: Call, receiver: Node | undefined): Node | undefined {
  const own = lastName(call);
  if (receiver === undefined) return MAKES_LIST.test(own) ? joined([]) : undefined;
  if (SIGNS.has(own)) return operation(SIGNS.get(own)!, [receiver, 0]);
  if (!is(receiver, "call")) return undefined;
  if (dottedName(receiver.callee) === "z.string" && ZOD_FORMATS.test(own)) {
    return { ...receiver, callee: reference(["z", own]) };
  }
  const isNow = /^(getTime|valueOf)$/.test(own) && lastName(receiver) === "Date" &&
    receiver.args.length === 0;
  return isNow ? method(receiver.callee, "now", []) : plainFiltered(call, receiver);
}

function functionOfOne(call: Call, a: Node): Node | undefined {
  const name = dottedName(call.callee);
  if (name === "z.nativeEnum") return { ...call, callee: reference(["z", "enum"]) };
  if (/^(bool|Boolean|boolval)$/.test(name)) return truthOf(a);
  // The form does not tell a comprehension of a set from one of a list, and repeats may matter.
  if (MAKES_LIST.test(name) && (is(a, "list") || (is(a, "loop") && name !== "set"))) return a;
  if (/^(list|Array\.from)$/.test(name)) return joined([a]);
  if (name !== "any" || !is(a, "loop")) return undefined;
  const [given, ...more] = a.body;
  return is(given, "jump") && more.length === 0 ? anyOf(a, given.value ?? null) : undefined;
}

function methodOfOne(call: Call, receiver: Node): Node | undefined {
  const [own, [a]] = [lastName(call), call.args];
  if (/^(start|end)swith$/.test(own) && is(a, "list") && a.items.length > 0) {
    return chained("||", a.items.map((it) => method(receiver, own, [it])));
  }
  if (own === "test" && is(receiver, "pattern")) return method(a, "match", [receiver]);
  if (SAYS_INCLUDES.test(own)) return operation("in", [a, receiver]);
  return own === "dig" ? operation("[]", [receiver, a]) : plainIteration(call, receiver);
}

function functionOfTwo(call: Call, a: Node, b: Node): Node | undefined {
  const [name, own] = [dottedName(call.callee), lastName(call)];
  if (TESTS_MEMBERSHIP.test(name)) return operation("in", [b, a]);
  if (/^(strings\.HasPrefix|str_starts_with)$/.test(name)) return method(a, "startsWith", [b]);
  if (/^(math\.)?(min|max)$/i.test(name)) return bound(own.toLowerCase(), [a, b]);
  if (name === "getattr" && typeof b === "string") return { kind: "access", of: a, name: b };
  if (own === "get" && b === null) return { ...call, args: [a] };
  if (name === "range" && a === 0) return { ...call, args: [b] };
  if (name === "super" && is(b, "name")) return { ...call, args: [] };
  if (name === "isinstance" && is(b, "list") && b.items.length > 0) {
    return chained("||", b.items.map((it) => ({ ...call, args: [a, it] })));
  }
  return name === "map" && is(a, "function") ? mapping(a, b) : undefined;
}
