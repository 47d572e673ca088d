/** Go has no enums: the constants of one named type in a package stand for one. */
import type { Evaluator } from "../values/evaluate.ts";
import { is } from "../values/expression.ts";
import { type Found, qualify } from "../values/notes.ts";
import { isAmount } from "../../../../../lib/text/name_meaning.ts";

const BUILT_IN = /^(u?int\d*|uintptr|float\d+|string|bool|byte|rune|len)$|\./;

/** A type and its constants. */
export interface GoEnum {
  name: string;
  /** The type's declaration, or else its first constant. */
  home: Found;
  constants: Found[];
}

/** Groups the typed constants among `all`. */
export function goEnums(all: readonly Found[], { symbols }: Evaluator): GoEnum[] {
  const typed = all.filter((found) => found.path.endsWith(".go") && typeOf(found) !== undefined);
  const groups = Map.groupBy(
    typed,
    (found) => `${found.path.replace(/[^/]*$/, "")}${qualify(found.scope, typeOf(found) ?? "")}`,
  );
  return [...groups.values()].map((constants) => {
    const name = typeOf(constants[0]) ?? "";
    const type = symbols.global(constants[0].path, name);
    return { name, home: Array.isArray(type) ? type[0] : constants[0], constants };
  });
}

function typeOf({ declaration }: Found): string | undefined {
  const { name, type, value, constant, counted } = declaration;
  const converted = is(value, "call") && is(value.callee, "name") ? value.callee.name : undefined;
  const own = type ?? converted;
  if (!constant || own === undefined || BUILT_IN.test(own)) return undefined;
  // `const MaxRefund Cents = 5000` has a unit, and is no member of anything.
  const isMeasure = !counted && typeof value !== "string" && !name.startsWith(own) &&
    isAmount(name);
  return isMeasure ? undefined : own;
}
