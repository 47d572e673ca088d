/** Active Record's and Active Model's validations, enums and scopes. */
import type { Call, Compound, Module, Node } from "../../../../../lib/model/form.ts";
import { called, entryOf, is, lastName, operandsOf, walk } from "../../../../../lib/model/nodes.ts";
import { render, shorten } from "../../../../../lib/model/render.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import {
  among,
  bound,
  check,
  type Constraint,
  defaulting,
  type Limit,
  matching,
  nested,
  REQUIRED,
  type Rule,
  type Unit,
} from "../../code/validation/constraints.ts";
import { type Library, optionsOf, type Scanner } from "../../code/validation/library.ts";
import { shortened } from "../../code/values/shorten.ts";
import { Keeper, keptRules } from "./_kept.ts";

const LIBRARY = "active record";
const VALIDATES = /^validates(?:!|_(\w+)_of)?$/;
/** The calls with which a scope picks rows. Others only sort or load them. */
const FILTERS = /^(?:where|not|having|missing)$/;
const CONDITIONS = ["if", "unless", "on"];
/** Options that only word an error, and those that name an enum's methods. */
const INERT =
  /^_?(?:message|too_long|too_short|wrong_length|strict|prefix|suffix|scopes|validate|instance_methods|default)$/;
const LIMITS = new Map<Node | undefined, Limit>([
  ["minimum", "min"],
  ["maximum", "max"],
  ["is", "exactly"],
  ["greater_than", "above"],
  ["greater_than_or_equal_to", "min"],
  ["equal_to", "exactly"],
  ["less_than", "below"],
  ["less_than_or_equal_to", "max"],
]);
const LONGEST_SCOPE = 240;

/** Keeps the calls of a class body, with the options of any `with_options` round them. */
export function modelCalls(_module: Module, file: ParsedFile): Scanner {
  const keeper = new Keeper(LIBRARY);
  return {
    notice(node, site) {
      if (node.kind !== "call" || !isRule(node)) return undefined;
      const owner = site.ancestors.findLast((it) => it.kind === "declaration");
      if (owner?.declares !== "class" && owner?.declares !== "interface") return undefined;
      const shared = site.ancestors.filter((it) => it.kind === "call")
        .flatMap((it) => lastName(it) === "with_options" ? it.named ?? [] : []);
      if (!is(node.callee, "name") && shared.length === 0) return undefined;
      const callee: Node = { kind: "name", name: lastName(node) };
      const value = shortened({ ...node, callee, named: [...shared, ...node.named ?? []] }, file);
      return keeper.keep(site.scope, [{ field: "", value, line: node.line }]);
    },
  };
}

function isRule(call: Call): boolean {
  const name = lastName(call);
  if (name !== "scope") return name === "enum" || name === "validate" || VALIDATES.test(name);
  let picksRows = false;
  walk(call.args, (node: Compound) => void (picksRows ||= FILTERS.test(lastName(node))));
  return picksRows && typeof call.args[0] === "string";
}

/** The rules that {@link modelCalls} kept. */
export const activeRecord: Library = (found, folder) =>
  keptRules(found, { library: LIBRARY, folder }, (_, call) => is(call, "call") ? read(call) : []);

function read(call: Call): Rule[] {
  const [name, options] = [lastName(call), optionsOf(call)];
  const fields = call.args.flatMap(itemsIn)
    .filter((it) => typeof it === "string");
  if (name === "enum") return enumsOf(call);
  if (name === "scope") {
    const text = `selects ${shorten(render(called(call.args[1] ?? null)), LONGEST_SCOPE)}`;
    return [{ field: fields[0], constraints: [{ text }] }];
  }
  // A check of the model's own goes by its method, whose body `--since` compares.
  if (name === "validate") {
    return [{ field: "", constraints: conditional(fields.map((it) => check(it)), options) }];
  }
  const [, only] = VALIDATES.exec(name) ?? [];
  const validators = only ? [[only, options] as const] : call.named ?? [];
  const constraints = validators.flatMap(([kind, value]) => validator(kind, value));
  const all = only ? constraints : conditional(constraints, options);
  return fields.map((field) => ({ field, constraints: all }));
}

/** `enum :status, [:a]`, `enum :status, a: 0` or `enum status: { a: 0 }`. */
function enumsOf(call: Call): Rule[] {
  const [name, given] = call.args;
  const named = call.named?.filter(([key]) => !INERT.test(key)) ?? [];
  const enums = typeof name === "string"
    ? [[name, given ?? optionsOf({ ...call, named })] as const]
    : named;
  const fallback = call.named?.find(([key]) => /^_?default$/.test(key))?.[1];
  return enums.map(([field, values]) => ({
    field,
    constraints: [choice(values), ...fallback === undefined ? [] : [defaulting(fallback, field)]],
  }));
}

function choice(values: Node): Constraint {
  if (is(values, "table")) return among(values.entries.map(({ key = null }) => key));
  if (is(values, "list")) return among(values.items);
  // `%w[a b].index_by(&:itself)` and `NAMES.keys` have the same members.
  const callee = is(values, "call") ? values.callee : values;
  const isSame = is(callee, "access") && /^(?:index_\w+|keys|freeze|to_h)$/.test(callee.name);
  return isSame ? choice(callee.of) : check("one of", [values]);
}

function validator(kind: string, value: Node): Constraint[] {
  if (value === false || CONDITIONS.includes(kind) || INERT.test(kind)) return [];
  const entries = is(value, "table") ? value.entries : [{ key: "in", value }];
  const options = entries.filter(({ key, value }) =>
    !CONDITIONS.includes(`${key}`) && !INERT.test(`${key}`) && !(key === "in" && value === true)
  );
  const unit = kind === "length" || kind === "size" ? "characters" : undefined;
  const whole = unit !== undefined || entryOf(value, "only_integer") === true;
  const own = options.flatMap(({ key = null, value }): Constraint[] => {
    const limit = LIMITS.get(key);
    if (limit) return [bound(limit, value, { unit, whole })];
    if (kind === "format" && (key === "with" || key === "in")) return [matching(value)];
    if (key === "scope") return [check("unique per", itemsIn(value))];
    if (key !== "in" && key !== "within") return [option(`${key}`, value)];
    if (kind === "exclusion") return [check("none of", [value])];
    return rangeOf(value, unit) ?? [kind === "inclusion" ? choice(value) : check(kind, [value])];
  });
  const isImplied = /^(?:length|size|format|inclusion|exclusion|comparison)$/.test(kind) ||
    entryOf(value, "scope") !== undefined || (!is(value, "table") && own.length > 0);
  const word = { presence: REQUIRED, uniqueness: check("unique"), numericality: check("number") };
  const named = new Map(Object.entries(word)).get(kind) ?? check(kind.replaceAll("_", " "));
  return conditional(isImplied ? own : [named, ...own], value);
}

function itemsIn(value: Node): Node[] {
  return is(value, "list") ? value.items : [value];
}

function option(key: string, value: Node): Constraint {
  return check(key.replaceAll("_", " "), value === true ? [] : [value]);
}

function rangeOf(value: Node, unit: Unit): Constraint[] | undefined {
  const [least, most] = operandsOf(value, "..") ?? [];
  if (least === undefined || !is(value, "operation")) return undefined;
  return [
    ...least === null ? [] : [bound("min", least, { unit })],
    ...most === null ? [] : [bound(value.written ? "below" : "max", most, { unit })],
  ];
}

function conditional(constraints: Constraint[], options: Node): Constraint[] {
  const label = CONDITIONS.flatMap((key) => {
    const value = entryOf(options, key);
    if (value === undefined) return [];
    return `${key} ${typeof value === "string" ? value : shorten(render(called(value)), 120)}`;
  }).join(" ");
  return label && constraints.length > 0 ? [nested(label, constraints)] : constraints;
}
