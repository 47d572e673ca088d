/** class-validator, with NestJS's mapped types. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Call, Node } from "../../../../../lib/model/form.ts";
import { entryOf, has, is, lastName } from "../../../../../lib/model/nodes.ts";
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
} from "../../code/validation/constraints.ts";
import { annotationsOf, type Library, packageOf, placeOf } from "../../code/validation/library.ts";
import { choicesOf } from "../../code/values/variants.ts";
import { boundNamed, BOUNDS } from "./bounds.ts";

const MAX_ANCESTORS = 12;

/** The constraints on a class's properties, inherited ones included. */
export const classValidator: Library = (found, folder) =>
  found.declaration.declares === "class" ? rulesOf(found, folder, []) : [];

function rulesOf(found: Found, folder: Folder, below: object[]): Rule[] {
  if (below.includes(found.declaration) || below.length > MAX_ANCESTORS) return [];
  const inherited = folder.basesOf(found)
    .flatMap((base) => rulesFrom(base, folder, [...below, found.declaration]));
  const own = membersOf(found).flatMap((member) => ruleOn(member, folder) ?? []);
  return [...new Map([...inherited, ...own].map((rule) => [rule.field, rule])).values()];
}

function rulesFrom(base: Node, folder: Folder, below: object[]): Rule[] {
  const parent = is(base, "declared") ? folder.declarationOf(base) : undefined;
  if (parent) return rulesOf(parent, folder, below);
  if (!is(base, "call")) return [];
  const rules = base.args.flatMap((argument) => rulesFrom(argument, folder, below));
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

function ruleOn(member: Found, folder: Folder): Rule | undefined {
  const { name, value } = member.declaration;
  const constraints = annotationsOf(member, folder).filter(isValidator)
    .flatMap((annotation) => read(annotation, folder));
  if (constraints.length === 0) return undefined;
  if (!constraints.includes(OPTIONAL)) {
    // The `?` of a property is nothing to class-validator, but is to whoever fills it in.
    constraints.push(has(member.declaration, "optional") ? check("declared optional") : REQUIRED);
  }
  if (value !== undefined) constraints.push(defaulting(folder.valueOf(member), name));
  return { field: name, constraints, at: placeOf(member) };
}

/** Decorators from the project, or from no import, are known only by the library's habit of naming. */
function isValidator(annotation: Call): boolean {
  const origin = packageOf(annotation);
  if (origin.includes("class-validator")) return lastName(annotation) !== "Allow";
  const [limit] = boundNamed(BOUNDS.classValidator, lastName(annotation));
  if (origin === "" && (limit || lastName(annotation) === "Matches")) {
    return true;
  }
  return /^(Is|Validate)[A-Z]/.test(lastName(annotation)) && !/sequelize|typeorm/.test(origin);
}

function read(annotation: Call, folder: Folder): Constraint[] {
  const options = annotation.args.at(-1);
  const constraints = readPlain(annotation, folder);
  if (!is(options, "table")) return constraints;
  const groups = entryOf(options, "groups");
  const grouped = is(groups, "list")
    ? [nested(among(groups.items).text, constraints)]
    : constraints;
  return entryOf(options, "each") === true ? [nested("each", grouped)] : grouped;
}

function readPlain({ callee, args }: Call, folder: Folder): Constraint[] {
  const name = lastName(callee);
  const [limit, , unit] = boundNamed(BOUNDS.classValidator, name);
  if (limit) {
    const limits: Limit[] = name === "Length" ? [limit, "max"] : [limit];
    const values = args.filter((it) => !is(it, "table") && lastName(it) !== "undefined");
    return values.slice(0, limits.length).map((value, at) => bound(limits[at], value, { unit }));
  }
  if (name === "IsOptional") return [OPTIONAL];
  if (name === "Matches" && typeof args[1] !== "string") return [matching(args[0] ?? null)];
  const choices = /^Is(In|Enum)$/.test(name) ? choicesOf(args[0] ?? null, folder) : undefined;
  if (choices) return [among(choices)];
  const words = name.replace(/^Is(?=[A-Z])/, "").replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return [check(words, args.map(withoutCommonOptions))];
}

function withoutCommonOptions(value: Node): Node {
  if (!is(value, "table")) return value;
  return {
    ...value,
    entries: value.entries.filter(({ key }) => key !== "each" && key !== "groups"),
  };
}
