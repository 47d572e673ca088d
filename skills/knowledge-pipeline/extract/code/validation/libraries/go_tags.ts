/** The `validate:` and `binding:` tags of Go structs. */
import { inheritedMembers, lineageOf } from "../../values/classes.ts";
import { is, lastName } from "../../values/expression.ts";
import type { Declaration } from "../../values/notes.ts";
import {
  among,
  bound,
  type Constraint,
  type Limit,
  nested,
  OPTIONAL,
  type Unit,
} from "../constraints.ts";
import { type Library, placeOf } from "../library.ts";

const TAG = /^(validate|binding|valid)$/;
/** Commas and semicolons part the checks, except inside the brackets of `Range(1,5)`. */
const CHECK = /(?:[^,;(]|\([^)]*\)?)+/g;
const LIMITS = new Map<string, Limit>([
  ["min", "min"],
  ["gte", "min"],
  ["minsize", "min"],
  ["max", "max"],
  ["lte", "max"],
  ["maxsize", "max"],
  ["len", "exactly"],
  ["gt", "above"],
  ["lt", "below"],
]);

/** The constraints on a struct's fields, embedded ones included. */
export const goTags: Library = (found, evaluator) => {
  if (found.declaration.kind !== "class") return [];
  return inheritedMembers(lineageOf(found, evaluator)).map((member) => ({
    field: member.declaration.name,
    constraints: constraintsOn(member.declaration),
    at: placeOf(member),
  }));
};

function constraintsOn({ marks = [], type = "" }: Declaration): Constraint[] {
  return marks.flatMap((mark) => {
    if (!is(mark, "call") || !TAG.test(lastName(mark))) return [];
    // govalidator puts a message after `~`.
    const checks = `${mark.args[0]}`.match(CHECK)?.map((it) => it.split("~")[0].trim()) ?? [];
    return read(checks.filter((it) => it !== "" && it !== "-"), type.replace(/^\*/, ""));
  });
}

/** Whatever follows `dive` applies to each element. */
function read(checks: string[], type: string): Constraint[] {
  const dive = checks.indexOf("dive");
  if (dive === -1) return checks.map((check) => readOne(check, type));
  const inner = read(checks.slice(dive + 1), type.replace(/^(map)?\[[^\]]*\]\*?/, ""));
  const each = inner.length > 0 ? nested("each", inner) : { text: "each valid" };
  return [...read(checks.slice(0, dive), type), each];
}

function readOne(check: string, type: string): Constraint {
  if (check.includes("|")) return { text: check.split("|").sort().join(" or ") };
  const [, name = check, value = ""] = /^(\w+)[=(]([^]*?)\)?$/.exec(check) ?? [];
  const limit = LIMITS.get(name.toLowerCase());
  if (limit) {
    const unit: Unit = /^(\[|map\[)/.test(type)
      ? "items"
      : type === "string"
      ? "characters"
      : undefined;
    return bound(limit, value, { unit, whole: unit !== undefined || /^u?int/.test(type) });
  }
  if (name === "oneof") {
    return among(value.match(/'[^']*'|\S+/g)?.map((it) => it.replace(/^'|'$/g, "")) ?? []);
  }
  if (name === "In") return among(value.split(","));
  return /^omitempty$/i.test(check) ? OPTIONAL : { text: check.replace(/^Required$/, "required") };
}
