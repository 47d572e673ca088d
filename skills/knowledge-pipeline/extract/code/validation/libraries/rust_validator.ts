/** The `validator` crate, and `garde`, which spells its rules alike. */
import { membersOf } from "../../values/classes.ts";
import type { Evaluator } from "../../values/evaluate.ts";
import {
  type Expression,
  is,
  lastName,
  namedArgument,
  reference,
} from "../../values/expression.ts";
import type { Found } from "../../values/notes.ts";
import {
  bound,
  check,
  type Constraint,
  type Limit,
  matching,
  nested,
  OPTIONAL,
} from "../constraints.ts";
import { type Library, optionsOf, placeOf } from "../library.ts";

const LIMITS = new Map<string, Limit>([
  ["min", "min"],
  ["max", "max"],
  ["equal", "exactly"],
  ["exclusive_min", "above"],
  ["exclusive_max", "below"],
]);

/** The constraints on a struct's fields, and those on the struct as a whole. */
export const rustValidator: Library = (found, evaluator) => {
  if (found.declaration.kind !== "class") return [];
  const rules = membersOf(found).map((member) => {
    const { name, type = "" } = member.declaration;
    const constraints = constraintsOn(member, evaluator);
    if (constraints.length > 0 && type.startsWith("Option<")) constraints.push(OPTIONAL);
    return { field: name, constraints, at: placeOf(member) };
  });
  return [...rules, { field: "", constraints: constraintsOn(found, evaluator) }];
};

function constraintsOn(found: Found, evaluator: Evaluator): Constraint[] {
  const type = found.declaration.type ?? "";
  // Older versions name a constant in a string.
  const constant = (value: Expression): Expression =>
    evaluator.evaluate(
      typeof value === "string" && /^[A-Za-z_][\w:]*$/.test(value)
        ? reference(value.split("::"))
        : value,
      found,
    );

  function read(rule: Expression): Constraint[] {
    const name = lastName(rule);
    if (!is(rule, "call")) return name === "skip" ? [] : [check(name)];
    if (name === "inner") return [nested("each", rule.args.flatMap(read))];
    if (name === "regex" || name === "pattern") {
      return [matching(constant(namedArgument(rule, "path") ?? rule.args[0] ?? null))];
    }
    if (name !== "length" && name !== "range") {
      return [check(name, [...rule.args, evaluator.evaluate(optionsOf(rule), found)])];
    }
    const counted = /Vec|Set|Map|\[/.test(type) ? "items" : "characters";
    const unit = name === "length" ? counted : undefined;
    const whole = unit !== undefined || /\b[iu](\d+|size)\b/.test(type);
    return (rule.named ?? []).flatMap(([key, value]) => {
      const limit = LIMITS.get(key);
      return limit ? [bound(limit, constant(value), { unit, whole })] : [];
    });
  }

  return (found.declaration.marks ?? []).flatMap((mark) => {
    if (!is(mark, "call") || !/^(validate|garde)$/.test(lastName(mark))) return [];
    const short = (mark.named ?? []).map(([key, value]): Expression => {
      return { kind: "call", callee: reference([key]), args: [value] };
    });
    const rules = [...mark.args, ...short];
    return rules.length > 0 ? rules.flatMap(read) : [check("nested")];
  });
}
