/** Joi. */
import { is } from "../../../../../../lib/model/nodes.ts";
import { renderSet } from "../../../../../../lib/model/render.ts";
import { check } from "../../../code/validation/constraints.ts";
import { constrained, type Dialect, type Step } from "./shape.ts";
import { choice, containing, extend, limit, pattern, required, taking, union } from "./steps.ts";

/** Joi takes its values one by one. */
const valid: Step = (shape, args, reading) => {
  const spread = args.length === 1 && is(args[0], "operation") ? args[0].args[0] : undefined;
  const items = args.flatMap((it) => is(it, "list") ? it.items : [it]);
  return choice(shape, [spread ?? { kind: "list", items }], reading);
};

function listing(label: string): Step {
  return (shape, args) => constrained(shape, { text: `${label} [${renderSet(args)}]` });
}

const matches: Step = (shape, args, reading) => {
  if (shape.type === "object") return constrained(shape, check("pattern", args));
  const matched = pattern(shape, args, reading);
  return is(args[1], "table") ? constrained(matched, check("pattern options", [args[1]])) : matched;
};

export const joi: Dialect = {
  packages: /^(@hapi\/)?joi($|\/)|^celebrate$/,
  names: /^[jJ]oi$/,
  requiredByDefault: false,
  types: /^(string|number|boolean|bool|date|object|array|any|binary|alternatives|function)$/,
  ignored: /^(label|messages?|error|description|example|meta|note|tag|unit|id|prefs|options)$/,
  flags: /^(email|uri|alphanum|integer|positive|negative|trim|lowercase|uppercase)$/,
  steps: {
    keys: extend,
    append: extend,
    concat: extend,
    items: (shape, args, reading) =>
      args.length > 1
        ? { ...shape, items: union({ ...shape, type: "union", constraints: [] }, args, reading) }
        : containing(shape, args, reading),
    alternatives: union,
    try: union,
    exist: required,
    greater: limit("above"),
    less: limit("below"),
    pattern: matches,
    regex: matches,
    valid,
    equal: valid,
    allow: listing("also"),
    invalid: listing("not one of"),
    custom: taking("custom", 1),
  },
};
