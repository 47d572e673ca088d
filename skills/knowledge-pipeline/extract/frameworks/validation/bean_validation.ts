/** Jakarta Bean Validation and Hibernate Validator. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Call } from "../../../../../lib/model/form.ts";
import { inheritedMembers, lineageOf } from "../../../../../lib/model/inheritance.ts";
import { dottedName, is, lastName, namedArgument } from "../../../../../lib/model/nodes.ts";
import { render, renderSet } from "../../../../../lib/model/render.ts";
import {
  bound,
  check,
  type Constraint,
  defaulting,
  matching,
  nested,
} from "../../code/validation/constraints.ts";
import type { Unit } from "../../code/validation/constraints.ts";
import {
  annotationsOf,
  type Library,
  optionsOf,
  packageOf,
  placeOf,
} from "../../code/validation/library.ts";

const PACKAGE = /^(javax|jakarta)\.validation\.|^org\.hibernate\.validator\./;
/** What counts under a wildcard import, or where no import says where it is from. */
const KNOWN =
  /^(Not(Null|Blank|Empty)|Null|Size|Length|Range|(Decimal)?(Min|Max)|Digits|Email|Pattern|URL|(Positive|Negative)(OrZero)?|(Past|Future)(OrPresent)?|Assert(True|False)|Valid|CreditCardNumber|UniqueElements)$/;

type Read = (annotation: Call, unit: Unit) => Constraint[];

const between = (annotation: Call, unit: Unit): Constraint[] =>
  (["min", "max"] as const).flatMap((limit) => {
    const value = namedArgument(annotation, limit);
    return value === undefined ? [] : [bound(limit, value, { unit })];
  });

const limit = (inclusive: "min" | "max", exclusive: "above" | "below"): Read => (annotation) => [
  bound(
    namedArgument(annotation, "inclusive") === false ? exclusive : inclusive,
    annotation.args[0] ?? null,
  ),
];

const READERS = new Map<string, Read>([
  ["Size", between],
  ["Length", between],
  ["Range", (annotation) => between(annotation, undefined)],
  ["Min", limit("min", "above")],
  ["DecimalMin", limit("min", "above")],
  ["Max", limit("max", "below")],
  ["DecimalMax", limit("max", "below")],
  ["Digits", (annotation) => [
    bound("max", namedArgument(annotation, "integer") ?? null, { unit: "digits" }),
    check("decimal places", [namedArgument(annotation, "fraction") ?? null]),
  ]],
  ["Pattern", (annotation) => {
    const flags = namedArgument(annotation, "flags");
    const pattern = matching(namedArgument(annotation, "regexp") ?? null, { entire: true });
    return flags === undefined ? [pattern] : [pattern, check("flags", [flags])];
  }],
]);

/** The constraints on a class's fields, getters and record components, or a method's parameters. */
export const beanValidation: Library = (found, folder) => {
  const { declares: kind, members } = found.declaration;
  if (!members || isConstraintType(found)) return [];
  const lineage = lineageOf(found, folder);
  // A field and its getter may each carry some of the constraints.
  const annotated = Map.groupBy(lineage.classes.flatMap(membersOf), (it) => it.declaration.name);
  const rules = inheritedMembers(lineage).filter(({ declaration }) =>
    declaration.declares === "value"
  )
    .map(({ declaration: { name } }) => {
      const all = (annotated.get(name) ?? []).filter((it) => it.declaration.declares === "value");
      const constraints = all.flatMap((it) => constraintsOn(it, folder));
      const initial = all.find((it) => it.declaration.value !== undefined);
      if (initial && constraints.length > 0) {
        const value = folder.valueOf(initial);
        if (!is(value, "call")) constraints.push(defaulting(value, name));
      }
      return { field: name, constraints, at: placeOf(all[0]) };
    });
  // `@Valid` on a parameter only switches on the rules of its class.
  if (kind === "function") {
    return rules.filter((it) => it.constraints.some(({ text }) => text !== "valid"));
  }
  return [...rules, { field: "", constraints: constraintsOn(found, folder) }];
};

function isConstraintType({ declaration }: Found): boolean {
  return declaration.annotations?.some((annotation) => lastName(annotation) === "Constraint") ??
    false;
}

function constraintsOn(found: Found, folder: Folder): Constraint[] {
  const isText = /^(java\.lang\.)?(String|CharSequence)$|^Optional\[String\]/
    .test(render(found.declaration.type ?? null));
  const read = (annotation: Call, unit: Unit, place: Found, depth: number): Constraint[] => {
    const name = lastName(annotation);
    const list = name === "List" && is(annotation.args[0], "list")
      ? annotation.args[0].items
      : undefined;
    if (name === "each" || list) {
      const inner = (list ?? annotation.args).filter((it) => is(it, "call"))
        .flatMap((it) => read(it, list ? unit : "characters", place, depth));
      return list || inner.length === 0 ? inner : [nested("each", inner)];
    }
    const own = is(annotation.callee, "declared")
      ? folder.declarationOf(annotation.callee)
      : undefined;
    if (own) {
      if (!isConstraintType(own) || depth > 5) return [];
      const parts = annotationsOf(own, folder).flatMap((it) => read(it, unit, own, depth + 1));
      return [check(name, [...annotation.args, optionsOf(annotation)]), ...parts];
    }
    return isStandard(annotation, place, folder) ? standard(annotation, unit) : [];
  };
  return annotationsOf(found, folder)
    .flatMap((annotation) => read(annotation, isText ? "characters" : "items", found, 0));
}

/** Other libraries have a `@NotNull` too, which only speaks to the compiler. */
function isStandard(annotation: Call, { path }: Found, { binder }: Folder): boolean {
  if (lastName(annotation) === "Constraint") return false;
  const origin = packageOf(annotation);
  if (origin !== "" || is(annotation.callee, "access")) {
    return PACKAGE.test(origin || dottedName(annotation.callee));
  }
  if (!KNOWN.test(lastName(annotation))) return false;
  const wildcards = (binder.sources.module(path)?.imports ?? []).filter((it) => it.wildcard);
  return wildcards.length === 0 || wildcards.some((it) => PACKAGE.test(`${it.specifier}.`));
}

function standard(annotation: Call, unit: Unit): Constraint[] {
  const name = lastName(annotation);
  const options = optionsOf({
    ...annotation,
    named: annotation.named?.filter(([key]) => key !== "groups"),
  });
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const constraints = READERS.get(name)?.(annotation, unit) ??
    [check(words, [...annotation.args, options])];
  const groups = namedArgument(annotation, "groups");
  if (groups === undefined) return constraints;
  const listed = (is(groups, "list") ? renderSet(groups.items) : render(groups))
    .replaceAll(" . class", "");
  return constraints.map((it) => ({ ...it, text: `${it.text} for ${listed}` }));
}
