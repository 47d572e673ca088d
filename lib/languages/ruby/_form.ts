/**
 * The canonical form of Ruby. It ignores optional parentheses; `do` for braces; `unless`, modifiers
 * and `?:` for `if`; `and` for `&&`; `=>` for `:`; `%w[]`; a heredoc's indentation; a needless
 * `return`, `self.` or `begin`; a constant's `.freeze`; and a guard clause for a method's last
 * `if`.
 */

import type { NormalForm } from "../../syntax/tree/build.ts";
import {
  chainBoth,
  chainLeft,
  each,
  freeOrder,
  inRole,
  unwrap,
} from "../../syntax/tree/rewrites.ts";
import { group, type Syntax, token, word } from "../../syntax/tree/syntax.ts";
import { dropLastReturn, method, mobilityOf, namespace } from "./_definitions.ts";
import { asSymbol, literals } from "./_literals.ts";
import {
  argumentsOf,
  arrayOf,
  bodyOf,
  isNegation,
  negated,
  negation,
  statementsOf,
} from "./_shapes.ts";

const WORD_OPERATORS: Record<string, string | undefined> = { and: "&&", or: "||" };
const BODY_WORDS = new Set(["then", "do", "else", "begin", "end"]);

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
    ...each(["assignment", "operator_assignment"], assignment),
    array,
    alias: aliasMethod,
    ...each(["method", "singleton_method"], method),
    ...each(["class", "module", "singleton_class"], namespace),
    program: (node) => freeOrder(node, mobilityOf),
  },
};

function inner({ children }: Syntax): Syntax[] {
  return children.filter(({ type, children }) => children.length > 0 || !BODY_WORDS.has(type));
}

function retyped(type: string, body: Syntax, mark = "do"): Syntax {
  body.children[0].text = mark;
  return Object.assign(body, { type });
}

/** A condition, turned round if it follows `unless` or `until`. */
function conditionOf(node: Syntax): Syntax | undefined {
  const condition = node.get("condition");
  if (!condition || !node.type.startsWith("un")) return condition;
  return negated(condition);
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

/** `[a: 1]` is `[{ a: 1 }]`. */
function array(node: Syntax): Syntax {
  const first = node.children.findIndex(({ type }) => type === "pair");
  // In broken code the closing bracket may be missing.
  if (first === -1 || first === node.children.length - 1) return node;
  const pairs = node.children.splice(first, node.children.length - 1 - first);
  node.children.splice(
    first,
    0,
    group("hash", [token("{", pairs[0]), ...pairs, token("}", pairs[0])]),
  );
  return node;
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
  const isPlainFetch = name?.text === "fetch" && given.length === 2 && given[1].type === "nil";
  if (isPlainFetch && node.children[0].text === "ENV") {
    return group("element_reference", [
      node.children[0],
      token("[", node),
      given[0],
      token("]", node),
    ]);
  }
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
  const [only, ...more] = value?.type === "begin" ? statementsOf(value) : [];
  const plain = isFrozen ? value.get("receiver") : more.length === 0 ? only : undefined;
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
