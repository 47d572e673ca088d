/** Laravel's arrays of rules: in form requests, `validate`, `Validator::make` and `$rules`. */
import type { Compound, Module, Node } from "../../../../../lib/model/form.ts";
import { is, lastName, operandsOf } from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import {
  among,
  bound,
  check,
  type Constraint,
  type Limit,
  matching,
  ofType,
  OPTIONAL,
  REQUIRED,
  type Unit,
} from "../../code/validation/constraints.ts";
import type { Library, Scanner } from "../../code/validation/library.ts";
import { shortened } from "../../code/values/shorten.ts";
import type { Site } from "../../code/values/sites.ts";
import { Keeper, keptRules } from "./_kept.ts";

const LIBRARY = "laravel rules";
const HOLDS_RULES = /rules$/i;
const VALIDATES = /^(?:validate|validateWithBag|validator|make)$/;
const TYPES = wordSet("string integer int numeric boolean bool array file image date");
/** One of these shows that an array holds rules. */
const USUAL = wordSet(`
  required nullable sometimes present filled min max between size in email url uuid exists unique
  confirmed accepted regex mimes ${[...TYPES].join(" ")}`);
const LIMITS = new Map<string, Limit[]>([
  ["min", ["min"]],
  ["max", ["max"]],
  ["size", ["exactly"]],
  ["between", ["min", "max"]],
  ["digits", ["exactly"]],
  ["digits_between", ["min", "max"]],
]);

/** Keeps each entry of an array of rules, and each later `$rules["a"] = …`. */
export function ruleArrays(_module: Module, file: ParsedFile): Scanner {
  const keeper = new Keeper(LIBRARY);
  return {
    notice(node, site) {
      const entries = entriesOf(node);
      if (!entries.some(({ value }) => looksLikeRules(value))) return undefined;
      const scope = holderOf(node, site);
      return scope === undefined ? undefined : keeper.keep(
        scope,
        entries.flatMap(({ key, value, line }) =>
          typeof key === "string" ? [{ field: key, value: shortened(value, file), line }] : []
        ),
      );
    },
  };
}

function entriesOf(node: Compound): { key?: Node; value: Node; line?: number }[] {
  if (node.kind !== "assign") return node.kind === "table" ? node.entries : [];
  const { target, value, line } = node;
  const key = is(target, "access") ? target.name : operandsOf(target, "[]")?.[1];
  return [{ key, value, line }];
}

function looksLikeRules(value: Node): boolean {
  if (is(value, "list")) return value.items.some((it) => !is(it, "list") && looksLikeRules(it));
  const text = operandsOf(value, "text")?.[0] ?? value;
  if (is(text, "operation")) return text.operator === "text" && looksLikeRules(text);
  return typeof text === "string" && text.split("|").some((it) => USUAL.has(it.split(/[:_]/)[0]));
}

/** A form request's rules are its class's, and those of a call are its method's. */
function holderOf(node: Compound, site: Site): string | undefined {
  const { ancestors } = site;
  const parent = ancestors.at(-1);
  if (is(parent, "call") && VALIDATES.test(lastName(parent))) {
    const isOther = lastName(parent) === "make" &&
      !(is(parent.callee, "access") && /validat/i.test(lastName(parent.callee.of)));
    // The array after the rules holds their messages.
    const rules = parent.args.filter((it) => is(it, "table")).find((it) =>
      it.entries.some(({ value }) => looksLikeRules(value))
    );
    return isOther || rules !== node ? undefined : site.scope;
  }
  const names = ancestors.flatMap((it) => it.kind === "declaration" ? it.name : []);
  const variable = is(node, "assign") ? lastName(operandsOf(node.target, "[]")?.[0]) : "";
  if (![...names, variable].some((it) => HOLDS_RULES.test(it))) return undefined;
  // One array may hold the rules of several actions.
  const key = is(parent, "table") && parent.entries.find(({ value }) => value === node)?.key;
  return site.scope.replace(/\.rules$/, "") + (typeof key === "string" ? `.${key}` : "");
}

/** The rules that {@link ruleArrays} kept. */
export const laravelRules: Library = (found, folder) =>
  keptRules(found, { library: LIBRARY, folder }, (field, value) => {
    const rules = is(value, "list")
      ? value.items
      : typeof value === "string"
      ? value.split("|")
      : [value];
    return [{ field, constraints: rules.flatMap((it) => read(it, unitOf(rules))) }];
  });

/** What `min` and `max` count. For a file it is kilobytes, which are left as an amount. */
function unitOf(rules: readonly Node[]): Unit {
  const has = (names: RegExp): boolean =>
    rules.some((it) => typeof it === "string" && names.test(it));
  if (has(/^(?:array|list)\b/)) return "items";
  return has(/^(?:int|numeric|decimal|file|image|mime)/) ? undefined : "characters";
}

function read(rule: Node, unit: Unit): Constraint[] {
  if (typeof rule !== "string") {
    const [values] = is(rule, "call") && lastName(rule) === "in" ? rule.args : [];
    return [is(values, "list") ? among(values.items) : check("rule", [rule])];
  }
  const [name, rest = ""] = rule.trim().split(/:(.*)/s);
  const args = rest === "" ? [] : rest.split(",");
  const limits = LIMITS.get(name);
  if (limits) {
    const counts = name.startsWith("digits") ? "digits" : unit;
    return limits.map((limit, at) => bound(limit, args[at] ?? null, { unit: counts }));
  }
  if (name === "" || name === "bail") return [];
  if (name === "required") return [REQUIRED];
  if (name === "sometimes") return [OPTIONAL];
  if (name === "in") return [among(args)];
  if (name === "regex") return [matching(patternOf(rest))];
  return [TYPES.has(rule) ? ofType(rule) : check(name.replaceAll("_", " "), args)];
}

/** A pattern of PHP, which has its delimiters and flags in the string. */
export function patternOf(written: Node): Node {
  const [, , source, flags] =
    typeof written === "string" && /^(\W)(.*)\1([a-z]*)$/is.exec(written) || [];
  return source === undefined ? written : { kind: "pattern", source, flags };
}
