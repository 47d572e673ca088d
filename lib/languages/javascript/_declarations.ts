/** The outline's declarations, with those that assignments and exports make. */
import type { Export, SymbolKind } from "../../syntax/outline/types.ts";
import { stringValue, type Syntax } from "../../syntax/tree/syntax.ts";
import type { Declaration, Declared } from "../dialect.ts";
import { type Changes, laterValues } from "../later_values.ts";
import { clauseNames, exportedName, requireIn } from "./_imports.ts";
import {
  bareValue,
  basesOf,
  enumMembersOf,
  membersOf,
  propertiesOf,
  withValue,
} from "./_members.ts";
import { patternNames, scoping } from "./_scoping.ts";

const CONTROL_FLOW = /^(if|for|for_in|while|do|switch|try)_statement$/;
/** Methods of the built-in collections. `delete` is left out, since routers have it too. */
const MUTATORS = new Set(["set", "add", "push", "unshift", "splice", "sort", "reverse", "fill"]);

const changes: Changes = { deferred: scoping.functions, targetOf };

/** Whether a statement may change a variable without declaring it. */
function mayChange({ type, children }: Syntax): boolean {
  if (type === "expression_statement") return children[0].type === "call_expression";
  return CONTROL_FLOW.test(type);
}

function targetOf(node: Syntax): Syntax | undefined {
  if (node.type.endsWith("assignment_expression")) {
    const target = node.get("left");
    return target?.get("object") ?? target;
  }
  const callee = node.type === "call_expression" ? node.get("function") : undefined;
  return MUTATORS.has(callee?.get("property")?.text ?? "") ? callee?.get("object") : undefined;
}

const DECLARING = /_(declaration|declarator|signature|module)$/;

/** Puts the `export` of a list before each declaration that the list exports under its own name. */
function withListedExports(declarations: Declaration[], root: Syntax): Declaration[] {
  const keywords = keywordsByName(root);
  if (keywords.size === 0) return declarations;
  return declarations.map((declaration) => {
    const { path, node, context = [] } = declaration;
    const keyword = path.length === 1 ? keywords.get(path[0]) : undefined;
    if (!keyword || !DECLARING.test(node.type) || context[0]?.type === "export") return declaration;
    return { ...declaration, context: [keyword, ...context] };
  });
}

function keywordsByName(root: Syntax): Map<string, Syntax | undefined> {
  const keywords = new Map<string, Syntax | undefined>();
  for (const statement of root.filter("export_statement")) {
    if (statement.get("source")) continue;
    for (const { imported, local } of statement.filter("export_clause").flatMap(clauseNames)) {
      if (imported === local) keywords.set(local, statement.find("export"));
    }
  }
  return keywords;
}

/** Where a statement stands. */
interface Enclosure {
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
  const place: Enclosure = { owner: [], context: [], exported: false, exports: [] };
  const declarations = withListedExports([...inStatements(root, place)], root);
  const declared = declarations.filter(({ path }) => path.length === 1);
  const later = laterValues(root.children.filter(mayChange), { declared, changes });
  return { declarations: declarations.concat(later), exports: place.exports };
}

function* inStatements(block: Syntax | undefined, place: Enclosure): Iterable<Declaration> {
  for (const statement of block?.children ?? []) yield* inStatement(statement, place);
}

function inStatement(node: Syntax, place: Enclosure): Iterable<Declaration> {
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

function* inExport(node: Syntax, place: Enclosure): Iterable<Declaration> {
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

function* inAmbient(node: Syntax, place: Enclosure): Iterable<Declaration> {
  const [keyword, inner, globals] = node.children;
  if (inner?.type !== "global") {
    return yield* inStatements(node, { ...place, context: [...place.context, keyword] });
  }
  yield { path: [...place.owner, "global"], kind: "namespace", node, exported: false };
  yield* inStatements(globals, { ...place, owner: [...place.owner, "global"] });
}

function* inVariables(
  statement: Syntax,
  { owner, context, exported }: Enclosure,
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

function* inNamed(node: Syntax, place: Enclosure): Iterable<Declaration> {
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

const DOTTED_NAME = /^[\p{ID_Continue}$.]+$/u;

/** `export default value` or `module.exports = value`. */
function* defaultExport(
  value: Syntax,
  exports: Export[],
  context: Syntax[] = [],
): Iterable<Declaration> {
  const bare = bareValue(value);
  const nameNode = bare.get("name");
  const local = bare.type === "identifier" ? bare.text : nameNode?.text ?? "default";
  exports.push({ name: "default", local });
  if (bare.type === "identifier") return;
  const path = [local];
  yield* withValue(
    { path, kind: "constant", node: value, nameNode, context, exported: false },
    value,
  );
}

/** An assignment at the top of a file. */
function* assigned(node: Syntax, exports: Export[]): Iterable<Declaration> {
  const [target, value] = [node.get("left"), node.get("right")];
  if (!target || !value) return;
  if (value.type === "assignment_expression") yield* assigned(value, exports);
  const name = exportedName(target);
  if (name === undefined) return yield* assignedToLocal(node, target, value);
  if (requireIn(value)) return;
  if (target.spelling === "module.exports") return yield* moduleExports(value, exports);
  if (value.type === "identifier") return void exports.push({ name, local: value.text });
  const nameNode = target.get("property");
  yield* withValue({ path: [name], kind: "constant", node, nameNode, exported: true }, value);
}

/** `limit = 2`, `app.use = function () {}`, `Cart.prototype.total = ...`, `RATES["a"] = 1`. */
function assignedToLocal(node: Syntax, target: Syntax, value: Syntax): Iterable<Declaration> {
  const isIndexed = target.type === "subscript_expression";
  const { spelling } = isIndexed ? target.children[0] : target;
  if (!DOTTED_NAME.test(spelling) || spelling === "exports") return [];
  const path = spelling.split(".").filter((word) => word !== "prototype");
  const nameNode = isIndexed ? undefined : target.get("property") ?? target;
  const kind = path.length > 1 ? "field" : "variable";
  const declaration = {
    path,
    kind,
    node,
    nameNode,
    exported: path.length > 1,
    unlisted: true,
  } as const;
  return isIndexed ? [{ ...declaration, isValue: true }] : withValue(declaration, value);
}

/** The properties of `module.exports = { ... }` are the module's named exports. */
function* moduleExports(value: Syntax, exports: Export[]): Iterable<Declaration> {
  const object = bareValue(value);
  if (object.type !== "object") return yield* defaultExport(value, exports);
  const aliases = new Set<Syntax>();
  for (const property of object.children) {
    const local = property.get("value") ?? property;
    if (local.type !== "identifier" && local.type !== "shorthand_property_identifier") continue;
    exports.push({ name: property.get("key")?.spelling ?? local.text, local: local.text });
    aliases.add(property);
  }
  for (const found of propertiesOf(object, [])) {
    if (found.path.length > 1) yield found;
    else if (!aliases.has(found.node)) {
      yield { ...found, kind: found.isValue ? "constant" : "function", unlisted: false };
    }
  }
}
