/** Parts of a file in the form that fingerprints use, which no formatter changes. */
import type { ParsedFile, SyntaxNode } from "../../../../../lib/syntax/parser.ts";
import { buildTree } from "../../../../../lib/syntax/tree/build.ts";
import { stringValue, type Syntax } from "../../../../../lib/syntax/tree/syntax.ts";
import { visitTree } from "../../../../../lib/syntax/tree/visit.ts";

const OPERATION = /^(binary|boolean|comparison|ternary|conditional|unary|not)_/;
const BINDS_TIGHTER = /^(member_expression|attribute|field_|selector_|subscript)/;

/**
 * The canonical tree of a node that has children. The walk takes its root for a whole file and
 * counts offsets from the white space before it, so it is given the text from there on.
 */
export function canonicalTree(
  node: SyntaxNode,
  { path, language, dialect, text }: ParsedFile,
): Syntax {
  let firstStart: number | undefined;
  visitTree(node, {
    enter({ start }) {
      firstStart ??= start;
      return false;
    },
    leave() {},
  });
  const shift = (node.firstChild ?? node).startIndex - (firstStart ?? 0);
  const root: SyntaxNode = Object.create(node, {
    typeId: { value: node.typeId },
    startIndex: { value: node.startIndex - shift },
    endIndex: { value: node.endIndex - shift },
  });
  const part: ParsedFile = {
    path,
    language,
    dialect,
    text: text.slice(shift),
    root,
    hasErrors: false,
  };
  return buildTree(part, dialect.form);
}

/** The tokens of a node, with brackets wherever only the tree's shape held its meaning. */
export function tokensOf(node: SyntaxNode, file: ParsedFile): string[] {
  if (node.childCount === 0) return [node.text];
  const tokens: string[] = [];
  function visit(syntax: Syntax, parent: string): void {
    const { type, text, children } = syntax;
    const string = stringValue(syntax);
    if (string !== undefined) tokens.push(JSON.stringify(string));
    else if (type === "number") tokens.push(Number.isFinite(+text) ? `${+text}` : text);
    else if (text !== "") tokens.push(text);
    const isOperand = OPERATION.test(type) &&
      (OPERATION.test(parent) || BINDS_TIGHTER.test(parent));
    const isBracketed = isOperand || (type === "block" && file.language.name === "python");
    if (isBracketed) tokens.push("(");
    for (const child of children) visit(child, type);
    if (isBracketed) tokens.push(")");
  }
  visit(canonicalTree(node, file), "");
  return tokens;
}
