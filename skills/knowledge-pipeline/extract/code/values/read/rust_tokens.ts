/** Expressions from the bare tokens that the grammar leaves inside attributes and macros. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Call, type Expression, is, lastName, operation, UNREAD } from "../expression.ts";
import { lineOf, type Reader } from "./reader.ts";

/** From the loosest to the tightest. */
const OPERATORS = [["|"], ["<<", ">>"], ["+", "-"], ["*", "/", "%"]];
/** A longer run outside any brackets is kept as it is written. */
const MAX_TOKENS = 200;

/** The tokens between a pair of brackets, cut at each separator. */
export function groupsIn(tree: SyntaxNode | undefined, separator: string): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]];
  for (const token of withoutTypeArguments(tree?.children.slice(1, -1) ?? [])) {
    if (token.type === separator) groups.push([]);
    else if (!token.isExtra) groups[groups.length - 1].push(token);
  }
  return groups.filter((tokens) => tokens.length > 0);
}

/** Drops the `::<u32>` of `parse::<u32>()`. */
function withoutTypeArguments(tokens: SyntaxNode[]): SyntaxNode[] {
  let depth = 0;
  return tokens.filter(({ type }, at) => {
    if (depth === 0 && !(type === "::" && tokens[at + 1]?.type === "<")) return true;
    if (type === "::" && depth === 0) depth = 1;
    else if (type === "<" && tokens[at - 1].type !== "::") depth++;
    else if (/^>+$/.test(type)) depth = Math.max(depth - type.length, 0);
    return false;
  });
}

/** A call whose arguments are the tokens of `tree`. */
export function callWithTokens(
  callee: Expression,
  tree: SyntaxNode | undefined,
  reader: Reader,
): Call {
  const call: Call = { kind: "call", callee, args: [] };
  for (const group of groupsIn(tree, ",")) {
    if (group[1]?.type !== "=") call.args.push(readTokens(group, reader));
    else (call.named ??= []).push([group[0].text, readTokens(group.slice(2), reader)]);
  }
  return call;
}

/** The expression that some tokens spell, or else the tokens themselves. */
export function readTokens(tokens: SyntaxNode[], reader: Reader): Expression {
  if (tokens.length === 0) return UNREAD;
  if (tokens.length === 1) return readToken(tokens[0], reader);
  const known = tokens.length <= MAX_TOKENS ? readCompound(tokens, reader) : undefined;
  return known ?? operation("tokens", tokens.map(reader.read));
}

function readToken(token: SyntaxNode, reader: Reader): Expression {
  if (token.type === "primitive_type") return { kind: "name", name: token.text };
  if (token.type !== "token_tree") return reader.read(token);
  const bracket = token.firstChild?.type;
  const statements = groupsIn(token, ";");
  if (bracket === "{") {
    const values = statements.map((statement) => readTokens(statement, reader));
    return values.length === 1 ? values[0] : filledBy(values) ?? reader.code(token);
  }
  if (statements.length > 1) return reader.code(token);
  const items = groupsIn(token, ",").map((item) => readTokens(item, reader));
  return bracket === "(" && items.length === 1 ? items[0] : { kind: "list", items };
}

function readCompound(tokens: SyntaxNode[], reader: Reader): Expression | undefined {
  const part = (from: number, to?: number): Expression =>
    readTokens(tokens.slice(from, to), reader);
  const texts = tokens.map((token) => token.type === "token_tree" ? "()" : token.text);
  if (texts[0] === "||" || texts[0] === "|") {
    const start = texts[0] === "||" ? 1 : texts.indexOf("|", 1) + 1;
    return start > 0 ? { kind: "lambda", parameters: [], body: part(start) } : undefined;
  }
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
  if (texts[0] === "-") return operation("-", [part(1)]);
  if (last !== "()") {
    const isMember = before === "." || before === "::";
    return isMember ? { kind: "access", of: part(0, -2), name: last } : undefined;
  }
  const tree = tokens[tokens.length - 1];
  if (before === "!") return callWithTokens(part(0, -2), tree, reader);
  if (tree.firstChild?.type === "(") return callWithTokens(part(0, -1), tree, reader);
  const isStruct = tree.firstChild?.type === "{" && /^[\w:]+$/.test(texts.slice(0, -1).join("")) &&
    !/^(if|match|unsafe|async|loop)$/.test(texts[0]);
  return isStruct ? readStruct(tree, reader) : undefined;
}

function readStruct(fields: SyntaxNode, reader: Reader): Expression {
  const entries = groupsIn(fields, ",").map((field) => {
    const isSpread = field[0].type === "..";
    const value = readTokens(field.slice(isSpread ? 1 : field.length > 1 ? 2 : 0), reader);
    return { key: isSpread ? undefined : field[0].text, value, line: lineOf(field[0]) };
  });
  return { kind: "table", entries };
}

/** The map or list that a block makes, fills with `insert` or `push`, and gives. */
export function filledBy(statements: Expression[]): Expression | undefined {
  const steps = statements.slice(1, -1);
  const rows = steps.flatMap((step) =>
    is(step, "call") && /^(insert|push)$/.test(lastName(step)) ? [step.args] : []
  );
  if (rows.length === 0 || rows.length < steps.length) return undefined;
  if (rows.every((args) => args.length === 1)) return { kind: "list", items: rows.flat() };
  return { kind: "table", entries: rows.map(([key, value = null]) => ({ key, value, line: 0 })) };
}
