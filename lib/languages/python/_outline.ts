/** What the outline needs of Python: its declarations and imports, and how names are hidden. */
import type { ImportedName, SymbolKind } from "../../syntax/outline/types.ts";
import { stringValue, type Syntax } from "../../syntax/tree/syntax.ts";
import {
  bindAll,
  type Binding,
  type Declaration,
  type Declared,
  type ImportClause,
  type ImportReader,
  NEVER,
  type Scoping,
} from "../dialect.ts";
import { type Changes, laterValues } from "../later_values.ts";

/** Where a statement stands. */
interface Enclosure {
  owner: readonly string[];
  ownerKind?: SymbolKind;
  /** The conditions under which it runs. */
  context: Syntax[];
}

const TRANSPARENT = /^(block|ERROR|(if|try|with)_statement|(elif|else|except|finally)_clause)$/;
const ACCESSOR = /^@(\w+\.)?(property|cached_property|setter|getter|deleter)$/;
const MUTATOR = /^(append|extend|insert|add|update|setdefault|remove|discard|pop|sort|reverse)$/;

const changes: Changes = {
  deferred: new Set(["function_definition", "class_definition", "lambda"]),
  targetOf(node, statement) {
    // Outside loops, an assignment is a declaration already.
    if (node.type.endsWith("assignment") && statement.type === "for_statement") {
      const target = node.get("left");
      return target?.get("value") ?? target;
    }
    const callee = node.type === "call" ? node.get("function") : undefined;
    return MUTATOR.test(callee?.get("attribute")?.text ?? "") ? callee?.get("object") : undefined;
  },
};

/** The declarations of a module. Names in `__all__` that it only imports are exports too. */
export function declare(root: Syntax): Declared {
  const declarations = [...inStatements(root, { owner: [], context: [] })];
  const listed = declarations.filter(({ path }) => path[0] === "__all__")
    .flatMap(({ node }) => node.get("right")?.children ?? [])
    .flatMap((item) => stringValue(item) ?? []);
  const declared = declarations.filter(({ path }) => path.length === 1);
  return {
    declarations: declarations.concat(laterValues(root.children, { declared, changes })),
    exports: listed.map((name) => ({ name, local: name })),
  };
}

function* inStatements(parent: Syntax, outer: Enclosure): Iterable<Declaration> {
  let place = outer;
  for (const node of parent.children) {
    const definition = node.get("definition") ?? node;
    if (node.field === "condition") place = { ...place, context: [...place.context, node] };
    else if (TRANSPARENT.test(node.type)) yield* inStatements(node, place);
    else if (definition.type === "function_definition") yield* inFunction(node, definition, place);
    else if (definition.type === "class_definition") yield* inClass(node, definition, place);
    else if (node.type === "expression_statement") yield* inAssignment(node.children[0], place);
    else if (node.type === "type_alias_statement") {
      const target = node.get("left");
      const nameNode = target?.find("identifier") ?? target;
      if (nameNode) yield { ...named(nameNode, place), kind: "type", node };
    }
  }
}

function named(
  nameNode: Syntax,
  { owner, context }: Enclosure,
): Omit<Declaration, "kind" | "node"> {
  const name = nameNode.text;
  const exported = !name.startsWith("_") || (owner.length > 0 && name.endsWith("__"));
  return { path: [...owner, name], nameNode, context, exported, seesMembersUntil: NEVER };
}

function* inFunction(node: Syntax, definition: Syntax, place: Enclosure): Iterable<Declaration> {
  const nameNode = definition.get("name");
  if (!nameNode) return;
  const isAccessor = node.filter("decorator").some((it) => ACCESSOR.test(it.spelling));
  const kind = place.owner.length === 0 ? "function" : isAccessor ? "accessor" : "method";
  const seesMembersUntil = definition.get("body")?.start ?? node.end;
  yield { ...named(nameNode, place), kind, node, seesMembersUntil };
}

function* inClass(node: Syntax, definition: Syntax, place: Enclosure): Iterable<Declaration> {
  const [nameNode, body] = [definition.get("name"), definition.get("body")];
  if (!nameNode) return;
  const bases =
    (definition.get("superclasses")?.filter("identifier", "attribute", "subscript") ?? [])
      .map((base) => (base.type === "subscript" ? base.children[0] : base).spelling);
  const kind = bases.some((base) => /(Enum|Flag|Choices)$/.test(base))
    ? "enum"
    : bases.some((base) => /(^|\.)Protocol$/.test(base))
    ? "interface"
    : "class";
  const declaration = { ...named(nameNode, place), kind, node, bases } as const;
  yield declaration;
  if (body) yield* inStatements(body, { owner: declaration.path, ownerKind: kind, context: [] });
}

function* inAssignment(node: Syntax, place: Enclosure): Iterable<Declaration> {
  // `A = B = 1` declares both, each by the whole statement.
  for (
    let link: Syntax | undefined = node;
    link?.type.endsWith("assignment");
    link = link.get("right")
  ) {
    const target = link.get("left");
    // `RATES["a"] = 1` adds to the value of `RATES`, and declares nothing.
    const unlisted = target?.type === "subscript" || link.type === "augmented_assignment";
    const isValue = link.get("right") !== undefined;
    for (
      const nameNode of targetNames(target?.type === "subscript" ? target.children[0] : target)
    ) {
      const kind = variableKind(nameNode.text, place);
      yield { ...named(nameNode, place), kind, node, isValue, unlisted };
    }
  }
}

function variableKind(name: string, { ownerKind }: Enclosure): SymbolKind {
  if (ownerKind === "enum") return "member";
  if (name === name.toUpperCase()) return "constant";
  return ownerKind ? "field" : "variable";
}

const COMPREHENSIONS = [
  "list_comprehension",
  "set_comprehension",
  "dictionary_comprehension",
  "generator_expression",
];

/** A name assigned anywhere in a function is local in all of its body. */
export const scoping: Scoping = {
  functions: new Set(["function_definition", "lambda", ...COMPREHENSIONS]),
  blocks: new Set(["class_definition"]),
  names: new Set(["identifier"]),
  selves: new Set(["self", "cls"]),
  binders: {
    function_definition: (node) => [
      ...bindAll(node.all("name"), { scope: "outer" }),
      ...parameters(node),
    ],
    lambda: parameters,
    class_definition: (node) => bindAll(node.all("name"), { scope: "outer" }),
    assignment: (node) => assigned(node.get("left"), node),
    for_statement: (node) => assigned(node.get("left"), node),
    named_expression: (node) => assigned(node.get("name"), node),
    as_pattern: (node) => assigned(node.get("alias"), node),
    for_in_clause: (node) => bindAll(targetNames(node.get("left"))),
    global_statement: (node) => bindAll(node.filter("identifier"), { from: NEVER }),
  },
  isLabel: (name, parent) => parent.type === "keyword_argument" && name.field === "name",
};

/** The names that the left side of an assignment binds. */
function targetNames(node: Syntax | undefined): Syntax[] {
  if (node?.type === "identifier") return [node];
  const isPattern = node !== undefined && /^(tuple|list)$|_pattern(_target)?$/.test(node.type);
  return isPattern ? node.children.flatMap(targetNames) : [];
}

/** From the statement on: before it, only the defaults and annotations can mention the name. */
function assigned(target: Syntax | undefined, statement: Syntax): Binding[] {
  return bindAll(targetNames(target), { from: statement.start });
}

/** Defaults are evaluated outside, so `def f(limit=limit)` reads the file's `limit`. */
function parameters(node: Syntax): Binding[] {
  const names = (node.get("parameters")?.children ?? [])
    .flatMap((parameter) =>
      targetNames(parameter.type.endsWith("parameter") ? parameter.children[0] : parameter)
    )
    .filter((name) => !scoping.selves.has(name.text));
  return bindAll(names, { from: node.get("body")?.start ?? node.end });
}

/** `import a.b as c` and `from a import b`. */
export const importStatements: Record<string, ImportReader> = {
  import_statement: (node) =>
    node.all("name").map(nameOf).map(({ imported, local }) => ({
      specifier: imported,
      names: [{ imported: "*", local }],
    })),
  import_from_statement: fromImport,
  future_import_statement: fromImport,
};

function fromImport(node: Syntax): ImportClause[] {
  return [{
    specifier: node.get("module_name")?.spelling ?? "__future__",
    names: node.all("name").map(nameOf),
    wildcard: node.find("wildcard_import") !== undefined,
  }];
}

function nameOf(node: Syntax): ImportedName {
  const imported = (node.get("name") ?? node).spelling;
  return { imported, local: node.get("alias")?.text ?? imported };
}
