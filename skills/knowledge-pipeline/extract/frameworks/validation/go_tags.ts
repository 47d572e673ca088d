/** The `validate:` and `binding:` tags of Go structs. */
import type { Declaration, Node } from "../../../../../lib/model/form.ts";
import { inheritedMembers, lineageOf } from "../../../../../lib/model/inheritance.ts";
import { dottedName, is, lastName, operandsOf } from "../../../../../lib/model/nodes.ts";
import {
  among,
  bound,
  type Constraint,
  nested,
  OPTIONAL,
  type Unit,
} from "../../code/validation/constraints.ts";
import { type Library, placeOf } from "../../code/validation/library.ts";
import { boundNamed, BOUNDS } from "./bounds.ts";

const TAG = /^(validate|binding|valid)$/;
/** Commas and semicolons part the checks, except inside the brackets of `Range(1,5)`. */
const CHECK = /(?:[^,;(]|\([^)]*\)?)+/g;

/** The constraints on a struct's fields, embedded ones included. */
export const goTags: Library = (found, folder) => {
  if (found.declaration.declares !== "class") return [];
  return inheritedMembers(lineageOf(found, folder)).map((member) => ({
    field: member.declaration.name,
    constraints: constraintsOn(member.declaration),
    at: placeOf(member),
  }));
};

function constraintsOn({ annotations = [], type = null }: Declaration): Constraint[] {
  return annotations.flatMap((annotation) => {
    if (!is(annotation, "call") || !TAG.test(lastName(annotation))) return [];
    // govalidator puts a message after `~`.
    const checks = `${annotation.args[0]}`.match(CHECK)?.map((it) => it.split("~")[0].trim()) ?? [];
    return read(checks.filter((it) => it !== "" && it !== "-"), pointee(type));
  });
}

/** Whatever follows `dive` applies to each element. */
function read(checks: string[], type: Node): Constraint[] {
  const dive = checks.indexOf("dive");
  if (dive === -1) return checks.map((check) => readOne(check, type));
  const inner = read(checks.slice(dive + 1), pointee(operandsOf(type, "[]")?.at(-1) ?? type));
  const each = inner.length > 0 ? nested("each", inner) : { text: "each valid" };
  return [...read(checks.slice(0, dive), type), each];
}

function readOne(check: string, type: Node): Constraint {
  if (check.includes("|")) return { text: check.split("|").sort().join(" or ") };
  const [, name = check, value = ""] = /^(\w+)[=(]([^]*?)\)?$/.exec(check) ?? [];
  const [limit] = boundNamed(BOUNDS.goTags, name.toLowerCase());
  if (limit) {
    const unit: Unit = operandsOf(type, "[]")
      ? "items"
      : dottedName(type) === "string"
      ? "characters"
      : undefined;
    return bound(limit, value, {
      unit,
      whole: unit !== undefined || /^u?int/.test(dottedName(type)),
    });
  }
  if (name === "oneof") {
    return among(value.match(/'[^']*'|\S+/g)?.map((it) => it.replace(/^'|'$/g, "")) ?? []);
  }
  if (name === "In") return among(value.split(","));
  return /^omitempty$/i.test(check) ? OPTIONAL : { text: check.replace(/^Required$/, "required") };
}

function pointee(type: Node): Node {
  return operandsOf(type, "*")?.[0] ?? type;
}
