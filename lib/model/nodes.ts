/**
 * Builds nodes of the intermediate form, and takes them apart.
 * @module
 */
import type {
  Call,
  Compound,
  Declaration,
  Entry,
  Func,
  Modifier,
  Node,
  Operation,
  Other,
  Scalar,
} from "./form.ts";

/** Stands for code that is missing, or that was not worth keeping. */
export const UNREAD: Other = Object.freeze({ kind: "other", parts: [] });

/** Whether `node` is a literal. */
export function isScalar(node: Node | undefined): node is Scalar {
  return node === null || (node !== undefined && typeof node !== "object");
}

/** Whether `node` is of the given kind. */
export function is<Kind extends Compound["kind"]>(
  node: Node | undefined,
  kind: Kind,
): node is Extract<Compound, { kind: Kind }> {
  return typeof node === "object" && node?.kind === kind;
}

/** Whether a declaration has a modifier. */
export function has({ modifiers }: Declaration, modifier: Modifier): boolean {
  return modifiers?.includes(modifier) ?? false;
}

/** Builds an {@link Operation}. */
export function operation(operator: string, args: Node[]): Operation {
  return { kind: "operation", operator, args };
}

/** Builds the call `of.name(args)`. */
export function method(of: Node, name: string, args: Node[]): Call {
  return { kind: "call", callee: { kind: "access", of, name }, args };
}

/** Builds the reference `a.b.c` from its names. */
export function reference([first, ...rest]: readonly string[]): Node {
  const start: Node = { kind: "name", name: first };
  return rest.reduce<Node>((of, name) => ({ kind: "access", of, name }), start);
}

/** The operands of `node`, if it applies `operator`. */
export function operandsOf(node: Node | undefined, operator: string): Node[] | undefined {
  return is(node, "operation") && node.operator === operator ? node.args : undefined;
}

/** The last name of a reference or of a call's callee: `c` for `a.b.c` and `a.b.c()`, else "". */
export function lastName(node: Node | undefined): string {
  if (is(node, "call")) return lastName(node.callee);
  if (is(node, "module")) return node.specifier.split(/[/.:]/).at(-1) ?? "";
  if (is(node, "declared")) return ownName(node.name);
  return is(node, "name") || is(node, "access") ? node.name : "";
}

/** `a.b.c` for a plain reference, else "". */
export function dottedName(node: Node | undefined): string {
  if (is(node, "name") || is(node, "declared")) return node.name;
  if (!is(node, "access")) return "";
  const owner = dottedName(node.of);
  return owner && `${owner}.${node.name}`;
}

/** A type without its pointer and its type arguments: `a.B` for `*a.B[C]`. */
export function bareType(type: Node): Node {
  const [generic, argument] = operandsOf(type, "[]") ?? [];
  const inner = argument === undefined ? operandsOf(type, "*")?.[0] : generic;
  return inner === undefined ? type : bareType(inner);
}

/** A call's keyword argument. */
export function namedArgument(call: Call, name: string): Node | undefined {
  return call.named?.find(([key]) => key === name)?.[1];
}

/** A table's value for a key. */
export function entryOf(table: Node | undefined, key: Scalar): Node | undefined {
  return is(table, "table") ? table.entries.findLast((it) => it.key === key)?.value : undefined;
}

/** What a function gives, if returning that is all it does. */
export function resultOf({ body: [first] }: Func): Node | undefined {
  return is(first, "jump") && first.how === "return" ? first.value : undefined;
}

/** What a function gives, or else the node itself: a default may be written either way. */
export function called(node: Node): Node {
  const result = is(node, "function") ? resultOf(node) : node;
  return result === undefined ? UNREAD : result;
}

/** In `found, err := look()`, the first name holds what the call is made for. */
export function resultName(pattern: Node | undefined, value: Node | undefined): string | undefined {
  const [first] = is(pattern, "list") && is(value, "call") ? pattern.items : [];
  return is(first, "name") ? first.name : undefined;
}

/** The declarations among some statements. */
export function declarationsIn(body: readonly Node[] = []): Declaration[] {
  return body.filter((node) => is(node, "declaration"));
}

/** `scope.name`, or `name` at the top of a file. */
export function qualify(scope: string | undefined, name: string): string {
  return scope ? `${scope}.${name}` : name;
}

/** `Cart` for `Cart.total`, and "" for `Cart`. */
export function ownerOf(name: string): string {
  return name.slice(0, Math.max(name.lastIndexOf("."), 0));
}

/** `total` for `Cart.total`. */
export function ownName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** The nodes directly inside `node`, in the order in which they are written. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  if (!isScalar(node)) forEachChild(node, (child) => children.push(child));
  return children;
}

/** Calls `visit` on every compound node, parents first. It returns `false` to skip what is inside. */
export function walk(
  nodes: Node | readonly Node[],
  visit: (node: Compound, parent?: Compound) => boolean | void,
): void {
  const enter = (node: Node, parent?: Compound): void => {
    if (!isScalar(node) && visit(node, parent) !== false) forEachChild(node, enter);
  };
  if (Array.isArray(nodes)) { for (const node of nodes) enter(node); }
  else enter(nodes as Node);
}

const POSITIONS = new Set(["line", "endLine", "start", "end"]);

/** Code as text that is the same wherever the code stands. `replace` may leave more out. */
export function shapeOf(code: unknown, replace = (node: Node): unknown => node): string {
  return JSON.stringify(code, (key, value) => POSITIONS.has(key) ? undefined : replace(value));
}

type Visit = (child: Node, parent: Compound) => unknown;

/** Calls `visit` on each node directly inside `node`. It allocates nothing, for walks of whole files. */
export function forEachChild(node: Compound, visit: Visit): void {
  switch (node.kind) {
    case "access":
      return void visit(node.of, node);
    case "call":
      visit(node.callee, node);
      each(node.typeArguments, node, visit);
      each(node.args, node, visit);
      if (node.named) { for (const [, value] of node.named) visit(value, node); }
      return;
    case "operation":
      return each(node.args, node, visit);
    case "list":
      one(node.type, node, visit);
      return each(node.items, node, visit);
    case "table":
      one(node.type, node, visit);
      return eachEntry(node.entries, node, visit);
    case "function":
      each(node.annotations, node, visit);
      each(node.parameters, node, visit);
      one(node.returns, node, visit);
      return each(node.body, node, visit);
    case "declaration":
      each(node.annotations, node, visit);
      one(node.pattern, node, visit);
      one(node.type, node, visit);
      each(node.bases, node, visit);
      one(node.value, node, visit);
      return each(node.members, node, visit);
    case "assign":
      visit(node.target, node);
      return void visit(node.value, node);
    case "if":
      visit(node.condition, node);
      each(node.then, node, visit);
      return each(node.otherwise, node, visit);
    case "match":
      one(node.subject, node, visit);
      for (const { patterns, guard, body } of node.cases) {
        each(patterns, node, visit);
        one(guard, node, visit);
        each(body, node, visit);
      }
      return;
    case "loop":
      one(node.target, node, visit);
      one(node.over, node, visit);
      one(node.condition, node, visit);
      return each(node.body, node, visit);
    case "try":
      each(node.body, node, visit);
      for (const { types, body } of node.handlers) each([...types, ...body], node, visit);
      return each(node.finally, node, visit);
    case "jump":
      return one(node.value, node, visit);
    case "block":
      return each(node.body, node, visit);
    case "markup":
      eachEntry(node.attributes, node, visit);
      return each(node.children, node, visit);
    case "other":
      return each(node.parts, node, visit);
  }
}

function one(child: Node | undefined, parent: Compound, visit: Visit): void {
  if (child !== undefined) visit(child, parent);
}

function each(children: readonly Node[] | undefined, parent: Compound, visit: Visit): void {
  if (children) { for (const child of children) visit(child, parent); }
}

function eachEntry(entries: readonly Entry[], parent: Compound, visit: Visit): void {
  for (const { key, value } of entries) {
    one(key, parent, visit);
    visit(value, parent);
  }
}
