/**
 * The canonical form of Rust. A macro's arguments are bare tokens, but rustfmt lays them out.
 *
 * It ignores braces round the only expression of a closure or match arm, `;` after `return`, merged
 * `derive`s, a macro's kind of bracket and doc attributes.
 */
import type { NormalForm } from "../../syntax/tree/build.ts";
import { canonicalNumber, unescape } from "../../syntax/tree/literals.ts";
import { attachPrefixes, chainLeft, each, freeOrder, unwrap } from "../../syntax/tree/rewrites.ts";
import { group, stringToken, type Syntax, token } from "../../syntax/tree/syntax.ts";

const TUPLES = ["tuple_expression", "tuple_type", "tuple_pattern"];
const JUMPS = new Set(["return_expression", "break_expression", "continue_expression"]);
const LOOPS = new Set(["while_expression", "loop_expression", "for_expression"]);

/** Undoes what rustfmt does. A `;` stays, since it decides the value of a block. */
export const form: NormalForm = {
  noise: ["line_comment", "block_comment"],
  atoms: ["string_literal", "raw_string_literal"],
  punctuated: [...TUPLES, "token_tree", "token_tree_pattern"],
  rewrites: {
    ...each(["string_literal", "raw_string_literal"], string),
    ...each(["integer_literal", "float_literal"], canonicalNumber),
    parenthesized_expression: unwrap,
    binary_expression: chainLeft,
    ...each(TUPLES, tuple),
    or_pattern: (node) => node.children.length === 2 ? node.children[1] : chainLeft(node),
    ...each(["type_arguments", "type_parameters", "where_clause"], unlessEmpty),
    extern_modifier: (node) =>
      node.adopt([node.children[0], node.children[1] ?? stringToken("C", node)]),
    match_arm: (node) => withBareBody(node.without(",")),
    closure_expression: withBareBody,
    expression_statement: withoutIdleSemicolon,
    token_tree: tokenTree,
    ...each(["macro_invocation", "attribute"], macroInvocation),
    macro_definition: (node) => node.without(";"),
    ...each(["field_declaration_list", "enum_variant_list"], withAttributes),
    block,
    ...each(["source_file", "declaration_list"], items),
  },
};

function string(node: Syntax): Syntax {
  const { text } = node;
  const opening = text.indexOf('"');
  const body = text.slice(opening + 1, text.lastIndexOf('"'));
  const prefix = text.slice(0, opening);
  // A backslash at the end of a line also takes the next line's indentation.
  const value = prefix.includes("r") ? body : unescape(body.replace(/\\\n\s*|(\\.)/g, "$1"));
  const literal = stringToken(value, node);
  return /^[bc]/.test(prefix) ? group("bytes", [token(prefix[0], node), literal]) : literal;
}

/** Only its comma makes `(a,)` a tuple. */
function tuple(node: Syntax): Syntax {
  if (node.children.at(-2)?.type === "," && node.filter(",").length > 1) {
    node.children.splice(-2, 1);
  }
  return node.children[1]?.type === "," ? node : unwrap(node);
}

function unlessEmpty(node: Syntax): Syntax | undefined {
  return node.children.every(({ type }) => /^(<|>|where)$/.test(type)) ? undefined : node;
}

/** `|a| { b }` is `|a| b`, and likewise after `=>`. */
function withBareBody(node: Syntax): Syntax {
  let body = node.children[node.children.length - 1];
  const { field } = body;
  while (body.type === "block" && body.children.length === 3) {
    const only = body.children[1];
    if (only.children.at(-1)?.type === ";") break;
    body = only.type === "expression_statement" ? only.children[0] : only;
  }
  body.field = field;
  node.children[node.children.length - 1] = body;
  return node;
}

/** After `return` or a loop, a `;` changes nothing. */
function withoutIdleSemicolon(statement: Syntax): Syntax {
  const { type } = statement.children[0];
  return JUMPS.has(type) || (LOOPS.has(type) && type !== "loop_expression")
    ? statement.without(";")
    : statement;
}

function block(node: Syntax): Syntax {
  keepLastSemicolon(node);
  return freeOrder(withAttributes(node), (it) => it.type === "use_declaration" ? {} : undefined);
}

/**
 * The grammar takes the `;` of `if a { b } else { c };` for an empty statement, and those are
 * dropped. At the end of a block it discards the value, so there it joins the statement before it.
 */
function keepLastSemicolon({ children }: Syntax): void {
  const semicolon = children.at(-2);
  if (semicolon?.type !== "empty_statement") return;
  const last = children.findLast(({ type }) => type !== "empty_statement" && type !== "}");
  if (last?.type !== "expression_statement" || last.find(";")) return;
  const [expression] = last.children;
  if (JUMPS.has(expression.type) || LOOPS.has(expression.type)) return;
  last.adopt([expression, token(";", semicolon, ";")]);
}

function withAttributes(node: Syntax): Syntax {
  if (!node.find("attribute_item") && !node.find("empty_statement")) return node;
  const children: Syntax[] = [];
  for (const child of node.children) {
    if (child.type === "empty_statement" || isDocumentation(child)) continue;
    const [previous, next] = [derivedIn(children.at(-1)), derivedIn(child)];
    if (previous && next) {
      previous.children.splice(-1, 1, token(",", child), ...next.children.slice(1));
    } else children.push(child);
  }
  return attachPrefixes(node.adopt(children), "attribute_item");
}

function isDocumentation(node: Syntax): boolean {
  const attribute = node.find("attribute");
  return attribute?.children[0].text === "doc" && attribute.find("=") !== undefined;
}

/** The list of a `#[derive(...)]`. rustfmt merges those that follow each other. */
function derivedIn(node: Syntax | undefined): Syntax | undefined {
  const attribute = node?.type === "attribute_item" ? node.find("attribute") : undefined;
  return attribute?.children[0].text === "derive" ? attribute.get("arguments") : undefined;
}

function items(node: Syntax): Syntax {
  return freeOrder(withAttributes(node), (child) => child.text === "" ? {} : undefined);
}

const BEFORE_A_BODY = new Set(["|", "||", "=>"]);
const BEFORE_ARGUMENTS = /^(identifier|primitive_type|metavariable|token_tree|>|>>|!)$/;

/** Drops trailing commas, and the braces round the lone expression of a closure or match arm. */
function tokenTree(tree: Syntax): Syntax {
  const children: Syntax[] = [];
  for (const child of tree.children) {
    const previous = children.at(-1);
    if (child.type === "token_tree") {
      if (BEFORE_ARGUMENTS.test(previous?.type ?? "")) dropLastComma(child);
      if (BEFORE_A_BODY.has(previous?.type ?? "") && child.children[0].type === "{") {
        const isArm = previous?.type === "=>";
        children.push(...bodyOf(child), ...isArm ? [token(",", child, ",")] : []);
        continue;
      }
    }
    if (previous?.type === "," && child.type.startsWith(">")) children.pop();
    if (child.type !== "," || previous?.type !== ",") children.push(child);
  }
  tree.adopt(children);
  if (children[0].type !== "(" || tree.filter(",").length > 1) dropLastComma(tree);
  return tree;
}

/** `vec!(a,)` is `vec![a]`. An attribute takes its arguments in the same way. */
function macroInvocation(node: Syntax): Syntax {
  const tree = node.find("token_tree");
  if (!tree) return node;
  dropLastComma(tree);
  tree.adopt([token("(", tree), ...tree.children.slice(1, -1), token(")", tree)]);
  return node;
}

function dropLastComma({ children }: Syntax): void {
  if (children.at(-2)?.type === ",") children.splice(-2, 1);
}

function bodyOf(block: Syntax): Syntax[] {
  const inner = block.children.slice(1, -1);
  const jumps = /^(return|break|continue)$/.test(inner[0]?.text ?? "");
  if (jumps && inner.at(-1)?.type === ";") inner.pop();
  return inner.length === 0 || inner.some(({ type }) => type === ";") ? [block] : inner;
}
