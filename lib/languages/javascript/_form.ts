/**
 * The canonical form of JavaScript and TypeScript.
 *
 * It ignores optional semicolons, braces round a single statement, an arrow's parentheses, `new A`
 * for `new A()`, quoted keys, a leading `|`, `import type`, whether a symbol is exported in place
 * or by `export { f }`, and layout in JSX and in `css`, `styled`, `gql`, `html` and `.each`
 * templates. The order of bare `import "x"` lines and of overloads counts.
 */
import type { NormalForm } from "../../syntax/tree/build.ts";
import {
  attachPrefixes,
  chainBoth,
  chainLeft,
  each,
  freeOrder,
  type Mobility,
  reaches,
  unbraceBodies,
  unwrap,
} from "../../syntax/tree/rewrites.ts";
import { group, type Syntax, token } from "../../syntax/tree/syntax.ts";
import { requireIn } from "./_imports.ts";
import {
  jsxAttribute,
  jsxElement,
  number,
  regex,
  string,
  taggedTemplate,
  template,
  unquoteKey,
} from "./_literals.ts";
import { FUNCTIONS } from "./_scoping.ts";

const ASSOCIATIVE = new Set(["&&", "||", "??"]);
const LINE_END = /[ \t]*(?:\n|\/\/)/y;
const CHAIN_LINKS = new Set(["member_expression", "subscript_expression", "call_expression"]);

/** Undoes what prettier, deno fmt and biome do. */
export const form: NormalForm = {
  noise: ["comment", "html_comment", ";"],
  atoms: ["string", "regex", "empty_statement"],
  punctuated: ["for_statement", "array", "array_pattern"],
  rewrites: {
    string,
    number,
    regex,
    template_string: template,
    optional_chain: (node) => token("?.", node, "?."),
    parenthesized_expression: parentheses,
    parenthesized_type: unwrap,
    readonly_type: narrowReadonly,
    binary_expression: (node) =>
      ASSOCIATIVE.has(node.children[1]?.text) ? chainBoth(node) : chainLeft(node),
    ...each(["union_type", "intersection_type"], typeChain),
    ...each(["member_expression", "subscript_expression"], keepChainEnd),
    call_expression: (node) => taggedTemplate(keepChainEnd(node)),
    ...each(["return_statement", "yield_expression"], endAtLineBreak),
    new_expression: withArguments,
    arrow_function: withParameterList,
    ...each(["array", "array_pattern"], keepHoles),
    ...each(
      ["pair", "pair_pattern", "method_definition", "method_signature", "enum_assignment"],
      unquoteKey,
    ),
    ...each(["property_signature", "public_field_definition", "field_definition"], unquoteKey),
    ...each(["enum_body", "abstract_method_signature"], unquoteKey),
    jsx_element: jsxElement,
    jsx_attribute: jsxAttribute,
    ...each(
      ["if_statement", "else_clause", "for_statement", "for_in_statement", "while_statement"],
      (node) => unbraceBodies(node, "statement_block"),
    ),
    do_statement: (node) => unbraceBodies(node, "statement_block"),
    ...each(["statement_block", "switch_case", "switch_default"], withoutEmptyStatements),
    program: (node) => freeOrder(withoutEmptyStatements(node), statementMobility),
    ...each(["internal_module", "module"], namespace),
    export_statement: (node) => node.find("decorator") ? decorateExported(node) : node,
    export_clause: (node) => freeOrder(node.without(","), (it) => it.text ? undefined : {}),
    class_body: (node) => freeOrder(attachPrefixes(node.without(","), "decorator"), memberMobility),
    ...each(["interface_body", "object_type"], (it) => freeOrder(it.without(","), memberMobility)),
  },
};

/** Round an optional chain they end the short circuit, which `keepChainEnd` needs to know. */
function parentheses(node: Syntax): Syntax {
  const inner = unwrap(node);
  if (inner.type === "ended_chain") return inner;
  return inner !== node && isOptionalChain(inner) ? group("ended_chain", [inner]) : inner;
}

function isOptionalChain(node: Syntax): boolean {
  for (let link = node; CHAIN_LINKS.has(link.type); link = link.children[0]) {
    if (link.find("?.")) return true;
  }
  return false;
}

/** `(a?.b).c` throws where `a?.b.c` does not. */
function keepChainEnd(node: Syntax): Syntax {
  const [object] = node.children;
  if (object.type === "ended_chain" && !node.find("?.")) object.children.push(token(")", object));
  return node;
}

/** A line break ends `return`, but the grammar reads on if the next line starts with a bracket. */
function endAtLineBreak(node: Syntax, source: string): Syntax {
  const [keyword, operand] = node.children;
  LINE_END.lastIndex = keyword.end;
  if (operand && LINE_END.test(source)) node.children.push(token("\n", operand));
  return node;
}

function withArguments(node: Syntax): Syntax {
  if (node.get("arguments")) return node;
  return node.adopt([...node.children, group("arguments", [token("(", node), token(")", node)])]);
}

function withParameterList(node: Syntax): Syntax {
  return node.adopt(
    node.children.map((child) =>
      child.field === "parameter"
        ? group("formal_parameters", [token("(", child), child, token(")", child)])
        : child
    ),
  );
}

/** The last comma of `[a,]` is decoration; that of `[a,,]` makes a hole. */
function keepHoles(node: Syntax): Syntax {
  const { children } = node;
  const before = children.at(-3)?.type;
  if (children.at(-2)?.type === "," && before !== "," && before !== "[") children.splice(-2, 1);
  return node;
}

function withoutEmptyStatements(node: Syntax): Syntax {
  return node.find("empty_statement") ? node.without("empty_statement") : node;
}

function namespace(node: Syntax): Syntax {
  const body = node.get("body");
  if (body) freeOrder(body, statementMobility);
  return node;
}

/** `@D export class A {}` is `export @D class A {}`. */
function decorateExported(node: Syntax): Syntax {
  const exported = node.get("declaration") ?? node.get("value");
  if (!exported?.children.length) return node;
  exported.adopt([...node.filter("decorator"), ...exported.children]);
  return node.without("decorator");
}

/** A union or intersection as one flat list, without a leading `|` or `&`. */
function typeChain(node: Syntax): Syntax {
  const { children } = node;
  return children.length === 2 && children[0].type === children[0].text
    ? children[1]
    : chainBoth(node);
}

/** The grammar reads `readonly A[] | B` as `readonly (A[] | B)`, unless it has parentheses. */
function narrowReadonly(node: Syntax): Syntax {
  const [keyword, operand] = node.children;
  if (operand?.type !== "union_type" && operand?.type !== "intersection_type") return node;
  const [first, ...rest] = operand.children;
  return operand.adopt([narrowReadonly(group(node.type, [keyword, first])), ...rest]);
}

const EFFECTS = new Set([
  "call_expression",
  "new_expression",
  "await_expression",
  "assignment_expression",
  "update_expression",
]);

/** Declarations and imports of names may be reordered. A bare `import "x"` is a statement. */
function statementMobility(node: Syntax): Mobility | undefined {
  switch (node.type) {
    case "import_statement":
      return node.children.length > 2 || !node.get("source") ? {} : undefined;
    case "export_statement": {
      const declaration = node.get("declaration");
      return (declaration && statementMobility(declaration)) ?? {};
    }
    case "lexical_declaration":
    case "variable_declaration": {
      const first = node.find("variable_declarator");
      if (requireIn(first?.get("value"))) return {};
      return { key: first?.get("name")?.spelling, runs: reaches(node, EFFECTS, FUNCTIONS) };
    }
    case "function_declaration":
    case "function_signature":
      return { key: node.get("name")?.text };
    case "expression_statement":
      return expressionMobility(node.children[0]);
    default:
      return /_declaration$|module$/.test(node.type) ? {} : undefined;
  }
}

/** `exports.total = function () {}` and `Cart.prototype.total = ...` declare something. */
function expressionMobility(expression: Syntax): Mobility | undefined {
  if (expression.type === "internal_module") return {};
  if (expression.type !== "assignment_expression") return undefined;
  const target = expression.get("left");
  const isFunction = FUNCTIONS.has(expression.get("right")?.type ?? "");
  return isFunction && target?.type === "member_expression" ? { key: target.spelling } : undefined;
}

/** Members may be reordered, except for the overloads of one method and for static blocks. */
function memberMobility(node: Syntax): Mobility | undefined {
  if (node.text !== "" || node.type === "class_static_block") return undefined;
  if (!node.type.includes("method") && node.type !== "call_signature") return {};
  const modifiers = node.filter("static", "get", "set").map((modifier) => modifier.text);
  return { key: [...modifiers, node.get("name")?.spelling].join(" ") };
}
