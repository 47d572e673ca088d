import type { SymbolKind } from "../../syntax/outline/types.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { Declaration, Declared } from "../dialect.ts";

/** Where an item stands. */
interface Place {
  owner: readonly string[];
  /** The header of the `impl` round it. */
  context?: Syntax[];
  /** Whether a function here is a method. */
  inType?: boolean;
  /** Whether items here are as visible as their owner without saying `pub`. */
  isOpen?: boolean;
}

const KINDS = new Map<string, SymbolKind>([
  ["function_item", "function"],
  ["function_signature_item", "function"],
  ["struct_item", "class"],
  ["union_item", "class"],
  ["field_declaration", "field"],
  ["enum_item", "enum"],
  ["enum_variant", "member"],
  ["trait_item", "interface"],
  ["type_item", "type"],
  ["associated_type", "type"],
  ["const_item", "constant"],
  ["static_item", "variable"],
  ["mod_item", "namespace"],
  ["macro_definition", "macro"],
]);

/** The items of a file. Those of an `impl` are named after its type, whichever trait it is for. */
export function declare(root: Syntax): Declared {
  return { declarations: [...inItems(root, { owner: [] })] };
}

function* inItems(list: Syntax | undefined, place: Place): Iterable<Declaration> {
  for (const node of list?.children ?? []) {
    if (node.type === "impl_item") yield* inImpl(node, place);
    else if (node.type === "foreign_mod_item") yield* inItems(node.get("body"), place);
    else if (node.type === "ERROR") yield* inItems(node, place);
    else yield* inItem(node, place);
  }
}

function* inItem(node: Syntax, { owner, context, inType, isOpen }: Place): Iterable<Declaration> {
  const [kind, nameNode] = [KINDS.get(node.type), node.get("name")];
  if (!kind || !nameNode || nameNode.text === "_") return;
  const path = [...owner, nameNode.text];
  yield {
    path,
    kind: kind === "function" && inType ? "method" : kind,
    node,
    nameNode,
    context,
    exported: isOpen === true || node.find("visibility_modifier") !== undefined,
    isValue: node.get("value") !== undefined,
  };
  if (kind === "function" || kind === "member") return;
  const isShared = kind === "enum" || kind === "interface";
  yield* inItems(node.get("body"), { owner: path, inType: kind === "interface", isOpen: isShared });
}

function inImpl(node: Syntax, { owner }: Place): Iterable<Declaration> {
  return inItems(node.get("body"), {
    owner: [...owner, typeName(node.get("type"))],
    context: node.children.filter((child) => child.field !== "body"),
    inType: true,
    isOpen: node.get("trait") !== undefined,
  });
}

/** `Cart` for `&'a shop::Cart<T>`. */
function typeName(type: Syntax | undefined): string {
  const inner = type?.get("type") ?? type?.get("name") ?? type?.get("trait");
  return inner ? typeName(inner) : type?.spelling ?? "";
}
