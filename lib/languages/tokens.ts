/** Parts of a file as the tokens of its canonical tree, which no formatter changes. */
import type { Span } from "../model/form.ts";
import { stringValue, type Syntax } from "../syntax/tree/syntax.ts";

const OPERATION = /^(binary|boolean|comparison|ternary|conditional|unary|not)_/;
const BINDS_TIGHTER = /^(member_expression|attribute|field_|selector_|subscript)/;

/**
 * The tokens that a node of the form was made from, with brackets wherever only the tree's shape
 * held their meaning. With `inside`, only those of its body.
 */
export function tokensAt(tree: Syntax, span: Span, { inside = false } = {}): string[] {
  const tokens: string[] = [];
  function visit(syntax: Syntax, parent?: string): void {
    const { type, text, children } = syntax;
    const string = stringValue(syntax);
    if (string !== undefined) tokens.push(JSON.stringify(string));
    else if (type === "number") tokens.push(Number.isFinite(+text) ? `${+text}` : text);
    else if (text !== "") tokens.push(text);
    const isBracketed = parent !== undefined &&
      (OPERATION.test(type)
        ? OPERATION.test(parent) || BINDS_TIGHTER.test(parent)
        : type === "block" && children[0]?.type !== "{");
    if (isBracketed) tokens.push("(");
    for (const child of children) visit(child, type);
    if (isBracketed) tokens.push(")");
  }
  const syntax = around(tree, span);
  visit((inside && syntax.get("body")) || syntax);
  return tokens;
}

/** The innermost node with children that covers a span. */
function around(syntax: Syntax, { start = 0, end = 0 }: Span): Syntax {
  const covers = (it: Syntax): boolean =>
    it.start <= start && it.end >= end && it.children.length > 0;
  for (;;) {
    const { children } = syntax;
    // Children are nearly always in order, and a table may have many thousands.
    let [low, high] = [0, children.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (children[middle].start <= start) low = middle;
      else high = middle;
    }
    const isAround = children.length > 0 && covers(children[low]);
    const inner = isAround ? children[low] : children.find(covers);
    if (!inner) return syntax;
    syntax = inner;
  }
}
