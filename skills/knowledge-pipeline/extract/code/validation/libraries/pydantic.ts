/** Pydantic models and settings, SQLModel, and FastAPI's parameters. */
import { inheritedMembers, lineageOf, membersOf } from "../../values/classes.ts";
import type { Evaluator } from "../../values/evaluate.ts";
import {
  type Expression,
  is,
  isScalar,
  lastName,
  namedArgument,
  operandsOf,
} from "../../values/expression.ts";
import type { Found } from "../../values/notes.ts";
import { render } from "../../values/render.ts";
import { check, type Constraint, defaulting, OPTIONAL, REQUIRED } from "../constraints.ts";
import { type Library, marksOf, packageOf, placeOf } from "../library.ts";
import { isField, readType } from "./_pydantic_types.ts";

const MODEL = /^(BaseModel|SQLModel|BaseSettings|RootModel|GenericModel)$/;
const PACKAGE = /^(pydantic|sqlmodel|ninja|beanie|fastapi_users\.schemas)/;
const CONFIG_CONSTRAINT = /^(extra|strict|\w*(min|max)_\w*length)$/;

/** The constraints on a model's fields, inherited ones included, and its validators. */
export const pydantic: Library = (found, evaluator) => {
  if (found.declaration.kind !== "class") return [];
  const lineage = lineageOf(found, evaluator);
  const isModel = (base: Expression): boolean =>
    PACKAGE.test(packageOf(base))
      ? !/Enum$|Error$/.test(lastName(base))
      : MODEL.test(lastName(base));
  const isDataclass = marksOf(found, evaluator).some((it) => packageOf(it).startsWith("pydantic"));
  if (!isDataclass && !lineage.outside.some(isModel)) return [];

  const isSettings = lineage.outside.some((base) => lastName(base) === "BaseSettings");
  const members = inheritedMembers(lineage);
  const validators = members.filter(({ declaration }) => declaration.kind === "function");
  const validatorsOf = (field: string): Constraint[] =>
    validators.filter((it) => targetsOf(it).includes(field))
      .map((it) => check("validator", [evaluator.evaluate(it.declaration.value ?? null, it)]));
  const rules = members.flatMap((member) => {
    const field = member.declaration.name;
    const own = constraintsOn(member, evaluator, isSettings);
    const constraints = own && [...own, ...validatorsOf(field)];
    // A setting with only a type and a default is reported among the constants.
    const isPlain = isSettings && constraints?.every((it) => it.isType || it === OPTIONAL);
    return constraints && !isPlain ? [{ field, constraints, at: placeOf(member) }] : [];
  });
  const whole = [...validatorsOf("*"), ...members.flatMap((it) => configured(it, evaluator))];
  return [...rules, { field: "", constraints: whole }];
};

/** The constraints on a function's parameters. */
export const fastapiParameters: Library = (found, evaluator) => {
  if (found.declaration.kind !== "function") return [];
  return membersOf(found).filter(({ declaration }) => declaration.kind === "parameter")
    .map((parameter) => ({
      field: parameter.declaration.name,
      constraints: constraintsOn(parameter, evaluator, false) ?? [],
      at: placeOf(parameter),
    }));
};

/** The fields that a validator checks; `*` for the whole model. */
function targetsOf({ declaration }: Found): Expression[] {
  const mark = declaration.marks?.find((it) => lastName(it).endsWith("validator"));
  return is(mark, "call") && mark.args.length > 0 ? mark.args : ["*"];
}

function constraintsOn(
  member: Found,
  evaluator: Evaluator,
  isSetting: boolean,
): Constraint[] | undefined {
  const { kind, name, annotation, value: written } = member.declaration;
  if (kind === "function" || annotation === undefined || /^(_|model_config$)/.test(name)) return;
  // The annotation of `date: date = None` does not mean the field itself.
  const isOwnName = new RegExp(`\\b${name}\\b`).test(render(annotation));
  const type = evaluator.evaluate(annotation, isOwnName ? { path: member.path } : member);
  const value = written === undefined ? undefined : evaluator.evaluate(written, member);
  if (lastName(operandsOf(type, "[]")?.[0] ?? type) === "ClassVar") return undefined;
  if (lastName(value) === "Relationship") return undefined;

  const field = is(value, "call") && isField(value) ? value : undefined;
  const { constraints, fields } = readType(type, field);
  const fallback = field || value === undefined ? fields.map(defaultOf).find(isGiven) : value;
  if (!isGiven(fallback)) return [...constraints, REQUIRED];
  const isShown = fallback !== null && !isSetting;
  return [...constraints, OPTIONAL, ...isShown ? [defaulting(fallback, name)] : []];
}

function isGiven(value: Expression | undefined): value is Expression {
  return isScalar(value) || (value !== undefined && lastName(value) !== "...");
}

function defaultOf(field: Expression): Expression | undefined {
  if (!is(field, "call")) return undefined;
  const factory = namedArgument(field, "default_factory");
  if (is(factory, "lambda")) return factory.body;
  if (factory !== undefined) return { kind: "call", callee: factory, args: [] };
  return field.args.length > 0 ? field.args[0] : namedArgument(field, "default");
}

/** The options of `model_config` or of an inner `Config` that limit what a model takes. */
function configured(member: Found, evaluator: Evaluator): Constraint[] {
  const { name, value = null, members = [] } = member.declaration;
  if (name !== "model_config" && name !== "Config") return [];
  const config = evaluator.evaluate(value, member);
  const options: [Expression | undefined, Expression | undefined][] = is(config, "call")
    ? config.named ?? []
    : is(config, "table")
    ? config.entries.map((it) => [it.key, it.value])
    : members.map((it) => [it.name, evaluator.evaluate(it.value ?? null, member)]);
  return options.filter(([key, it]) => CONFIG_CONSTRAINT.test(`${key}`) && it !== "ignore")
    .map(([key, it = null]) => check(`${key}`, [it]));
}
