/** class-validator, with NestJS's mapped types. */
import { membersOf } from "../../values/classes.ts";
import type { Evaluator } from "../../values/evaluate.ts";
import { type Call, entryOf, type Expression, is, lastName } from "../../values/expression.ts";
import { choicesOf } from "../../values/members.ts";
import type { Found } from "../../values/notes.ts";
import {
  among,
  bound,
  check,
  type Constraint,
  defaulting,
  type Limit,
  matching,
  nested,
  OPTIONAL,
  REQUIRED,
  type Rule,
  type Unit,
} from "../constraints.ts";
import { type Library, marksOf, packageOf, placeOf } from "../library.ts";

const BOUNDS = new Map<string, [Limit[], Unit]>([
  ["Min", [["min"], undefined]],
  ["Max", [["max"], undefined]],
  ["MinLength", [["min"], "characters"]],
  ["MaxLength", [["max"], "characters"]],
  ["Length", [["min", "max"], "characters"]],
  ["ArrayMinSize", [["min"], "items"]],
  ["ArrayMaxSize", [["max"], "items"]],
]);
const MAX_ANCESTORS = 12;

/** The constraints on a class's properties, inherited ones included. */
export const classValidator: Library = (found, evaluator) =>
  found.declaration.kind === "class" ? rulesOf(found, evaluator, []) : [];

function rulesOf(found: Found, evaluator: Evaluator, below: object[]): Rule[] {
  if (below.includes(found.declaration) || below.length > MAX_ANCESTORS) return [];
  const inherited = evaluator.bindings.basesOf(found)
    .flatMap((base) => rulesFrom(base, evaluator, [...below, found.declaration]));
  const own = membersOf(found).flatMap((member) => ruleOn(member, evaluator) ?? []);
  return [...new Map([...inherited, ...own].map((rule) => [rule.field, rule])).values()];
}

function rulesFrom(base: Expression, evaluator: Evaluator, below: object[]): Rule[] {
  const parent = is(base, "declared") ? evaluator.bindings.declarationOf(base) : undefined;
  if (parent) return rulesOf(parent, evaluator, below);
  if (!is(base, "call")) return [];
  const rules = base.args.flatMap((argument) => rulesFrom(argument, evaluator, below));
  const keys = is(base.args[1], "list") ? base.args[1].items : [];
  switch (lastName(base)) {
    case "PickType":
      return rules.filter(({ field }) => keys.includes(field));
    case "OmitType":
      return rules.filter(({ field }) => !keys.includes(field));
    case "PartialType":
      return rules.map((rule) => ({
        ...rule,
        constraints: rule.constraints.map((it) => it === REQUIRED ? OPTIONAL : it),
      }));
    default:
      return rules;
  }
}

function ruleOn(member: Found, evaluator: Evaluator): Rule | undefined {
  const { name, value, optional } = member.declaration;
  const constraints = marksOf(member, evaluator).filter(isValidator)
    .flatMap((mark) => read(mark, evaluator));
  if (constraints.length === 0) return undefined;
  if (!constraints.includes(OPTIONAL)) {
    // The `?` of a property is nothing to class-validator, but is to whoever fills it in.
    constraints.push(optional ? check("declared optional") : REQUIRED);
  }
  if (value !== undefined) constraints.push(defaulting(evaluator.bindings.valueOf(member), name));
  return { field: name, constraints, at: placeOf(member) };
}

/** Decorators from the project, or from no import, are known only by the library's habit of naming. */
function isValidator(mark: Call): boolean {
  const origin = packageOf(mark);
  if (origin.includes("class-validator")) return lastName(mark) !== "Allow";
  if (origin === "" && (BOUNDS.has(lastName(mark)) || lastName(mark) === "Matches")) return true;
  return /^(Is|Validate)[A-Z]/.test(lastName(mark)) && !/sequelize|typeorm/.test(origin);
}

function read(mark: Call, evaluator: Evaluator): Constraint[] {
  const options = mark.args.at(-1);
  const constraints = readPlain(mark, evaluator);
  if (!is(options, "table")) return constraints;
  const groups = entryOf(options, "groups");
  const grouped = is(groups, "list")
    ? [nested(among(groups.items).text, constraints)]
    : constraints;
  return entryOf(options, "each") === true ? [nested("each", grouped)] : grouped;
}

function readPlain({ callee, args }: Call, evaluator: Evaluator): Constraint[] {
  const name = lastName(callee);
  const [limits, unit] = BOUNDS.get(name) ?? [];
  if (limits) {
    const values = args.filter((it) => !is(it, "table") && lastName(it) !== "undefined");
    return values.slice(0, limits.length).map((value, at) => bound(limits[at], value, { unit }));
  }
  if (name === "IsOptional") return [OPTIONAL];
  if (name === "Matches" && typeof args[1] !== "string") return [matching(args[0] ?? null)];
  const choices = /^Is(In|Enum)$/.test(name) ? choicesOf(args[0] ?? null, evaluator) : undefined;
  if (choices) return [among(choices)];
  const words = name.replace(/^Is(?=[A-Z])/, "").replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return [check(words, args.map(withoutCommonOptions))];
}

function withoutCommonOptions(value: Expression): Expression {
  if (!is(value, "table")) return value;
  return {
    ...value,
    entries: value.entries.filter(({ key }) => key !== "each" && key !== "groups"),
  };
}
