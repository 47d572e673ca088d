/** Follows a chain of calls from its library to the schema that it builds. */
import type { Folder } from "../../../../../../lib/model/folder.ts";
import type { Name, Node } from "../../../../../../lib/model/form.ts";
import { is, isScalar, lastName } from "../../../../../../lib/model/nodes.ts";
import { check } from "../../../code/validation/constraints.ts";
import { joi } from "./joi.ts";
import { constrained, type Dialect, type Shape, type StepContext } from "./shape.ts";
import { COMMON_STEPS, extend } from "./steps.ts";
import { yup } from "./yup.ts";
import { zod } from "./zod.ts";

const DIALECTS: Dialect[] = [zod, yup, joi];
/** These use a schema or set up its library, and give something else. */
const ENDS_CHAIN =
  /^((safe)?[pP]arse(Async)?|validate(Sync|Async)?|isValid(Sync)?|cast|compile|attempt|assert|ref|toJSONSchema|options|Values|Enum|config|setErrorMap|addMethod|setLocale|defaults|implement)$/;
/** `z.coerce.number()` and `z.iso.date()`. */
const NAMESPACE = /^(coerce|iso|z|Joi|default)$/;
/** What the libraries export beside their schemas. */
const NO_SCHEMA = /Error$|^(celebrate|errors|registry|globalRegistry)$/;

const known = new WeakMap<object, Shape | undefined>();

/** The schema that an evaluated expression builds, if it builds one. */
export function schemaIn(value: Node, folder: Folder): Shape | undefined {
  const shape = follow(value, folder);
  return shape?.type === "" ? undefined : shape;
}

/** The same, but the library itself counts too, as a shape without a type. */
function follow(value: Node, folder: Folder): Shape | undefined {
  if (isScalar(value)) return undefined;
  if (!known.has(value)) {
    const shape = build(value, folder);
    const name = shape && (shape.fields || shape.variants) && !shape.name &&
      folder.originOf(value)?.declaration.name;
    known.set(value, shape && name ? { ...shape, name } : shape);
  }
  return known.get(value);
}

function build(value: Node, folder: Folder): Shape | undefined {
  if (is(value, "name")) return rootOf(value);
  if (is(value, "access")) {
    const owner = follow(value.of, folder);
    if (owner?.type === "") return NAMESPACE.test(value.name) ? owner : undefined;
    if (lastName(value.of) === "shape") return owner?.fields?.get(value.name)?.shape;
    return value.name === "shape" ? owner : value.name === "element" ? owner?.items : undefined;
  }
  if (!is(value, "call")) return undefined;
  const { callee, args } = value;
  // An OpenAPI registry gives back the schema that it is handed.
  if (/^register(Parameter)?$/.test(lastName(callee)) && typeof args[0] === "string") {
    return follow(args[1] ?? null, folder);
  }
  // With `import { string } from "yup"`, the first call has no receiver.
  const receiver = is(callee, "access")
    ? follow(callee.of, folder) ?? outsideSchema(callee.of, value, folder)
    : is(callee, "name") && callee.from !== undefined
    ? rootOf(callee)
    : undefined;
  const name = lastName(callee);
  if (!receiver || (ENDS_CHAIN.test(name) && !receiver.dialect.ignored.test(name))) {
    return undefined;
  }
  return apply(receiver, { name, args }, folder);
}

function rootOf({ name, from = "" }: Name): Shape | undefined {
  const dialect = DIALECTS.find(({ names, packages, companions }) =>
    names.test(name) || (packages.test(from) && !NO_SCHEMA.test(name)) ||
    (companions?.packages.test(from) && companions.makers.test(name))
  );
  return dialect && { dialect, type: "", required: dialect.requiredByDefault, constraints: [] };
}

/** A schema that comes from another package or a generator shows by what is added to it. */
function outsideSchema(
  base: Node,
  call: Node,
  folder: Folder,
): Shape | undefined {
  if (!is(call, "call") || !/^(extend|merge|shape|keys)$/.test(lastName(call))) return undefined;
  const [given] = call.args;
  const parts = is(given, "table") ? given.entries.map(({ value }) => value) : [given ?? null];
  const dialect = parts.map((part) => schemaIn(part, folder)).find(Boolean)?.dialect;
  const constraints = [check("extends", [base])];
  return dialect && { dialect, type: "object", required: dialect.requiredByDefault, constraints };
}

function apply(
  receiver: Shape,
  { name, args }: { name: string; args: Node[] },
  folder: Folder,
): Shape {
  const { dialect } = receiver;
  const startsType = receiver.type === "" && dialect.types.test(name);
  const shape = startsType ? { ...receiver, type: name } : receiver;
  const steps = [dialect.steps, COMMON_STEPS].find((table) => Object.hasOwn(table, name));
  let result = shape;
  if (steps) result = steps[name](shape, args, readingOf(dialect, folder));
  else if (!startsType && !dialect.ignored.test(name)) {
    const kept = dialect.flags.test(name) ? args.filter((it) => is(it, "table")) : args;
    result = constrained(shape, check(name, kept));
  }
  if (result.type !== "") return result;
  return { ...result, type: dialect.flags.test(name) ? "string" : "any" };
}

function readingOf(dialect: Dialect, folder: Folder): StepContext {
  const context: StepContext = {
    folder,
    shapeOf(value = null) {
      const shape = schemaIn(value, folder);
      if (shape) return shape;
      const blank = { dialect, type: "any", required: dialect.requiredByDefault, constraints: [] };
      // Joi takes a plain object for an object schema.
      if (is(value, "table")) return extend({ ...blank, type: "object" }, [value], context);
      return constrained(blank, check("schema", [value]));
    },
  };
  return context;
}
