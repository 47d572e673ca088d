import type { SymbolKind } from "../../syntax/outline/types.ts";
import { type Syntax, token } from "../../syntax/tree/syntax.ts";
import { type Declaration, NEVER } from "../dialect.ts";
import { FUNCTIONS } from "./_scoping.ts";

const CLASSES = new Set(["class", "class_declaration", "abstract_class_declaration"]);
const TRANSPARENT = new Set(["as_expression", "satisfies_expression", "non_null_expression"]);

/** Declares a name that is given `value`, and the members of that value. */
export function* withValue(
  declaration: Omit<Declaration, "isValue">,
  value: Syntax | undefined,
): Iterable<Declaration> {
  const bare = value && bareValue(value);
  const { path, kind } = declaration;
  if (bare && FUNCTIONS.has(bare.type)) {
    const isMember = kind === "field";
    yield { ...declaration, kind: isMember ? "method" : "function", unlisted: false };
  } else if (bare && CLASSES.has(bare.type)) {
    yield { ...declaration, kind: "class", unlisted: false, bases: basesOf(bare) };
    yield* membersOf(bare.get("body"), path);
  } else {
    yield { ...declaration, isValue: value !== undefined };
    if (bare?.type === "object") yield* propertiesOf(bare, path);
  }
}

/** A value without `as const`, `satisfies` and `Object.freeze`. */
export function bareValue(value: Syntax): Syntax {
  if (TRANSPARENT.has(value.type)) return bareValue(value.children[0]);
  const [callee, list] = value.children;
  const isFrozen = value.type === "call_expression" && callee.get("property")?.text === "freeze";
  return isFrozen && list.children.length === 3 ? bareValue(list.children[1]) : value;
}

/** The class that a class extends. */
export function basesOf(node: Syntax): string[] {
  const heritage = node.find("class_heritage");
  const base = (heritage?.find("extends_clause") ?? heritage)?.find("identifier");
  return base ? [base.text] : [];
}

/** The members of a class, an interface or an object type. */
export function* membersOf(
  body: Syntax | undefined,
  owner: readonly string[],
): Iterable<Declaration> {
  for (const node of body?.children ?? []) {
    const nameNode = node.get("name") ?? node.get("property");
    if (!nameNode || node.type === "index_signature") continue;
    const isPrivate = nameNode.text.startsWith("#") ||
      node.find("accessibility_modifier")?.spelling === "private";
    const member = { path: [...owner, nameNode.spelling], node, nameNode, exported: !isPrivate };
    if (node.type.includes("method")) yield { ...member, kind: methodKind(node) };
    else yield* withValue({ ...member, kind: "field" }, node.get("value"));
  }
}

/** The methods of an object literal, and its other properties as values that can be read alone. */
export function* propertiesOf(object: Syntax, owner: readonly string[]): Iterable<Declaration> {
  // A spread may override what stands before it, so a reader of that depends on the whole.
  const overridableUntil = object.children.findLast((it) => it.type === "spread_element")?.end ?? 0;
  for (const node of object.filter("pair", "method_definition")) {
    const nameNode = node.get("key") ?? node.get("name");
    if (!nameNode) continue;
    const member = { path: [...owner, nameNode.spelling], node, nameNode, exported: true };
    if (node.type === "method_definition") {
      yield { ...member, kind: methodKind(node) };
      continue;
    }
    for (
      const found of withValue({ ...member, kind: "field", unlisted: true }, node.get("value"))
    ) {
      if (!found.unlisted || node.start >= overridableUntil) yield found;
    }
  }
}

/** A member without a value of its own takes it from its position. */
export function* enumMembersOf(
  body: Syntax | undefined,
  owner: readonly string[],
): Iterable<Declaration> {
  let lastValue: Syntax[] = [];
  let steps = 0;
  for (const node of body?.children ?? []) {
    const nameNode = node.field === "name" ? node : node.get("name");
    if (!nameNode) continue;
    const isExplicit = nameNode !== node;
    if (isExplicit) [lastValue, steps] = [node.all("value"), 0];
    yield {
      path: [...owner, nameNode.spelling],
      kind: "member",
      node,
      nameNode,
      context: isExplicit ? [] : [...lastValue, token(String(steps++), node)],
      exported: true,
      isValue: true,
      seesMembersUntil: NEVER,
    };
  }
}

function methodKind(method: Syntax): SymbolKind {
  return method.find("get") || method.find("set") ? "accessor" : "method";
}
