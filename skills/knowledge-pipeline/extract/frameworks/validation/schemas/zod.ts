/** zod 3 and 4. */
import { is } from "../../../../../../lib/model/nodes.ts";
import { among, check, nested } from "../../../code/validation/constraints.ts";
import { constrained, describe, type Dialect, type Step } from "./shape.ts";
import {
  choice,
  COMMON_STEPS,
  containing,
  extend,
  limit,
  optional,
  pattern,
  requiring,
  taking,
  union,
} from "./steps.ts";

/** `z.optional(x)` is `x.optional()`. */
function wrapping(step: Step): Step {
  return (shape, [inner], reading) =>
    step(shape.type === "" && inner !== undefined ? reading.shapeOf(inner) : shape, [], reading);
}

const nullable: Step = (shape) => constrained(shape, check("nullable"));

export const zod: Dialect = {
  packages: /(^|:|@zod\/|\/x\/|\.\w+\/)zod($|[/@])|^@zod\/mini$|-zod\/z$/,
  names: /^(z|zod)$/,
  companions: { packages: /zod/, makers: /^create\w*Schema$|^zfd$/ },
  requiredByDefault: true,
  types:
    /^(string|number|bigint|boolean|date|object|array|tuple|record|map|set|union|enum|literal|any|unknown|never|null|undefined|void|file|function|int)$/,
  ignored: /^(describe|meta|openapi|brand|readonly|register|transform|shape|strip|args|returns)$/,
  flags:
    /^(email|url|uuid\w*|guid|cuid2?|ulid|nanoid|emoji|ip\w*|cidr\w*|base64\w*|jwt|e164|datetime|date|time|duration|int|finite|safe|(non)?(positive|negative|empty)|strict)$/,
  steps: {
    strictObject: (shape, args, reading) =>
      constrained(extend(shape, args, reading), check("strict")),
    looseObject: (shape, args, reading) =>
      constrained(extend(shape, args, reading), check("passthrough")),
    extend,
    safeExtend: extend,
    merge: extend,
    and: extend,
    intersection: (_, [first, second], reading) =>
      extend(reading.shapeOf(first), [second], reading),
    required: requiring(true),
    deepPartial: requiring(false),
    array: (shape, args, reading) =>
      args.length === 0 || shape.type !== "array"
        ? { dialect: zod, type: "array", required: true, constraints: [], items: shape }
        : containing(shape, args, reading),
    set: containing,
    record: (shape, args, reading) => {
      const [keys, values] = args.length > 1 ? args : [undefined, args[0]];
      const keyed = keys === undefined ? [] : [nested("keys", describe(reading.shapeOf(keys)))];
      return containing(constrained(shape, ...keyed), [values ?? null], reading);
    },
    union,
    discriminatedUnion: (shape, args, reading) => union({ ...shape, type: "union" }, args, reading),
    or: (shape, [other], { shapeOf }) => ({
      dialect: zod,
      type: "union",
      required: shape.required,
      constraints: [],
      variants: [shape, shapeOf(other)],
    }),
    enum: choice,
    nativeEnum: (shape, args, reading) => choice({ ...shape, type: "enum" }, args, reading),
    literal: (shape, [value = null]) =>
      constrained(shape, among(is(value, "list") ? value.items : [value])),
    optional: wrapping(optional),
    nullable: wrapping(nullable),
    nullish: wrapping((shape, args, reading) =>
      nullable(optional(shape, args, reading), args, reading)
    ),
    prefault: COMMON_STEPS.default,
    preprocess: (_, [, inner], { shapeOf }) => shapeOf(inner),
    pipe: (shape, [next], { shapeOf }) =>
      constrained(shape, nested("then", describe(shapeOf(next)))),
    gte: limit("min"),
    lte: limit("max"),
    gt: limit("above"),
    lt: limit("below"),
    size: limit("exactly"),
    regex: pattern,
    refine: taking("refine", 1),
    multipleOf: taking("multiple of", 1),
    step: taking("multiple of", 1),
    startsWith: taking("starts with", 1),
    endsWith: taking("ends with", 1),
    includes: taking("includes", 1),
    instanceof: taking("instance of", 1),
    custom: taking("custom", 1),
  },
};
