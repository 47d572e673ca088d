/** Enums, unions of literals, and the calls that make either. */

import type { Found } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Node } from "../../../../../lib/model/form.ts";
import { lineageOf } from "../../../../../lib/model/inheritance.ts";
import {
  declarationsIn,
  dottedName,
  has,
  is,
  isScalar,
  lastName,
  operandsOf,
  qualify,
} from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import { isViewFile } from "../../../../../lib/source/file_kinds.ts";
import { isAmount, isPresentation } from "../../../../../lib/text/name_meaning.ts";
import { alternativesOf, choicesOf, variantsOf } from "../values/variants.ts";
import { looksLikeStyle } from "./shapes/strings.ts";
import { type Content, enumeration, oneOf } from "./term.ts";

const LOOKS =
  /^(xx?s|sm|md|lg|\d?x?xl|small|large|top|bottom|left|right|center|start|end|horizontal|vertical|primary|secondary|outlined?|ghost|solid|light|dark|row|column)$/i;

const BUILT_IN = /^(u?int\d*|uintptr|float\d+|string|bool|byte|rune|len)$|\./;

/** A type and its constants. */
export interface ConstantGroup {
  name: string;
  /** The type's declaration, or else its first constant. */
  home: Found;
  constants: Found[];
}

/** An enum that the language declares as one. */
export function declaredEnum(found: Found, folder: Folder): Content | undefined {
  const variants = variantsOf(found, folder);
  if (!variants?.length || isSumOfTypes(found)) return undefined;
  const texts = variants.map(({ name, value }) => typeof value === "string" ? value : name);
  const isDrawn = isViewFile(found.path) &&
    (areLooks(texts) || isPresentation(found.declaration.name));
  return isDrawn || texts.every(looksLikeStyle) ? undefined : enumeration(variants);
}

/** An enum in which every variant wraps other data is a sum of types, and no vocabulary. */
function isSumOfTypes({ declaration }: Found): boolean {
  return /^(Either|Inner|Repr)$|(Future|Iter)$/.test(declaration.name) &&
    declarationsIn(declaration.members).some((it) => has(it, "variant") && it.type !== undefined);
}

/** Sizes, sides and colours of things on a screen. */
function areLooks(values: Node[]): boolean {
  const looks = values.filter((it) =>
    typeof it === "string" && (LOOKS.test(it) || looksLikeStyle(it))
  );
  const isPlainScale = values.every((it) =>
    /^(small|medium|large|primary|secondary)$/i.test(`${it}`)
  );
  return looks.length * 2 > values.length && !isPlainScale;
}

/** `"a" | "b"` and `Literal["a", "b"]`. */
export function literalUnion(type: Node): Content | undefined {
  const sides = alternativesOf(type);
  const literals = sides.filter((it) => typeof it === "string" || typeof it === "number");
  if (literals.length < (operandsOf(type, "[]") ? 1 : 2) || areLooks(literals)) return undefined;
  const kept = sides.filter((side) => !is(side, "other") || side.parts.length > 0);
  return { content: oneOf(kept).content, members: oneOf(literals).members };
}

/** The inline `Literal[...]` of a class's field, unless validation already reports the field. */
export function literalField(
  field: Found,
  owner: Found,
  folder: Folder,
): Content | undefined {
  const { type: annotation } = field.declaration;
  if (
    !annotation || !/^(Optional\[)?(\w+\.)?Literal\[.*,|^\(?Literal\[.*,/.test(render(annotation))
  ) {
    return undefined;
  }
  const isModel = lineageOf(owner, folder).outside.some((it) => /Model$/.test(lastName(it)));
  return isModel ? undefined : literalUnion(folder.fold(annotation, field));
}

/** `z.enum([...])`, Drizzle's `pgEnum("role", [...])` and Python's `Enum("Role", "A B")`. */
export function enumCall(value: Node, folder: Folder): Content | undefined {
  if (!is(value, "call")) return undefined;
  const name = lastName(value);
  if (/^(describe|openapi|meta|brand)$/.test(name) && is(value.callee, "access")) {
    return enumCall(value.callee.of, folder);
  }
  if (/^(enum|pgEnum|mysqlEnum|Choices)$/.test(name)) {
    const list = name === "Choices" ? { kind: "list" as const, items: value.args } : undefined;
    const choices = choicesOf(list ?? value.args.find((it) => !isScalar(it)) ?? null, folder);
    return choices?.length && !areLooks(choices) ? oneOf(choices) : undefined;
  }
  if (!/^(Int|Str)?Enum$|^(Text|Integer)Choices$/.test(name)) return undefined;
  const given = value.args[1];
  if (is(given, "table")) {
    return enumeration(given.entries.map(({ key, value }) => ({ name: `${key}`, value })));
  }
  const items = typeof given === "string"
    ? given.split(/[\s,]+/)
    : is(given, "list") && given.items;
  if (!items) return undefined;
  return enumeration(
    items.map((item, index) =>
      is(item, "list")
        ? { name: `${item.items[0]}`, value: item.items[1] }
        : { name: `${item}`, value: /^(Str|Text)/.test(name) ? undefined : index + 1 }
    ),
  );
}

/** In a language without enums, the constants of one named type in a package stand for one. */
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
