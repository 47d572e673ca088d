/** What a Ruby file declares, and which names its methods and blocks hide. */
import { forEachNode, type Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Declaration, type Declared, NEVER, type Scoping } from "../dialect.ts";
import { type Changes, laterValues } from "../later_values.ts";
import { mixinsOf, namesBoundBy, wordsOf } from "./_shapes.ts";

/** Nodes that a definition may stand in without leaving its class: `included do`, `if`, `begin`. */
const TRANSPARENT = /^(body|else|begin|if|singleton_class|argument_list|ERROR)$/;

const changes: Changes = {
  deferred: new Set(["method", "singleton_method", "lambda", "class", "module"]),
  targetOf(node, statement) {
    if (node.type === "operator_assignment" || node.type === "assignment") {
      return node.children[0].get("object");
    }
    if (node.type === "binary") {
      return node.children[1].text === "<<" ? node.children[0] : undefined;
    }
    return node === statement && !node.get("block") ? node.get("receiver") : undefined;
  },
};

/** A local variable holds from where it is first assigned, in its method or block. */
export const scoping: Scoping = {
  functions: new Set(["method", "singleton_method", "lambda", "block"]),
  blocks: new Set(),
  names: new Set(["identifier", "constant", "class_variable", "self"]),
  // The canonical tree leaves `class` of `self.class`.
  selves: new Set(["self", "class"]),
  binders: Object.fromEntries(
    ["parameters", "exception_variable", "assignment", "operator_assignment", "for"].map((type) => [
      type,
      (node: Syntax) => bindAll(namesBoundBy(node), { from: node.start }),
    ]),
  ),
};

/** Other files name a nested class or constant by its last word, so each is exported under that too. */
export function declare(root: Syntax): Declared {
  const declarations = inBody(root, []);
  const exports = declarations
    .filter(({ kind, path }) => path.length > 1 && /^(class|namespace|constant)$/.test(kind))
    .map(({ path }) => ({ name: path[path.length - 1], local: path.join(".") }));
  return { declarations, exports };
}

function inBody(body: Syntax, owner: readonly string[]): Declaration[] {
  const declarations = body.children.flatMap((node) => inStatement(node, owner));
  const declared = declarations.filter(({ path }) => path.length === owner.length + 1);
  return [...declarations, ...laterValues(body.children, { declared, changes })];
}

function inStatement(node: Syntax, owner: readonly string[]): Declaration[] {
  const common = { node, exported: !node.find("private"), seesMembersUntil: NEVER };
  const [name, body] = [node.get("name"), node.get("body")];
  if (name && (node.type === "class" || node.type === "module")) {
    const path = [...owner, ...wordsOf(name)];
    const bases = [
      ...node.get("superclass")?.children.slice(1) ?? [],
      ...mixinsOf(body?.children ?? []),
    ];
    return [{
      ...common,
      path,
      kind: node.type === "class" ? "class" : "namespace",
      nameNode: name.get("name") ?? name,
      bases: bases.map((base) => wordsOf(base).join(".")),
    }, ...body ? inBody(body, path) : []];
  }
  if (name && node.type.endsWith("method")) {
    if (body?.children.length === 2) coverHeredocs(node);
    const kind = owner.length > 0 ? "method" : "function";
    return [{ ...common, path: [...owner, name.text], kind, nameNode: name }];
  }
  if (node.type.endsWith("assignment")) return inAssignment(node, owner);
  // At the top of a file, a block is a test or a task, whose methods are its own.
  const isOpen = TRANSPARENT.test(node.type) ||
    (owner.length > 0 && /^(call|block)$/.test(node.type));
  return isOpen ? node.children.flatMap((child) => inStatement(child, owner)) : [];
}

function inAssignment(node: Syntax, owner: readonly string[]): Declaration[] {
  const [left] = node.children;
  const targets = (left.type === "left_assignment_list" ? left.children : [left])
    .filter(({ type }) => /^(constant|scope_resolution|class_variable)$/.test(type));
  if (targets.length > 0) coverHeredocs(node);
  return targets.flatMap((target) => {
    const path = [...owner, ...wordsOf(target)];
    const constant: Declaration = {
      path,
      kind: target.type === "class_variable" ? "field" : "constant",
      node,
      nameNode: target.get("name") ?? target,
      exported: true,
      isValue: true,
      seesMembersUntil: NEVER,
    };
    // `Point = Struct.new(:x) do ... end` has methods.
    const block = node.get("right")?.get("block");
    return [constant, ...block ? inStatement(block, path) : []];
  });
}

/** A heredoc's lines come after the statement, or the one-line method, that opens it. */
function coverHeredocs(node: Syntax): void {
  forEachNode(node, ({ end }) => node.end = Math.max(node.end, end));
}
