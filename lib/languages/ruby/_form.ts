import type { NormalForm } from "../../syntax/tree/build.ts";
import {
  chainBoth,
  chainLeft,
  each,
  freeOrder,
  inRole,
  type Mobility,
  unwrap,
} from "../../syntax/tree/rewrites.ts";
import { forEachNode, group, type Syntax, token, word } from "../../syntax/tree/syntax.ts";
import { arrayOf, asSymbol, literals } from "./_literals.ts";

const VISIBILITIES = new Set(["public", "protected", "private"]);
const WORD_OPERATORS: Record<string, string | undefined> = { and: "&&", or: "||" };
const BODY_WORDS = new Set(["then", "do", "else", "begin", "end"]);
/** What may follow the statements of a body. */
export const HANDLERS = new Set(["rescue", "else", "ensure"]);

/**
 * Undoes the layout and spelling that RuboCop, Standard and Syntax Tree choose. Every list of
 * statements becomes a `body`, and every branch an `if` with a `condition`, `then` and `else`.
 */
export const form: NormalForm = {
  noise: ["comment", ";", "empty_statement"],
  atoms: ["nil", "setter", "operator"],
  punctuated: ["block_parameters", "left_assignment_list", "array_pattern"],
  rewrites: {
    ...literals,
    ...each(["body_statement", "block_body", "then", "do"], (node) => bodyOf(inner(node), node)),
    else: (node) => retyped("else", bodyOf(inner(node), node), "else"),
    begin: (node) => retyped("begin", bodyOf(inner(node), node)),
    parenthesized_statements: unwrap,
    ...each(["if", "elsif", "unless", "if_modifier", "unless_modifier", "conditional"], branch),
    ...each(["while", "until", "while_modifier", "until_modifier"], loop),
    ...each(["when", "in_clause", "rescue"], clause),
    rescue_modifier: rescueModifier,
    binary,
    unary: (node) => node.children[0].type === "not" ? negation(node.children[1], node) : node,
    pair,
    right_assignment_list: (node) => arrayOf(node.without(",").children, node),
    argument_list: argumentList,
    ...each(["method_parameters", "lambda_parameters", "block_parameters"], parameters),
    ...each(["block", "do_block"], block),
    lambda: (node) => lambdaOf(node.get("body"), node),
    call,
    assignment,
    alias: aliasMethod,
    ...each(["method", "singleton_method"], method),
    ...each(["class", "module", "singleton_class"], namespace),
    program: (node) => freeOrder(node, mobilityOf),
  },
};

/** What a `body` holds, after the mark that keeps it apart from its only statement. */
export function statementsOf(body: Syntax | undefined): Syntax[] {
  return body?.children.slice(1) ?? [];
}

/** The expressions in a call's or a jump's argument list. */
export function argumentsOf(node: Syntax): Syntax[] {
  return node.find("argument_list")?.children.slice(1, -1).filter(({ type }) => type !== ",") ?? [];
}

function inner({ children }: Syntax): Syntax[] {
  return children.filter(({ type, children }) => children.length > 0 || !BODY_WORDS.has(type));
}

/** A `begin` that fills a body adds nothing to it. */
function bodyOf(statements: Syntax[], at: Syntax): Syntax {
  const isBegin = statements.length === 1 && statements[0].type === "begin";
  return group("body", [token("do", at), ...isBegin ? statementsOf(statements[0]) : statements]);
}

function retyped(type: string, body: Syntax, mark = "do"): Syntax {
  body.children[0].text = mark;
  return Object.assign(body, { type });
}

function negation(operand: Syntax, at: Syntax): Syntax {
  return group("unary", [token("!", at, "!"), operand]);
}

function isNegation(node: Syntax): boolean {
  return node.type === "unary" && node.children[0].text === "!";
}

/** A condition, turned round if it follows `unless` or `until`. */
function conditionOf(node: Syntax): Syntax | undefined {
  const condition = node.get("condition");
  if (!condition || !node.type.startsWith("un")) return condition;
  return isNegation(condition) ? condition.children[1] : negation(condition, condition);
}

function branch(node: Syntax): Syntax {
  let condition = conditionOf(node);
  if (!condition) return node;
  const bodies = [node.get("consequence") ?? node.get("body"), node.get("alternative")].map((it) =>
    it?.type === "body" || it?.type === "else"
      ? retyped("body", it)
      : bodyOf(it ? [it] : [], it ?? node)
  );
  if (bodies[1].children.length === 1) bodies.pop();
  else if (isNegation(condition)) {
    condition = condition.children[1];
    bodies.reverse();
  }
  return group(node.type === "conditional" ? node.type : "if", [
    token("if", node),
    inRole("condition", condition),
    ...bodies.map((body, index) => inRole(index === 0 ? "then" : "else", body)),
  ]);
}

/** `begin ... end while` runs once before it tests, unlike every other loop. */
function loop(node: Syntax): Syntax {
  const [condition, body] = [conditionOf(node), node.get("body")];
  if (!condition || !body) return node;
  return group("while", [
    token(body.type === "begin" ? "do while" : "while", node),
    inRole("condition", condition),
    inRole("body", body.type === "body" ? body : bodyOf([body], body)),
  ]);
}

/** A bare `rescue` catches `StandardError`, and an empty body is none. */
function clause(node: Syntax): Syntax {
  return node.adopt(
    node.children.filter(({ type, children }) =>
      type === "exceptions"
        ? children.length > 1 || children[0].text !== "StandardError"
        : type !== "body" || children.length > 1
    ),
  );
}

function rescueModifier(node: Syntax): Syntax {
  const [body, keyword, handler] = node.children;
  if (!handler) return node;
  const rescue = group("rescue", [keyword, inRole("body", bodyOf([handler], handler))]);
  return retyped("begin", bodyOf([body, rescue], node));
}

function binary(node: Syntax): Syntax {
  const operator = node.children[1];
  if (!operator) return node;
  operator.text = WORD_OPERATORS[operator.text] ?? operator.text;
  return operator.text === "&&" || operator.text === "||" ? chainBoth(node) : chainLeft(node);
}

/** `a:`, `a: a`, `"a": a` and `:a => a` are one. */
function pair(node: Syntax): Syntax {
  const [written, mark] = node.children;
  const isLabel = mark?.text === ":" && written.type !== "symbol";
  const key = isLabel && /^(string|template)$/.test(written.type) ? asSymbol(written) : written;
  const name = key.text.slice(1);
  const value = node.get("value") ??
    word(name, key, /^[A-Z]/.test(name) ? "constant" : "identifier");
  return node.adopt([inRole("key", key), token("=>", mark ?? key, "=>"), inRole("value", value)]);
}

function argumentList(node: Syntax): Syntax {
  if (node.children[0].type === "(") return node;
  return node.adopt([token("(", node, "("), ...node.children, token(")", node, ")")]);
}

function parameters(node: Syntax): Syntax | undefined {
  const listed = node.children.filter(({ type }) => type !== "(" && type !== ")" && type !== "|");
  // Only after a single parameter does a comma take an array apart.
  if (listed.length > 2 && listed.at(-1)?.type === ",") listed.pop();
  return listed.length > 0 ? group("parameters", [token("|", node), ...listed]) : undefined;
}

function block(node: Syntax): Syntax {
  const body = node.get("body") ?? inRole("body", bodyOf([], node));
  return group("block", [token("{", node), ...node.filter("parameters"), body]);
}

function lambdaOf(code: Syntax | undefined, node: Syntax): Syntax {
  if (!code) return node;
  dropLastReturn(code.get("body"));
  return group("lambda", [
    token("->", node),
    ...node.filter("parameters"),
    ...code.children.slice(1),
  ]);
}

function call(node: Syntax): Syntax {
  const [name, operator] = [node.get("method"), node.get("operator")];
  const given = argumentsOf(node);
  if (operator?.text === "&.") operator.type = "?.";
  else if (operator) operator.text = ".";
  if (!operator && name?.text === "lambda" && given.length === 0 && node.get("block")) {
    return lambdaOf(node.get("block"), node);
  }
  if (!operator && (name?.text === "raise" || name?.text === "fail")) return raise(node, given);
  // `super()` passes nothing on, and `Money()` is no constant.
  const needsParentheses = !name || name.type !== "identifier";
  if (given.length > 0 || needsParentheses) return node;
  const { end } = node;
  node.without("argument_list").end = end;
  return node.children.length === 1 ? name : node;
}

/** `fail Error.new("a")` is `raise Error, "a"`. */
function raise(node: Syntax, [error, ...rest]: Syntax[]): Syntax {
  node.children[0].text = "raise";
  const [list, type] = [node.find("argument_list"), error?.get("receiver")];
  if (!list || !type || rest.length > 0 || error.get("method")?.text !== "new") return node;
  if (error.get("block") || argumentsOf(error).length > 1) return node;
  const message = argumentsOf(error).flatMap((it) => [token(",", it, ","), it]);
  list.children.splice(1, 1, type, ...message);
  return node;
}

/** Formatters add and remove the `.freeze` of a constant, and `begin` round a single value. */
function assignment(node: Syntax): Syntax {
  const [target, sign, value] = node.children;
  const isFrozen = target.type === "constant" && value?.get("method")?.text === "freeze";
  const plain = isFrozen ? value.get("receiver") : undefined;
  return plain ? node.adopt([target, sign, inRole("right", plain)]) : node;
}

/** `alias a b` is `alias_method :a, :b`. */
function aliasMethod(node: Syntax): Syntax {
  const names = node.children.slice(1).map((it) =>
    it.type === "symbol" || it.text === "" ? it : token(`:${it.text}`, it, "symbol")
  );
  const list = group("argument_list", arrayOf(names, node).children.slice(1, -1));
  const name = inRole("method", token("alias_method", node.children[0], "identifier"));
  return names.length === 2 ? group("call", [name, argumentList(list)]) : node;
}

/** `def a = b` is `def a; return self.b; end`. */
function method(node: Syntax, source: string): Syntax {
  const written = node.get("body");
  const body = written?.type === "body" ? written : bodyOf(written ? [written] : [], node);
  const { end } = node;
  const header = node.children.filter((it) =>
    it !== written && it.type !== "=" && it.type !== "end"
  );
  dropLastReturn(body);
  node.adopt([...header, inRole("body", body)]).end = end;
  if (source.slice(body.start, end).includes("self.")) dropSelves(node);
  return node;
}

/** The places that give a body its value. */
function dropLastReturn(body: Syntax | undefined): void {
  if (!body) return;
  const { children } = body;
  const index = children.findLastIndex(({ type }) => !HANDLERS.has(type));
  const last = children[index];
  // After these statements an `else` runs, and gives the value in their place.
  if (body.find("else")) return body.filter("rescue", "else").forEach(dropInArm);
  if (last.type === "return") {
    const values = argumentsOf(last);
    const isList = values.length > 1 || values[0]?.type === "splat_argument";
    if (values.some(({ type }) => type === "pair")) return;
    children[index] = isList ? arrayOf(values, last) : values[0] ?? word("nil", last, "nil");
  } else if (last.type === "begin") dropLastReturn(last);
  else if (/^(if|conditional|case|case_match)$/.test(last.type)) last.children.forEach(dropInArm);
  body.filter("rescue").forEach(dropInArm);
}

function dropInArm(arm: Syntax): void {
  if (arm.type === "body" || arm.type === "else") dropLastReturn(arm);
  else if (/^(when|in_clause|rescue)$/.test(arm.type)) dropLastReturn(arm.get("body"));
}

/** `self.a` is `a`, unless it is assigned or a local variable has that name. */
function dropSelves(definition: Syntax): void {
  const locals = new Set<string>();
  const calls: Syntax[] = [];
  forEachNode(definition, (node) => {
    if (node.field === "left" && node.type === "call") return;
    if (node.type === "call" && node.children[0].type === "self") calls.push(node);
    for (const name of namesBoundBy(node)) locals.add(name.text);
    for (const target of node.type === "left_assignment_list" ? node.filter("call") : []) {
      locals.add(target.children.at(-1)!.text);
    }
  });
  for (const node of calls) {
    const name = node.get("method");
    if (name?.type !== "identifier" || locals.has(name.text)) continue;
    node.children.splice(0, 2);
  }
}

/** The local variables that a node brings into being. */
export function namesBoundBy(node: Syntax): Syntax[] {
  switch (node.type) {
    case "parameters":
    case "exception_variable":
      return node.children.flatMap(targetNames);
    case "assignment":
    case "operator_assignment":
      return targetNames(node.children[0]);
    case "for":
      return node.all("pattern").flatMap(targetNames);
    default:
      return [];
  }
}

function targetNames(node: Syntax): Syntax[] {
  if (node.type === "identifier") return [node];
  if (!/_parameter$|_assignment(_list)?$/.test(node.type)) return [];
  return node.get("name") ? node.all("name") : node.children.flatMap(targetNames);
}

/** Writes each method's visibility into it, so that methods can be in any order. */
function namespace(node: Syntax): Syntax {
  const body = node.get("body");
  if (!body) return node;
  const named = new Map<string, string>();
  for (const statement of body.filter("call")) {
    const { text } = statement.children[0];
    if (!VISIBILITIES.has(text)) continue;
    for (const argument of argumentsOf(statement)) named.set(argument.text.slice(1), text);
  }
  let current = "public";
  body.children = body.children.map((statement) => {
    if (VISIBILITIES.has(statement.text)) current = statement.text;
    const first = statement.children[0]?.text;
    const [inline] = VISIBILITIES.has(first) ? argumentsOf(statement) : [];
    const definition = inline?.type === "method" ? inline : statement;
    if (definition.type !== "method") return statement;
    const visibility = inline ? first : named.get(definition.get("name")?.text ?? "") ?? current;
    if (visibility !== "public") {
      definition.children.unshift(token(visibility, definition, visibility));
    }
    return definition;
  });
  freeOrder(body, mobilityOf);
  return node;
}

function mobilityOf(node: Syntax): Mobility | undefined {
  const isDefinition = /^(singleton_)?method$|^(class|module)$/.test(node.type);
  const name = node.type === "assignment" ? node.children[0] : isDefinition && node.get("name");
  if (!name || (!isDefinition && name.type !== "constant")) return undefined;
  return { key: `${node.type} ${name.spelling}` };
}
