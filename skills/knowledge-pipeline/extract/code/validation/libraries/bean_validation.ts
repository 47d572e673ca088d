/** Jakarta Bean Validation and Hibernate Validator. */
import { inheritedMembers, lineageOf, membersOf } from "../../values/classes.ts";
import type { Evaluator } from "../../values/evaluate.ts";
import { type Call, dottedName, is, lastName, namedArgument } from "../../values/expression.ts";
import type { Found } from "../../values/notes.ts";
import { render, renderSet } from "../../values/render.ts";
import { bound, check, type Constraint, defaulting, matching, nested } from "../constraints.ts";
import type { Unit } from "../constraints.ts";
import { type Library, marksOf, optionsOf, packageOf, placeOf } from "../library.ts";

const PACKAGE = /^(javax|jakarta)\.validation\.|^org\.hibernate\.validator\./;
/** What counts under a wildcard import, or where no import says where it is from. */
const KNOWN =
  /^(Not(Null|Blank|Empty)|Null|Size|Length|Range|(Decimal)?(Min|Max)|Digits|Email|Pattern|URL|(Positive|Negative)(OrZero)?|(Past|Future)(OrPresent)?|Assert(True|False)|Valid|CreditCardNumber|UniqueElements)$/;

type Read = (mark: Call, unit: Unit) => Constraint[];

const between = (mark: Call, unit: Unit): Constraint[] =>
  (["min", "max"] as const).flatMap((limit) => {
    const value = namedArgument(mark, limit);
    return value === undefined ? [] : [bound(limit, value, { unit })];
  });

const limit = (inclusive: "min" | "max", exclusive: "above" | "below"): Read => (mark) => [
  bound(namedArgument(mark, "inclusive") === false ? exclusive : inclusive, mark.args[0] ?? null),
];

const READERS = new Map<string, Read>([
  ["Size", between],
  ["Length", between],
  ["Range", (mark) => between(mark, undefined)],
  ["Min", limit("min", "above")],
  ["DecimalMin", limit("min", "above")],
  ["Max", limit("max", "below")],
  ["DecimalMax", limit("max", "below")],
  ["Digits", (mark) => [
    bound("max", namedArgument(mark, "integer") ?? null, { unit: "digits" }),
    check("decimal places", [namedArgument(mark, "fraction") ?? null]),
  ]],
  ["Pattern", (mark) => {
    const flags = namedArgument(mark, "flags");
    const pattern = matching(namedArgument(mark, "regexp") ?? null, { entire: true });
    return flags === undefined ? [pattern] : [pattern, check("flags", [flags])];
  }],
]);

/** The constraints on a class's fields, getters and record components, or a method's parameters. */
export const beanValidation: Library = (found, evaluator) => {
  const { kind, members } = found.declaration;
  if (!members || isConstraintType(found)) return [];
  const lineage = lineageOf(found, evaluator);
  // A field and its getter may each carry some of the constraints.
  const marked = Map.groupBy(lineage.classes.flatMap(membersOf), (it) => it.declaration.name);
  const rules = inheritedMembers(lineage).filter(({ declaration }) => declaration.kind === "value")
    .map(({ declaration: { name } }) => {
      const all = (marked.get(name) ?? []).filter((it) => it.declaration.kind === "value");
      const constraints = all.flatMap((it) => constraintsOn(it, evaluator));
      const initial = all.find((it) => it.declaration.value !== undefined);
      if (initial && constraints.length > 0) {
        const value = evaluator.bindings.valueOf(initial);
        if (!is(value, "call")) constraints.push(defaulting(value, name));
      }
      return { field: name, constraints, at: placeOf(all[0]) };
    });
  // `@Valid` on a parameter only switches on the rules of its class.
  if (kind === "function") {
    return rules.filter((it) => it.constraints.some(({ text }) => text !== "valid"));
  }
  return [...rules, { field: "", constraints: constraintsOn(found, evaluator) }];
};

function isConstraintType({ declaration }: Found): boolean {
  return declaration.marks?.some((mark) => lastName(mark) === "Constraint") ?? false;
}

function constraintsOn(found: Found, evaluator: Evaluator): Constraint[] {
  const isText = /^(java\.lang\.)?(String|CharSequence)$|^Optional<String>/
    .test(found.declaration.type ?? "");
  const read = (mark: Call, unit: Unit, place: Found, depth: number): Constraint[] => {
    const name = lastName(mark);
    const list = name === "List" && is(mark.args[0], "list") ? mark.args[0].items : undefined;
    if (name === "each" || list) {
      const inner = (list ?? mark.args).filter((it) => is(it, "call"))
        .flatMap((it) => read(it, list ? unit : "characters", place, depth));
      return list || inner.length === 0 ? inner : [nested("each", inner)];
    }
    const own = is(mark.callee, "declared")
      ? evaluator.bindings.declarationOf(mark.callee)
      : undefined;
    if (own) {
      if (!isConstraintType(own) || depth > 5) return [];
      const parts = marksOf(own, evaluator).flatMap((it) => read(it, unit, own, depth + 1));
      return [check(name, [...mark.args, optionsOf(mark)]), ...parts];
    }
    return isStandard(mark, place, evaluator) ? standard(mark, unit) : [];
  };
  return marksOf(found, evaluator)
    .flatMap((mark) => read(mark, isText ? "characters" : "items", found, 0));
}

/** Other libraries have a `@NotNull` too, which only speaks to the compiler. */
function isStandard(mark: Call, { path }: Found, { symbols }: Evaluator): boolean {
  if (lastName(mark) === "Constraint") return false;
  const origin = packageOf(mark);
  if (origin !== "" || is(mark.callee, "access")) {
    return PACKAGE.test(origin || dottedName(mark.callee));
  }
  if (!KNOWN.test(lastName(mark))) return false;
  const wildcards = symbols.importsOf(path).filter((it) => it.wildcard);
  return wildcards.length === 0 || wildcards.some((it) => PACKAGE.test(`${it.specifier}.`));
}

function standard(mark: Call, unit: Unit): Constraint[] {
  const name = lastName(mark);
  const options = optionsOf({ ...mark, named: mark.named?.filter(([key]) => key !== "groups") });
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const constraints = READERS.get(name)?.(mark, unit) ?? [check(words, [...mark.args, options])];
  const groups = namedArgument(mark, "groups");
  if (groups === undefined) return constraints;
  const listed = (is(groups, "list") ? renderSet(groups.items) : render(groups))
    .replaceAll(" . class", "");
  return constraints.map((it) => ({ ...it, text: `${it.text} for ${listed}` }));
}
