/** yup. */
import { is } from "../../../../../../lib/model/nodes.ts";
import { check } from "../../../code/validation/constraints.ts";
import { constrained, type Dialect } from "./shape.ts";
import { choice, containing, extend, limit, optional, pattern, taking } from "./steps.ts";

export const yup: Dialect = {
  packages: /^yup($|\/)/,
  names: /^[yY]up$/,
  requiredByDefault: false,
  types: /^(string|number|boolean|bool|date|object|array|tuple|mixed)$/,
  ignored: /^(label|meta|typeError|transform|clone)$/,
  flags:
    /^(email|url|uuid|datetime|integer|positive|negative|trim|lowercase|uppercase|defined|nullable|nonNullable|noUnknown|exact|isTrue|isFalse)$/,
  steps: {
    shape: extend,
    concat: extend,
    of: containing,
    notRequired: optional,
    moreThan: limit("above"),
    lessThan: limit("below"),
    matches: pattern,
    oneOf: choice,
    equals: choice,
    notOneOf: taking("not one of", 1),
    // The name and the message come first, in either of two forms.
    test: (shape, args) =>
      constrained(shape, check("test", args.slice(-1).filter((it) => !is(it, "list")))),
  },
};
