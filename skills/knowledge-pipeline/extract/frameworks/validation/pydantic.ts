/** Pydantic models and settings, SQLModel, and FastAPI's parameters. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Declaration, Module, Node } from "../../../../../lib/model/form.ts";
import { inheritedMembers, lineageOf } from "../../../../../lib/model/inheritance.ts";
import {
  called,
  declarationsIn,
  is,
  isScalar,
  lastName,
  namedArgument,
  operandsOf,
  reference,
} from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import {
  check,
  type Constraint,
  defaulting,
  OPTIONAL,
  REQUIRED,
} from "../../code/validation/constraints.ts";
import {
  annotationsOf,
  type Library,
  packageOf,
  placeOf,
  type Scanner,
} from "../../code/validation/library.ts";
import { shortened } from "../../code/values/shorten.ts";
import { isField, readType } from "./_pydantic_types.ts";

const MODEL = /^(BaseModel|SQLModel|BaseSettings|RootModel|GenericModel)$/;
const PACKAGE = /^(pydantic|sqlmodel|ninja|beanie|fastapi_users\.schemas)/;
const SOURCE = /^(Query|Path|Body|Form|Header|Cookie)$/;
const BOUND = /^([gl][et]|m(in|ax)_length|pattern|regex|multiple_of)$/;
const CONFIG_CONSTRAINT = /^(extra|strict|\w*(min|max)_\w*length)$/;

/** The constraints on a model's fields, inherited ones included, and its validators. */
export const pydantic: Library = (found, folder) => {
  if (found.declaration.declares !== "class") return [];
  const lineage = lineageOf(found, folder);
  const isModel = (base: Node): boolean =>
    PACKAGE.test(packageOf(base))
      ? !/Enum$|Error$/.test(lastName(base))
      : MODEL.test(lastName(base));
  const isDataclass = annotationsOf(found, folder).some((it) =>
    packageOf(it).startsWith("pydantic")
  );
  if (!isDataclass && !lineage.outside.some(isModel)) return [];

  const isSettings = lineage.outside.some((base) => lastName(base) === "BaseSettings");
  const members = inheritedMembers(lineage);
  const validators = members.filter(({ declaration }) => declaration.declares === "function");
  const validatorsOf = (field: string): Constraint[] =>
    validators.filter((it) => targetsOf(it).includes(field))
      .map((it) => check("validator", [folder.fold(it.declaration.value ?? null, it)]));
  const rules = members.flatMap((member) => {
    const field = member.declaration.name;
    const own = constraintsOn(member, folder, isSettings);
    const constraints = own && [...own, ...validatorsOf(field)];
    // A setting with only a type and a default is reported among the constants.
    const isPlain = isSettings && constraints?.every((it) => it.isType || it === OPTIONAL);
    return constraints && !isPlain ? [{ field, constraints, at: placeOf(member) }] : [];
  });
  const whole = [...validatorsOf("*"), ...members.flatMap((it) => configured(it, folder))];
  return [...rules, { field: "", constraints: whole }];
};

/** Notes the parameters that FastAPI holds to bounds, as in `limit: int = Query(le=100)`. */
export function boundedParameters(_module: Module, file: ParsedFile): Scanner {
  return {
    notice(node, { ancestors }) {
      if (node.kind !== "call" || !node.named?.some(([key]) => BOUND.test(key))) return undefined;
      const parameter = ancestors.findLast(({ kind }) => kind === "declaration");
      if (!SOURCE.test(lastName(node)) || !is(parameter, "declaration")) return undefined;
      const { declares, name, line, type = reference(["Any"]), value } = parameter;
      if (declares !== "parameter") return undefined;
      const declaration: Declaration = { kind: "declaration", declares, name, line };
      declaration.type = shortened(type, file);
      if (value !== undefined) declaration.value = shortened(value, file);
      return { declaration };
    },
  };
}

/** The constraints on a function's parameters. */
export const fastapiParameters: Library = (found, folder) => {
  if (found.declaration.declares !== "function") return [];
  return membersOf(found).filter(({ declaration }) => declaration.declares === "parameter")
    .map((parameter) => ({
      field: parameter.declaration.name,
      constraints: constraintsOn(parameter, folder, false) ?? [],
      at: placeOf(parameter),
    }));
};

/** The fields that a validator checks; `*` for the whole model. */
function targetsOf({ declaration }: Found): Node[] {
  const annotation = declaration.annotations?.find((it) => lastName(it).endsWith("validator"));
  return is(annotation, "call") && annotation.args.length > 0 ? annotation.args : ["*"];
}

function constraintsOn(
  member: Found,
  folder: Folder,
  isSetting: boolean,
): Constraint[] | undefined {
  const { declares: kind, name, type: annotation, value: written } = member.declaration;
  if (kind === "function" || annotation === undefined || /^(_|model_config$)/.test(name)) return;
  // The annotation of `date: date = None` does not mean the field itself.
  const isOwnName = new RegExp(`\\b${name}\\b`).test(render(annotation));
  const type = folder.fold(annotation, isOwnName ? { path: member.path } : member);
  const value = written === undefined ? undefined : folder.fold(written, member);
  if (lastName(operandsOf(type, "[]")?.[0] ?? type) === "ClassVar") return undefined;
  if (lastName(value) === "Relationship") return undefined;

  const field = is(value, "call") && isField(value) ? value : undefined;
  const { constraints, fields } = readType(type, field);
  const fallback = field || value === undefined ? fields.map(defaultOf).find(isGiven) : value;
  if (!isGiven(fallback)) return [...constraints, REQUIRED];
  const isShown = fallback !== null && !isSetting;
  return [...constraints, OPTIONAL, ...isShown ? [defaulting(fallback, name)] : []];
}

function isGiven(value: Node | undefined): value is Node {
  return isScalar(value) || (value !== undefined && lastName(value) !== "...");
}

function defaultOf(field: Node): Node | undefined {
  if (!is(field, "call")) return undefined;
  const factory = namedArgument(field, "default_factory");
  if (is(factory, "function")) return called(factory);
  if (factory !== undefined) return { kind: "call", callee: factory, args: [] };
  return field.args.length > 0 ? field.args[0] : namedArgument(field, "default");
}

/** The options of `model_config` or of an inner `Config` that limit what a model takes. */
function configured(member: Found, folder: Folder): Constraint[] {
  const { name, value = null, members = [] } = member.declaration;
  if (name !== "model_config" && name !== "Config") return [];
  const config = folder.fold(value, member);
  const options: [Node | undefined, Node | undefined][] = is(config, "call")
    ? config.named ?? []
    : is(config, "table")
    ? config.entries.map((it) => [it.key, it.value])
    : declarationsIn(members).map((it) => [it.name, folder.fold(it.value ?? null, member)]);
  return options.filter(([key, it]) => CONFIG_CONSTRAINT.test(`${key}`) && it !== "ignore")
    .map(([key, it = null]) => check(`${key}`, [it]));
}
