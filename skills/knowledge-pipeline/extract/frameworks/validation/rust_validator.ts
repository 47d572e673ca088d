/** The `validator` crate, and `garde`, which spells its rules alike. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Node } from "../../../../../lib/model/form.ts";
import {
  bareType,
  is,
  lastName,
  namedArgument,
  reference,
} from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import {
  bound,
  check,
  type Constraint,
  matching,
  nested,
  OPTIONAL,
} from "../../code/validation/constraints.ts";
import { type Library, optionsOf, placeOf } from "../../code/validation/library.ts";
import { boundNamed, BOUNDS } from "./bounds.ts";

/** The constraints on a struct's fields, and those on the struct as a whole. */
export const rustValidator: Library = (found, folder) => {
  if (found.declaration.declares !== "class") return [];
  const rules = membersOf(found).map((member) => {
    const { name, type = null } = member.declaration;
    const constraints = constraintsOn(member, folder);
    if (constraints.length > 0 && lastName(bareType(type)) === "Option") constraints.push(OPTIONAL);
    return { field: name, constraints, at: placeOf(member) };
  });
  return [...rules, { field: "", constraints: constraintsOn(found, folder) }];
};

function constraintsOn(found: Found, folder: Folder): Constraint[] {
  const type = render(found.declaration.type ?? null);
  // Older versions name a constant in a string.
  const constant = (value: Node): Node =>
    folder.fold(
      typeof value === "string" && /^[A-Za-z_][\w:]*$/.test(value)
        ? reference(value.split("::"))
        : value,
      found,
    );

  function read(rule: Node): Constraint[] {
    const name = lastName(rule);
    if (!is(rule, "call")) return name === "skip" ? [] : [check(name)];
    if (name === "inner") return [nested("each", rule.args.flatMap(read))];
    if (name === "regex" || name === "pattern") {
      return [matching(constant(namedArgument(rule, "path") ?? rule.args[0] ?? null))];
    }
    if (name !== "length" && name !== "range") {
      return [check(name, [...rule.args, folder.fold(optionsOf(rule), found)])];
    }
    const counted = /Vec|Set|Map|\[\]/.test(type) ? "items" : "characters";
    const unit = name === "length" ? counted : undefined;
    const whole = unit !== undefined || /\b[iu](\d+|size)\b/.test(type);
    return (rule.named ?? []).flatMap(([key, value]) => {
      const [limit] = boundNamed(BOUNDS.rustValidator, key);
      return limit ? [bound(limit, constant(value), { unit, whole })] : [];
    });
  }

  return (found.declaration.annotations ?? []).flatMap((annotation) => {
    if (!is(annotation, "call") || !/^(validate|garde)$/.test(lastName(annotation))) return [];
    const short = (annotation.named ?? []).map(([key, value]): Node => {
      return { kind: "call", callee: reference([key]), args: [value] };
    });
    const rules = [...annotation.args, ...short];
    return rules.length > 0 ? rules.flatMap(read) : [check("nested")];
  });
}
