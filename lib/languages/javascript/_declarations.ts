import type { Export, SymbolKind } from "../../syntax/outline/types.ts";
import { stringValue, type Syntax } from "../../syntax/tree/syntax.ts";
import type { Declaration, Declared } from "../dialect.ts";
import { laterValues } from "../later_values.ts";
import { assigned, defaultExport } from "./_assignments.ts";
import { changes, mayChange } from "./_changes.ts";
import { withListedExports } from "./_export_lists.ts";
import { clauseNames, requireIn } from "./_imports.ts";
import { basesOf, enumMembersOf, membersOf, withValue } from "./_members.ts";
import { patternNames } from "./_scoping.ts";

/** Where a statement stands. */
interface Place {
  owner: readonly string[];
  /** The keywords before it, such as `export` and `declare`. */
  context: Syntax[];
  exported: boolean;
  /** Collects what export statements say. */
  exports: Export[];
}

const KINDS = new Map<string, SymbolKind>([
  ["function_declaration", "function"],
  ["generator_function_declaration", "function"],
  ["function_signature", "function"],
  ["class_declaration", "class"],
  ["abstract_class_declaration", "class"],
  ["interface_declaration", "interface"],
  ["type_alias_declaration", "type"],
  ["enum_declaration", "enum"],
  ["internal_module", "namespace"],
  ["module", "namespace"],
]);

/** The declarations of a module, and what it exports. */
export function declare(root: Syntax): Declared {
  const place: Place = { owner: [], context: [], exported: false, exports: [] };
  const declarations = withListedExports([...inStatements(root, place)], root);
  const declared = declarations.filter(({ path }) => path.length === 1);
  const later = laterValues(root.children.filter(mayChange), { declared, changes });
  return { declarations: declarations.concat(later), exports: place.exports };
}

function* inStatements(block: Syntax | undefined, place: Place): Iterable<Declaration> {
  for (const statement of block?.children ?? []) yield* inStatement(statement, place);
}

function inStatement(node: Syntax, place: Place): Iterable<Declaration> {
  switch (node.type) {
    case "export_statement":
      return inExport(node, place);
    case "ambient_declaration":
      return inAmbient(node, place);
    case "lexical_declaration":
    case "variable_declaration":
      return inVariables(node, place);
    case "assignment_expression":
    case "augmented_assignment_expression":
      return place.owner.length === 0 ? assigned(node, place.exports) : [];
    case "expression_statement":
    case "ERROR":
      return inStatements(node, place);
    default:
      return inNamed(node, place);
  }
}

function* inExport(node: Syntax, place: Place): Iterable<Declaration> {
  const exports = place.owner.length === 0 ? place.exports : [];
  const context = node.filter("export", "default");
  const declaration = node.get("declaration");
  const isDefault = node.find("default") !== undefined || node.find("=") !== undefined;
  if (declaration) {
    const local = declaration.get("name")?.text;
    if (isDefault && local) exports.push({ name: "default", local });
    yield* inStatement(declaration, { ...place, context, exported: !isDefault });
  } else if (isDefault) {
    yield* defaultExport(node.children[node.children.length - 1], exports, context);
  }
  for (const { imported, local } of node.filter("export_clause").flatMap(clauseNames)) {
    exports.push({ name: local, local: imported });
  }
}

function* inAmbient(node: Syntax, place: Place): Iterable<Declaration> {
  const [keyword, inner, globals] = node.children;
  if (inner?.type !== "global") {
    return yield* inStatements(node, { ...place, context: [...place.context, keyword] });
  }
  yield { path: [...place.owner, "global"], kind: "namespace", node, exported: false };
  yield* inStatements(globals, { ...place, owner: [...place.owner, "global"] });
}

function* inVariables(
  statement: Syntax,
  { owner, context, exported }: Place,
): Iterable<Declaration> {
  const [keyword] = statement.children;
  const kind = keyword.text === "const" ? "constant" : "variable";
  for (const node of statement.filter("variable_declarator")) {
    const [target, value] = [node.get("name"), node.get("value")];
    if (!exported && requireIn(value)) continue;
    for (const nameNode of patternNames(target)) {
      const declaration: Declaration = {
        path: [...owner, nameNode.text],
        kind,
        node,
        nameNode,
        context: [...context, keyword],
        exported,
      };
      if (nameNode === target) yield* withValue(declaration, value);
      // In `const { a } = b` the name also says what is taken, so it is part of the body.
      else yield { ...declaration, nameNode: undefined, isValue: true };
    }
  }
}

function* inNamed(node: Syntax, place: Place): Iterable<Declaration> {
  const kind = KINDS.get(node.type);
  const nameNode = node.get("name");
  if (!kind || !nameNode) return;
  const { context, exported } = place;
  const path = [...place.owner, stringValue(nameNode) ?? nameNode.spelling];
  const isValue = kind === "enum";
  yield { path, kind, node, nameNode, context, exported, isValue, bases: basesOf(node) };

  const body = node.get("body") ?? node.find("object_type");
  if (kind === "enum") yield* enumMembersOf(body, path);
  else if (kind === "namespace") {
    yield* inStatements(body, { ...place, owner: path, context: [], exported: false });
  } else if (kind !== "function") yield* membersOf(body, path);
}
