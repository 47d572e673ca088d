/** Builds the nodes of Ruby's canonical tree, and takes them apart. */
import { group, type Syntax, token } from "../../syntax/tree/syntax.ts";

/** What may follow the statements of a body. */
export const HANDLERS = new Set(["rescue", "else", "ensure"]);

/** What a `body` holds, after the mark that keeps it apart from its only statement. */
export function statementsOf(body: Syntax | undefined): Syntax[] {
  return body?.children.slice(1) ?? [];
}

/** The expressions in a call's or a jump's argument list. */
export function argumentsOf(node: Syntax): Syntax[] {
  return node.find("argument_list")?.children.slice(1, -1).filter(({ type }) => type !== ",") ?? [];
}

/** A `begin` that fills a body adds nothing to it. */
export function bodyOf(statements: Syntax[], at: Syntax): Syntax {
  const isBegin = statements.length === 1 && statements[0].type === "begin";
  return group("body", [token("do", at), ...isBegin ? statementsOf(statements[0]) : statements]);
}

/** An array literal of these items. */
export function arrayOf(items: Syntax[], at: Syntax): Syntax {
  const listed = items.flatMap((item) => [token(",", item, ","), item]).slice(1);
  return group("array", [token("[", at, "["), ...listed, token("]", at, "]")]);
}

/** `!operand`. */
export function negation(operand: Syntax, at: Syntax): Syntax {
  return group("unary", [token("!", at, "!"), operand]);
}

/** Whether a node is a `!`. */
export function isNegation(node: Syntax): boolean {
  return node.type === "unary" && node.children[0].text === "!";
}

/** The opposite of a condition. */
export function negated(condition: Syntax): Syntax {
  return isNegation(condition) ? condition.children[1] : negation(condition, condition);
}

/** The words of `A::B`. */
export function wordsOf(name: Syntax | undefined): string[] {
  return name?.spelling.split("::").filter(Boolean) ?? [];
}

/** The modules that the statements of a class mix in. */
export function mixinsOf(statements: readonly Syntax[]): Syntax[] {
  return statements.filter((node) =>
    node.type === "call" && /^(include|prepend|extend)$/.test(node.children[0].text)
  )
    .flatMap((node) => node.find("argument_list")?.filter("constant", "scope_resolution") ?? []);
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
