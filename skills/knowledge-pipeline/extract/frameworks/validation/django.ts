/** The fields of Django's models and forms, and of Django REST framework's serializers. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Call, Node } from "../../../../../lib/model/form.ts";
import { inheritedMembers, lineageOf } from "../../../../../lib/model/inheritance.ts";
import { dottedName, is, lastName, namedArgument } from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import {
  among,
  check,
  type Constraint,
  defaulting,
  nested,
  ofType,
} from "../../code/validation/constraints.ts";
import { type Library, packageOf, placeOf } from "../../code/validation/library.ts";
import { choicesOf } from "../../code/values/variants.ts";
import { fromOption, type Holding } from "./_python_options.ts";

const PACKAGE = /^(django|rest_framework)/;
const FIELD = /(Field|ForeignKey)$/;
const COMPUTED = /^(SerializerMethodField|ReadOnlyField|GenericForeignKey|Hyperlinked\w+)$/;
/** Writing one of these out as `False` changes nothing. */
const OFF_BY_DEFAULT =
  /^(null|blank|unique|primary_key|allow_\w*(null|blank)|\w+_only|auto_now\w*)$/;
const VALIDATORS = new Map([
  ["MinValueValidator", "min_value"],
  ["MaxValueValidator", "max_value"],
  ["MinLengthValidator", "min_length"],
  ["MaxLengthValidator", "max_length"],
  ["RegexValidator", "regex"],
]);

/** The constraints on a class's fields, inherited ones included, and those of its `Meta`. */
export const django: Library = (found, folder) => {
  if (found.declaration.declares !== "class") return [];
  const lineage = lineageOf(found, folder);
  const hasDjangoBase = lineage.outside.some(isFromDjango);
  const rules = inheritedMembers(lineage).flatMap((member) => {
    const { name, value: written } = member.declaration;
    if (!is(written, "call") || !FIELD.test(lastName(written))) return [];
    const value = folder.fold(written, member);
    if (!is(value, "call") || COMPUTED.test(lastName(value))) return [];
    if (!hasDjangoBase && !isFromDjango(value.callee)) return [];
    if (namedArgument(value, "read_only") === true) return [];
    return [{
      field: name,
      constraints: constraintsOf(value, name, folder),
      at: placeOf(member),
    }];
  });
  if (!hasDjangoBase && rules.length === 0) return [];
  const meta = membersOf(found).find(({ declaration }) => declaration.name === "Meta");
  const whole = meta ? membersOf(meta).flatMap((option) => fromMeta(option, folder)) : [];
  return [...rules, { field: "", constraints: whole, at: meta && placeOf(meta) }];
};

/** With no import to say otherwise, the usual names of its modules are taken at their word. */
function isFromDjango(reference: Node): boolean {
  const from = packageOf(reference);
  return from ? PACKAGE.test(from) : /^(models|forms|serializers)\./.test(dottedName(reference));
}

function constraintsOf(field: Call, name: string, folder: Folder): Constraint[] {
  const type = lastName(field);
  const holding: Holding = {
    unit: /^(List|Array)/.test(type) ? "items" : "characters",
    whole: type.includes("Integer"),
  };
  const isRelation = /ForeignKey|ToOne|ToMany/.test(type);
  const target = isRelation ? field.args[0] ?? namedArgument(field, "to") : undefined;
  const targetName = typeof target === "string" ? target : target && render(target);
  // Elsewhere the first argument is a label.
  const leading = { RegexField: "regex", ChoiceField: "choices", ArrayField: "child" }[type];
  const options: [string, Node][] = [...field.named ?? []];
  if (leading && field.args.length > 0) options.push([leading, field.args[0]]);
  return [
    ofType(targetName ? `${type} to ${targetName.split(".").at(-1)}` : type),
    ...options.flatMap(([key, value]): Constraint[] => {
      if (value === false && OFF_BY_DEFAULT.test(key)) return [];
      if (key === "required" && typeof value === "boolean") return value ? [] : [check("optional")];
      if (key === "default") return [defaulting(value, name)];
      if (key === "validators" && is(value, "list")) {
        return value.items.flatMap((validator) => fromValidator(validator, holding));
      }
      if (/^(child|base_field)$/.test(key) && is(value, "call")) {
        return [nested("each", constraintsOf(value, name, folder))];
      }
      const choices = key === "choices" ? choicesIn(value, folder) : undefined;
      return choices ? [among(choices)] : fromOption(key, value, holding);
    }),
  ];
}

function choicesIn(value: Node, folder: Folder): Node[] | undefined {
  if (is(value, "table")) return value.entries.map(({ key = null }) => key);
  return choicesOf(value, folder);
}

function fromValidator(validator: Node, holding: Holding): Constraint[] {
  const option = VALIDATORS.get(lastName(validator));
  if (!option || !is(validator, "call")) return [check("validator", [validator])];
  const limit = validator.args[0] ?? namedArgument(validator, "limit_value") ?? null;
  const rest = (validator.named ?? []).filter(([key]) => key !== "limit_value");
  return [[option, limit] as const, ...rest].flatMap(([key, it]) => fromOption(key, it, holding));
}

function fromMeta(option: Found, folder: Folder): Constraint[] {
  const { name } = option.declaration;
  if (!/^(unique_together|constraints|extra_kwargs)$/.test(name)) return [];
  const value = folder.valueOf(option);
  const isSeveral = is(value, "list") && value.items.every((item) => typeof item !== "string");
  const label = name.replace("_", " ").replace(/^constraints$/, "constraint");
  return (isSeveral ? value.items : [value]).map((item) => check(label, [item]));
}
