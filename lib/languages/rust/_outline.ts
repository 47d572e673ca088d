/** What the outline needs of Rust: its items and imports, and how names are hidden. */
import type { ImportUse, SymbolKind } from "../../syntax/outline/types.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import {
  bindAll,
  type Binding,
  type Declaration,
  type Declared,
  type ImportClause,
  type ImportReader,
  type Scoping,
} from "../dialect.ts";

/** Where an item stands. */
interface Enclosure {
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

function* inItems(list: Syntax | undefined, place: Enclosure): Iterable<Declaration> {
  for (const node of list?.children ?? []) {
    if (node.type === "impl_item") yield* inImpl(node, place);
    else if (node.type === "foreign_mod_item") yield* inItems(node.get("body"), place);
    else if (node.type === "ERROR") yield* inItems(node, place);
    else yield* inItem(node, place);
  }
}

function* inItem(
  node: Syntax,
  { owner, context, inType, isOpen }: Enclosure,
): Iterable<Declaration> {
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

function inImpl(node: Syntax, { owner }: Enclosure): Iterable<Declaration> {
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

/** A `let` holds from its end. A capitalised name in a pattern is a constant, not a binding. */
export const scoping: Scoping = {
  functions: new Set(["function_item", "function_signature_item", "closure_expression"]),
  blocks: new Set(["block", "match_arm", "for_expression", "if_expression", "while_expression"]),
  names: new Set(["identifier", "type_identifier", "self", "super", "crate"]),
  selves: new Set(["self", "Self"]),
  binders: {
    parameter: bindPattern,
    let_declaration: bindPattern,
    let_condition: bindPattern,
    closure_parameters: (node) => bindAll(node.children.flatMap(patternNames)),
    for_expression: (node) =>
      bindAll(patternNames(node.get("pattern")), { from: node.get("value")?.end }),
    match_pattern: (node) => bindAll(patternNames(node.children[0])),
    const_item: (node) => bindAll(node.all("name")),
    static_item: (node) => bindAll(node.all("name")),
    function_item: (node) => bindAll(node.all("name"), { scope: "outer" }),
  },
  // `format!("{LIMIT}")` reads `LIMIT`.
  namesInString: (literal, parent) =>
    parent.type === "token_tree" ? literal.text.match(/(?<=\{)[A-Z_][A-Z\d_]*(?=[:}])/g) ?? [] : [],
};

function bindPattern(node: Syntax): Binding[] {
  return bindAll(patternNames(node.get("pattern")), { from: node.end });
}

function patternNames(node: Syntax | undefined): Syntax[] {
  if (node?.type === "identifier" || node?.type === "shorthand_field_identifier") {
    return /^\p{Lu}/u.test(node.text) ? [] : [node];
  }
  return node?.type.endsWith("_pattern") ? node.children.flatMap(patternNames) : [];
}

/** `use`, as one import for each name. */
export const importStatements: Record<string, ImportReader> = {
  use_declaration(node) {
    const reexport = node.find("visibility_modifier") !== undefined;
    return node.all("argument").flatMap((tree) => inUseTree(tree, []))
      .map((clause) => ({ ...clause, reexport }));
  },
};

/** `mod cart;` brings in a file. It is a declaration as well. */
export const importExpressions: Record<string, ImportReader> = {
  mod_item(node) {
    const local = node.get("name")?.text;
    if (local === undefined || node.get("body")) return [];
    return [{ specifier: `self::${local}`, names: [{ imported: "*", local }] }];
  },
};

/** The module ends before the first capitalised word, or else before the last. */
export function useByPath(path: readonly string[]): ImportUse | undefined {
  if (path.length < 2 || (path[0] !== "crate" && path[0] !== "super")) return undefined;
  const type = path.findIndex((word) => /^\p{Lu}/u.test(word));
  const at = type === -1 ? path.length - 1 : type;
  return { specifier: path.slice(0, at).join("::"), name: path[at] };
}

function inUseTree(tree: Syntax, prefix: string[]): ImportClause[] {
  switch (tree.type) {
    case "{":
    case "}":
    case ",":
      return [];
    case "use_list":
      return tree.children.flatMap((child) => inUseTree(child, prefix));
    case "scoped_use_list":
      return tree.all("list").flatMap((list) =>
        inUseTree(list, [...prefix, ...words(tree.get("path"))])
      );
    case "use_wildcard":
      return [{
        specifier: [...prefix, ...words(tree).slice(0, -1)].join("::"),
        names: [],
        wildcard: true,
      }];
    case "use_as_clause":
      return [single([...prefix, ...words(tree.get("path"))], tree.get("alias")?.text)];
    default:
      return [single([...prefix, ...words(tree)])];
  }
}

function single(written: string[], alias?: string): ImportClause {
  const path = written.length > 1 && written.at(-1) === "self" ? written.slice(0, -1) : written;
  const name = path.at(-1) ?? "";
  const local = alias ?? name;
  if (path.length === 1) return { specifier: name, names: [{ imported: "*", local }] };
  return { specifier: path.slice(0, -1).join("::"), names: [{ imported: name, local }] };
}

function words(path: Syntax | undefined): string[] {
  return path?.spelling.split("::").filter(Boolean) ?? [];
}
