/** The rules that lowerings are put together from. Their strings name the grammar's fields. */
import type { Call, Case, Func, Handler, If, Jump, Node } from "../model/form.ts";
import { is, isScalar, operation } from "../model/nodes.ts";
import { stringValue, type Syntax } from "../syntax/tree/syntax.ts";
import type { Lowerer, Lowering, Rule } from "./lowerer.ts";

export type { Lowerer, Lowering, Rule };

/** A longer chain of one operator stays flat, so that code which reads it may recurse. */
const MAX_NESTED_CHAIN = 100;

/** What a canonical string has in place of the backslash of an unknown escape. */
const ESCAPE_MARK = /\uffff(?=[ -~])/g;

/** The same rule for the node types in a list with white space between them. */
export function forTypes(types: string, rule: Rule): Lowering {
  return Object.fromEntries(types.trim().split(/\s+/).map((type) => [type, rule]));
}

/** A node's children without keywords and punctuation. */
export function partsOf(node: Syntax | undefined): Syntax[] {
  return node?.children.filter((child) => !child.isKeyword) ?? [];
}

/** Leaves nothing. */
export const nothing: Rule = () => [];
/** The node's children stand in its place. */
export const inside: Rule = (node, to) => to.inside(node);
/** Its first part stands in its place. */
export const first: Rule = (node, to) => to.node(node.children.find((it) => !it.isKeyword));
/** Its last part stands in its place. */
export const last: Rule = (node, to) => to.node(node.children.findLast((it) => !it.isKeyword));
/** A name, even if it is made of keywords, as `unsigned int` is. */
export const name: Rule = (node, to) => to.name(node, node.spelling);
/** Its children as a list. */
export const list: Rule = (node, to) => ({ kind: "list", items: to.inside(node) });
/** Its children as a block. */
export const block: Rule = (node, to) => ({ kind: "block", body: to.inside(node) });

/** One field stands in the node's place. */
export function field(role: string): Rule {
  return (node, to) => to.node(node.get(role));
}

/** The value of a canonical string. `unknown` replaces the backslash of an unknown escape. */
export function textOf(node: Syntax, unknown = ""): string {
  const value = stringValue(node) ?? node.text;
  return value.includes("\uffff") ? value.replace(ESCAPE_MARK, unknown) : value;
}

/** A string literal. */
export const string: Rule = (node) => textOf(node);

/** How a language's numbers differ. */
export interface NumberStyle {
  /** Whether dividing whole numbers truncates, so that `2.0` must stay apart from `2`. */
  truncates?: boolean;
  /** Whether `010` is ten rather than eight. */
  decimalZeros?: boolean;
}

/** A number literal. One too large to hold exactly keeps its decimal digits, in an `other`. */
export function number({ truncates, decimalZeros }: NumberStyle = {}): Rule {
  return (node, to) => {
    const plain = to.source(node).replaceAll("_", "").toLowerCase();
    if (/^(0|[1-9]\d{0,14})$/.test(plain)) return Number(plain);
    const isHex = plain.startsWith("0x");
    const suffix = isHex ? /([iu](\d+|size)|[lnu]+)$/ : /([iuf]\d+|[iu]size|[lu]+|[nfdm])$/;
    const digits = plain.replace(suffix, "").replace(/^0(?=[0-7]+$)/, decimalZeros ? "" : "0o");
    const value = Number(digits);
    if (!Number.isFinite(value)) return { kind: "other", parts: [plain] };
    if (!isHex && /[.efdm]/.test(plain.replace("size", ""))) {
      return truncates && Number.isInteger(value) ? operation("float", [value]) : value;
    }
    return Number.isSafeInteger(value) ? value : { kind: "other", parts: [`${BigInt(digits)}`] };
  };
}

/** `a.b`: the first part is the owner, and the last child the name. */
export const access: Rule = (node, to) => {
  const { children } = node;
  const member = children[children.length - 1];
  const owner = children.find((child) => !child.isKeyword);
  if (!owner || owner === member) return to.name(member, member.spelling);
  return to.access(node, to.node(owner), member);
};

/** An operator whose operands are all the node's parts. */
export function applying(operator: string): Rule {
  return (node, to) => operation(operator, to.inside(node));
}

/** `T<A, B>`: a type and the node that holds its arguments. */
export const generic: Rule = ({ children }, to) => {
  const args = to.inside(children[children.length - 1]);
  return args.length === 0
    ? to.node(children[0])
    : operation("[]", [to.node(children[0]), ...args]);
};

/** Operands with one operator between them. `renamed` gives the form's spelling of an operator. */
export function binary(renamed: Readonly<Record<string, string>> = {}): Rule {
  return (node, to) => {
    const { children } = node;
    if (children.length < 3 || children.length % 2 === 0) return to.other(node);
    const written = children[1].spelling;
    const operator = renamed[written] ?? written;
    const operands: Node[] = [];
    for (let at = 0; at < children.length; at += 2) operands.push(to.node(children[at]));
    if (operands.length > MAX_NESTED_CHAIN) return operation(operator, operands);
    return operands.reduce((left, right, index) => {
      const made = to.at(node, operation(operator, [left, right]));
      made.end = children[2 * index].end;
      if (operator !== written && /^[=!]==$|^instanceof$/.test(written)) made.written = written;
      return made;
    });
  };
}

/** An operator before its operand. One that is `renamed` to "" leaves no node. */
export function unary(renamed: Readonly<Record<string, string>> = {}): Rule {
  return ({ children }, to) => {
    const written = children[0].spelling;
    const operator = renamed[written] ?? written;
    const operand = to.node(children[children.length - 1]);
    if (operator === "-" && typeof operand === "number") return 0 - operand;
    return operator === "" ? operand : operation(operator, [operand]);
  };
}

/** `a = b` and `a += b`, from three children. */
export const assignment: Rule = ({ children }, to) =>
  assign(to.node(children[0]), children[1]?.text ?? "=", to.node(children[children.length - 1]));

/** An assignment with the operator as it is written, `=` included. */
export function assign(target: Node, written: string, value: Node): Node {
  const operator = written.slice(0, -1);
  return operator ? { kind: "assign", target, value, operator } : { kind: "assign", target, value };
}

/** `a++` and `--a`. */
export const increment: Rule = (node, to) =>
  assign(to.inside(node)[0] ?? null, node.find("++") ? "+=" : "-=", 1);

/** A call. `keyword` is the node type of a keyword argument, whose name comes first. */
export function callOf(to: Lowerer, callee: Node, given: Syntax | undefined, keyword = ""): Call {
  if (!given?.find(keyword)) return { kind: "call", callee, args: to.inside(given) };
  return {
    kind: "call",
    callee,
    args: to.all(given.children.filter(({ type }) => type !== keyword)),
    named: given.filter(keyword).map(({ children }) => [
      children[0].spelling,
      to.node(children.at(-1)),
    ]),
  };
}

/** A statement that leaves its place, with its first part as its value. */
export function jump(how: Jump["how"]): Rule {
  return (node, to) => {
    const value = to.optional(node.children.find((child) => !child.isKeyword));
    return value === undefined ? { kind: "jump", how } : { kind: "jump", how, value };
  };
}

/** `assert condition, message`. */
export const assertion: Rule = (node, to) => {
  const [condition = null, value = null] = to.inside(node);
  const then = [to.at(node, { kind: "jump", how: "throw", value })];
  return { kind: "if", condition: to.at(node, operation("!", [condition])), then, otherwise: [] };
};

/** An `if` with the fields `condition`, `consequence` and `alternative`. */
export const branch: Rule = (node, to) =>
  after(
    to.body(node.get("initializer")),
    to.at(node, {
      kind: "if",
      condition: to.node(node.get("condition")),
      then: to.body(node.get("consequence")),
      otherwise: to.body(node.get("alternative")),
    }),
  );

/** A statement in one scope with those that prepare it. */
export function after(setup: Node[], statement: Node): Node {
  return setup.length === 0 ? statement : { kind: "block", body: [...setup, statement] };
}

/** A loop over the field `over`, whose items go to the field `target`. */
export function loopOver(target: string, over: string): Rule {
  return (node, to) => ({
    kind: "loop",
    target: to.node(node.get(target)),
    over: to.node(node.get(over)),
    body: to.body(node.get("body")),
  });
}

/** A `while`, or a `for` with the fields that set it up and step it, which `header` may hold. */
export function loopWhile(setup = "", step = "", header = ""): Rule {
  return (node, to) => {
    const head = node.find(header) ?? node;
    const prepared = to.all(head.all(setup));
    const [condition = true] = to.all(head.all("condition"));
    const body = [...to.body(node.get("body")), ...to.all(head.all(step))];
    return after(prepared, to.at(node, { kind: "loop", condition, body }));
  };
}

/** The arms of a `switch`, in which labels without statements share those of the next. */
export function sharingBodies(cases: Case[]): Case[] {
  const joined: Case[] = [];
  for (const arm of cases) {
    const previous = joined.at(-1);
    if (previous?.body.length === 0 && previous.patterns.length > 0 && arm.patterns.length > 0) {
      previous.patterns.push(...arm.patterns);
      Object.assign(previous, { body: arm.body, end: arm.end });
    } else joined.push(arm);
  }
  return joined;
}

/** Code with its handlers and the statements that always follow. */
export function attempt(body: Node[], handlers: Handler[], always: Node[]): Node {
  return { kind: "try", body, handlers, ...always.length > 0 && { finally: always } };
}

/** A function that spans `node`. Whatever is no declaration among `parameters` becomes one. */
export function functionOf(
  to: Lowerer,
  node: Syntax,
  { parameters, returns, body }: { parameters: Node[]; returns?: Node; body: Node[] },
): Func {
  const made: Func = { kind: "function", parameters: parameters.map(asParameter), body };
  if (returns !== undefined) made.returns = returns;
  return to.at(node, made);
}

function asParameter(node: Node): Func["parameters"][number] {
  if (is(node, "declaration")) return node;
  const { line, start, end } = isScalar(node) ? {} as Record<string, undefined> : node;
  const target = is(node, "name") ? { name: node.name } : { name: "", pattern: node };
  return { kind: "declaration", declares: "parameter", ...target, line, start, end };
}

/** The `name` or `pattern` of a declaration, whichever `target` is. */
export function targetOf(
  to: Lowerer,
  target: Syntax | undefined,
): { name: Syntax | ""; pattern?: Node } {
  return target?.children.length === 0 ? { name: target } : { name: "", pattern: to.node(target) };
}

/** Makes a body's last value, written at `at`, its `return`: in each branch, if it has branches. */
export function returning(to: Lowerer, at: Syntax, body: Node[]): Node[] {
  const value = body.at(-1);
  if (value === undefined || is(value, "jump") || is(value, "loop")) return body;
  if (is(value, "if")) [value.then, value.otherwise].forEach((it) => returning(to, at, it));
  else if (is(value, "match")) value.cases.forEach((it) => returning(to, at, it.body));
  else if (is(value, "try")) [value, ...value.handlers].forEach((it) => returning(to, at, it.body));
  else if (is(value, "block")) returning(to, at, value.body);
  else if (!is(value, "declaration")) {
    const made = to.at<Jump>(at, { kind: "jump", how: "return", value });
    if (!isScalar(value) && value.line !== undefined) {
      [made.line, made.start, made.end] = [value.line, value.start, value.end];
    }
    body[body.length - 1] = made;
  }
  return body;
}

/** A `template` of the canonical tree, whose holes hold code. */
export const template: Rule = (node, to) =>
  operation(
    "text",
    partsOf(node).map((part) => to.node(part.type === "hole" ? part.children[0] : part)),
  );

/** An `if` of the canonical tree, with the fields `condition`, `then` and `else`. */
export function canonicalBranch(node: Syntax, to: Lowerer): If {
  const [then, otherwise] = [to.body(node.get("then")), to.body(node.get("else"))];
  return { kind: "if", condition: to.node(node.get("condition")), then, otherwise };
}

/** `of.name`, written from the start of `node` to the end of `name`. */
export function memberOf(to: Lowerer, node: Syntax, of: Node, name: Syntax): Node {
  return { ...to.at(node, { kind: "access", of, name: name.text }), end: name.end };
}
