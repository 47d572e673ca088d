/** Expressions from the bare tokens that the grammar leaves inside attributes and macros. */
import type { Call, Node } from "../../model/form.ts";
import { isScalar, operation, UNREAD } from "../../model/nodes.ts";
import { group, type Syntax } from "../../syntax/tree/syntax.ts";
import { functionOf, type Lowerer, returning } from "../lowering.ts";

/** From the loosest to the tightest. */
const OPERATORS = [
  ["||"],
  ["&&"],
  ["==", "!=", "<", "<=", ">", ">="],
  ["|"],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];
/** A longer run outside any brackets is kept as it is written. */
const MAX_TOKENS = 200;

/** A call whose arguments are the tokens of `tree`. */
export function callWithTokens(callee: Node, tree: Syntax | undefined, to: Lowerer): Call {
  const call: Call = { kind: "call", callee, args: [] };
  for (const tokens of groupsIn(tree, ",")) {
    if (tokens[1]?.type !== "=") call.args.push(lowerTokens(tokens, to));
    else (call.named ??= []).push([tokens[0].text, lowerTokens(tokens.slice(2), to)]);
  }
  return call;
}

/** Each `static ref NAME: Type = value;` of a `lazy_static!`. */
export function lazyStatics(tree: Syntax | undefined, to: Lowerer): Node[] {
  return groupsIn(tree, ";").flatMap((tokens) => {
    const at = tokens.findIndex((token) => token.text === "ref") + 1;
    // `Vec<u8>= x` ends its type and starts its value with one token.
    const equals = tokens.findIndex((token) => /^>*=$/.test(token.type));
    if (at === 0 || equals <= at + 2) return [];
    return to.declare(group("static", tokens), "value", {
      name: tokens[at],
      type: asWritten(tokens.slice(at + 2, equals), to),
      value: lowerTokens(tokens.slice(equals + 1), to),
      modifiers: ["constant"],
    });
  });
}

/** The tokens between a pair of brackets, cut at each separator. */
function groupsIn(tree: Syntax | undefined, separator: string): Syntax[][] {
  const groups: Syntax[][] = [[]];
  for (const token of withoutTypeArguments(tree?.children.slice(1, -1) ?? [])) {
    if (token.type === separator) groups.push([]);
    else groups[groups.length - 1].push(token);
  }
  return groups.filter((tokens) => tokens.length > 0);
}

/** Drops the `::<u32>` of `parse::<u32>()`. */
function withoutTypeArguments(tokens: Syntax[]): Syntax[] {
  let depth = 0;
  return tokens.filter(({ type }, at) => {
    if (depth === 0 && !(type === "::" && tokens[at + 1]?.type === "<")) return true;
    if (type === "::" && depth === 0) depth = 1;
    else if (type === "<" && tokens[at - 1].type !== "::") depth++;
    else if (/^>+$/.test(type)) depth = Math.max(depth - type.length, 0);
    return false;
  });
}

/** The expression that some tokens spell, or else the tokens themselves. */
function lowerTokens(tokens: Syntax[], to: Lowerer): Node {
  if (tokens.length === 0) return UNREAD;
  const made = tokens.length === 1
    ? lowerToken(tokens[0], to)
    : (tokens.length <= MAX_TOKENS ? lowerCompound(tokens, to) : undefined) ??
      asWritten(tokens, to);
  const isPlaced = isScalar(made) || made === UNREAD || made.line !== undefined;
  return isPlaced ? made : to.at(group("tokens", tokens), made);
}

function asWritten(tokens: Syntax[], to: Lowerer): Node {
  return to.other(group("tokens", tokens));
}

function lowerToken(token: Syntax, to: Lowerer): Node {
  if (token.type !== "token_tree") return to.node(token);
  const bracket = token.children[0].text;
  const statements = groupsIn(token, ";");
  if (bracket === "{") {
    const fields = groupsIn(token, ",");
    if (fields.length > 0 && fields.every((it) => it[0].type === "string" && it[1]?.type === ":")) {
      const entries = fields.map((it) =>
        to.entry(group("field", it), to.node(it[0]), lowerTokens(it.slice(2), to))
      );
      return { kind: "table", entries };
    }
    const body = statements.map((statement) => lowerTokens(statement, to));
    return body.length === 1 ? body[0] : { kind: "block", body };
  }
  if (statements.length > 1) return to.other(token);
  const items = groupsIn(token, ",").map((item) => lowerTokens(item, to));
  return bracket === "(" && items.length === 1 ? items[0] : { kind: "list", items };
}

function lowerCompound(tokens: Syntax[], to: Lowerer): Node | undefined {
  const part = (from: number, end?: number): Node => lowerTokens(tokens.slice(from, end), to);
  const texts = tokens.map((token) => token.type === "token_tree" ? "()" : to.source(token));
  if (texts[0] === "||" || texts[0] === "|") {
    const start = texts[0] === "||" ? 1 : texts.indexOf("|", 1) + 1;
    if (start === 0) return undefined;
    const whole = group("closure", tokens);
    const parameters = to.all(tokens.slice(0, start));
    return functionOf(to, whole, { parameters, body: returning(to, whole, [part(start)]) });
  }
  if (texts[0] === "let") return undefined;
  for (const level of OPERATORS) {
    const at = texts.findLastIndex((text, index) =>
      level.includes(text) && /[\w)"']$/.test(texts[index - 1] ?? "")
    );
    if (at > 0) return operation(texts[at].replace("/", "div"), [part(0, at), part(at + 1)]);
  }
  const [before, last] = texts.slice(-2);
  if (before === "as") {
    return last.startsWith("f") ? operation("float", [part(0, -2)]) : part(0, -2);
  }
  if (texts[0] === "*" || texts[0] === "&") return part(1);
  if (texts[0] === "-" || texts[0] === "!") return operation(texts[0], [part(1)]);
  if (last !== "()") {
    const isMember = before === "." || before === "::";
    return isMember ? { kind: "access", of: part(0, -2), name: last } : undefined;
  }
  const tree = tokens[tokens.length - 1];
  const bracket = tree.children[0].text;
  if (before === "!") return { ...callWithTokens(part(0, -2), tree, to), macro: true };
  if (bracket === "(") return callWithTokens(part(0, -1), tree, to);
  const isStruct = bracket === "{" && /^[\w:]+$/.test(texts.slice(0, -1).join("")) &&
    !/^(if|match|unsafe|async|loop)$/.test(texts[0]);
  if (!isStruct) return undefined;
  const entries = groupsIn(tree, ",").map((field) => {
    const isSpread = field[0].type === "..";
    const value = lowerTokens(field.slice(isSpread ? 1 : field.length > 1 ? 2 : 0), to);
    return to.entry(group("field", field), isSpread ? undefined : field[0].text, value);
  });
  return { kind: "table", type: part(0, -1), entries };
}
