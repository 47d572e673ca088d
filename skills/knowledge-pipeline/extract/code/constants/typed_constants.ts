/** In a language without enums, the constants of one named type in a package stand for one. */
import type { Found } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import { dottedName, has, is, qualify } from "../../../../../lib/model/nodes.ts";
import { isAmount } from "../../../../../lib/text/name_meaning.ts";

const BUILT_IN = /^(u?int\d*|uintptr|float\d+|string|bool|byte|rune|len)$|\./;

/** A type and its constants. */
export interface ConstantGroup {
  name: string;
  /** The type's declaration, or else its first constant. */
  home: Found;
  constants: Found[];
}

/** Groups the typed constants among the declarations of one package. */
export function constantGroups(all: readonly Found[], { binder }: Folder): ConstantGroup[] {
  const groups = Map.groupBy(all.filter(typeOf), (found) => qualify(found.scope, typeOf(found)!));
  return [...groups.values()].map((constants) => {
    const name = typeOf(constants[0])!;
    const type = binder.lookUp(name, { path: constants[0].path });
    return { name, home: Array.isArray(type) ? type[0] : constants[0], constants };
  });
}

/** The named type of a constant that may be a member of a group. */
export function typeOf({ declaration }: Found): string | undefined {
  const { name, type, value } = declaration;
  const converted = is(value, "call") && is(value.callee, "name") ? value.callee.name : undefined;
  const own = type === undefined ? converted : dottedName(type);
  if (!has(declaration, "constant") || !own || BUILT_IN.test(own)) return undefined;
  // `const MaxRefund Cents = 5000` has a unit, and is no member of anything.
  const isMeasure = !has(declaration, "counted") && typeof value !== "string" &&
    !name.startsWith(own) && isAmount(name);
  return isMeasure ? undefined : own;
}
