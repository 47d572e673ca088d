/** The constraints that a Python annotation and its `Field(...)` state. */
import type { Call, Node } from "../../../../../lib/model/form.ts";
import { is, isScalar, lastName, operandsOf } from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import {
  among,
  check,
  type Constraint,
  nested,
  ofType,
  summarise,
} from "../../code/validation/constraints.ts";
import { alternativesOf } from "../../code/values/variants.ts";
import { fromOption, type Holding } from "./_python_options.ts";

const COLLECTION = /^(list|set|frozenset|sequence|tuple|dict|mapping)\b/i;
/** The classes of `annotated_types`, by the keywords that their arguments stand for. */
const POSITIONAL = new Map([
  ["Gt", ["gt"]],
  ["Ge", ["ge"]],
  ["Lt", ["lt"]],
  ["Le", ["le"]],
  ["MinLen", ["min_length"]],
  ["MaxLen", ["max_length"]],
  ["Len", ["min_length", "max_length"]],
  ["MultipleOf", ["multiple_of"]],
]);
const TAKES_OPTIONS = /^(StringConstraints|Interval|con[a-z]+)$/;
const DOCUMENTS = /^(Doc|WithJsonSchema|\w+Serializer|SkipJsonSchema)$/;
const MAX_DEPTH = 6;

/** Whether a call is `Field(...)`, or one of FastAPI's kinds of it. */
export function isField(call: Call): boolean {
  const name = lastName(call);
  // `pathlib` has a `Path` too, which takes no keywords.
  return /^(Field|Query|Body|Form|Header|Cookie)$/.test(name) ||
    (name === "Path" && (call.named ?? []).length > 0);
}

/** The constraints, and every `Field(...)` met on the way, since any may hold the default. */
export function readType(
  type: Node,
  field?: Call,
  depth = 0,
): { constraints: Constraint[]; fields: Call[] } {
  const notes: Node[] = field ? [field] : [];
  const sides = unwrap(type, notes, 0);
  const literals = sides.filter((side) => isScalar(side) && side !== null);
  const isLiteral = literals.length > 0 && render(type).includes("Literal[");
  const named = sides.filter((side) => side !== null && !(isLiteral && isScalar(side)));
  const names = [...new Set(named.map((side) => nameOf(side, depth)))].sort();
  const holding: Holding = {
    unit: names.some((name) => COLLECTION.test(name)) ? "items" : "characters",
    whole: names.length === 1 && names[0] === "int",
  };
  const constraints = [
    ...names.length > 0 ? [ofType(names.join(" or "))] : [],
    ...isLiteral ? [among(literals)] : [],
    ...sides.includes(null) ? [check("nullable")] : [],
    ...notes.flatMap((note) => fromNote(note, holding, depth)),
  ];
  const fields = notes.filter((note) => is(note, "call")).filter(isField);
  return { constraints, fields };
}

/** The alternatives of a type, with what `Annotated` and `constr` say moved to `notes`. */
function unwrap(type: Node, notes: Node[], depth: number): Node[] {
  return alternativesOf(type).flatMap((side) => {
    const [base, inner, ...rest] = operandsOf(side, "[]") ?? [];
    if (lastName(base) === "Annotated" && depth < MAX_DEPTH) {
      notes.push(...rest);
      return unwrap(inner ?? null, notes, depth + 1);
    }
    if (!is(side, "call") || !/^con[a-z]+$/.test(lastName(side))) return [side];
    notes.push(side);
    return [{ kind: "name", name: lastName(side).slice("con".length) }];
  });
}

/** `List[int]` and `list[int]` are one type, and so are `"User"` and `User`. */
function nameOf(type: Node, depth: number): string {
  const [base, ...given] = operandsOf(type, "[]") ?? [];
  if (base === undefined || depth > MAX_DEPTH) {
    const name = typeof type === "string"
      ? type
      : !is(type, "call") && lastName(type) || render(type);
    return /^(List|Dict|Set|FrozenSet|Tuple|Type)$/.test(name) ? name.toLowerCase() : name;
  }
  const parts = given.map((it) =>
    summarise(readType(it, undefined, depth + 1).constraints).content
  );
  return `${nameOf(base, depth)}[${parts.join("; ")}]`;
}

function fromNote(note: Node, holding: Holding, depth: number): Constraint[] {
  const name = lastName(note);
  if (isScalar(note) || DOCUMENTS.test(name)) return [];
  if (!is(note, "call")) return [check(render(note))];
  const keys = POSITIONAL.get(name);
  if (!keys && !isField(note) && !TAKES_OPTIONS.test(name)) return [check("check", [note])];
  const positional = (keys ?? []).map((
    key,
    at,
  ): [string, Node] => [key, note.args[at] ?? null]);
  const options = [...positional, ...note.named ?? []].filter(([key]) =>
    !key.startsWith("default")
  );
  const item = /^con(list|set)$/.test(name) && depth < MAX_DEPTH ? note.args[0] : undefined;
  return [
    ...options.flatMap(([key, value]) => fromOption(key, value, holding)),
    ...item ? [nested("each", readType(item, undefined, depth + 1).constraints)] : [],
  ];
}
