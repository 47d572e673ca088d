/** Symfony's constraints: attributes on properties and classes, and those of a form's fields. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Call, Module, Node } from "../../../../../lib/model/form.ts";
import { entryOf, is, lastName } from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";
import {
  among,
  bound,
  check,
  type Constraint,
  type Limit,
  matching,
  nested,
  REQUIRED,
  type Unit,
} from "../../code/validation/constraints.ts";
import {
  annotationsOf,
  type Library,
  optionsOf,
  packageOf,
  placeOf,
  type Scanner,
} from "../../code/validation/library.ts";
import { shortened } from "../../code/values/shorten.ts";
import { Keeper, keptRules } from "./_kept.ts";
import { patternOf } from "./laravel.ts";

const LIBRARY = "symfony form";
/** Symfony's own namespace, and the one in which an application keeps its constraints. */
const CONSTRAINTS = /\bValidator\b/;
const COMPARISONS = new Map<string, Limit>([
  ["GreaterThan", "above"],
  ["GreaterThanOrEqual", "min"],
  ["LessThan", "below"],
  ["LessThanOrEqual", "max"],
]);
const SIGNS = new Map<string, Limit>([
  ["Positive", "above"],
  ["PositiveOrZero", "min"],
  ["Negative", "below"],
  ["NegativeOrZero", "max"],
]);
const RANGES = new Map<string, Unit>([
  ["Length", "characters"],
  ["Count", "items"],
  ["Range", undefined],
]);

/** Keeps the `constraints` of each `$builder->add("name", Type::class, […])`. */
export function formConstraints(_module: Module, file: ParsedFile): Scanner {
  const keeper = new Keeper(LIBRARY);
  return {
    notice(node, site) {
      if (node.kind !== "call" || lastName(node) !== "add") return undefined;
      const [field, value] = [node.args[0], entryOf(node.args[2], "constraints")];
      if (typeof field !== "string" || value === undefined) return undefined;
      const { line } = is(node.callee, "access") ? node.callee : node;
      const scope = site.scope.replace(/\.buildForm$/, "");
      return keeper.keep(scope, [{ field, value: shortened(value, file), line }]);
    },
  };
}

/** The constraints of a class or form. */
export const symfonyConstraints: Library = (found, folder) => [
  ...keptRules(found, { library: LIBRARY, folder }, (field, value) => [
    { field, constraints: readAll(value) },
  ]),
  ...found.declaration.declares !== "class" ? [] : [
    { field: "", constraints: constraintsOn(found, folder), at: placeOf(found) },
    ...membersOf(found).filter(({ declaration }) => declaration.declares === "value").map((it) => (
      { field: it.declaration.name, constraints: constraintsOn(it, folder), at: placeOf(it) }
    )),
  ],
];

function constraintsOn(found: Found, folder: Folder): Constraint[] {
  return annotationsOf(found, folder).filter(isConstraint).flatMap(read);
}

function isConstraint(annotation: Call): boolean {
  const { callee } = annotation;
  return CONSTRAINTS.test(is(callee, "declared") ? callee.name : packageOf(annotation));
}

function readAll(value: Node): Constraint[] {
  return (is(value, "list") ? value.items : [value]).filter((it) => is(it, "call")).flatMap(read);
}

function read(call: Call): Constraint[] {
  // Before there were named arguments, one array held the options.
  const [given] = call.args;
  const isOptions = is(given, "table") && lastName(call) !== "Choice";
  const all = isOptions ? given : optionsOf(call);
  const entries = is(all, "table")
    ? all.entries.filter(({ key }) => !/message$/i.test(`${key}`))
    : [];
  const options: Node = { kind: "table", entries: entries.filter(({ key }) => key !== "groups") };
  const constraints = readPlain(lastName(call), isOptions ? undefined : given, options);
  const groups = entryOf(all, "groups");
  return is(groups, "list")
    ? [nested(`in groups ${groups.items.toSorted()}`, constraints)]
    : constraints;
}

function readPlain(name: string, first: Node | undefined, options: Node): Constraint[] {
  const main = (key: string): Node => entryOf(options, key) ?? first ?? null;
  const [comparison, sign] = [COMPARISONS.get(name), SIGNS.get(name)];
  if (comparison && main("value") !== null) return [bound(comparison, main("value"))];
  if (sign) return [bound(sign, 0)];
  if (RANGES.has(name)) {
    return (["min", "max", "exactly"] as const).flatMap((limit) => {
      const value = limit === "exactly" ? main(limit) : entryOf(options, limit) ?? null;
      return value === null ? [] : [bound(limit, value, { unit: RANGES.get(name) })];
    });
  }
  if (name === "NotNull") return [REQUIRED];
  if (name === "Regex" && entryOf(options, "match") !== false) {
    return [matching(patternOf(main("pattern")))];
  }
  if (name === "All") return [nested("each", readAll(main("constraints")))];
  if (name === "Sequentially") return readAll(main("constraints"));
  const choices = name === "Choice" ? main("choices") : null;
  if (is(choices, "list")) return [among(choices.items)];
  return [
    check(splitIdentifier(name).join(" "), first === undefined ? [options] : [first, options]),
  ];
}
