/**
 * The canonical form of PHP. It ignores `array()` for `[]`; the case of keywords; optional braces;
 * `elseif`; the sides of `===`; the order of modifiers; a needless `public`, `?` or leading `\`;
 * unused imports; and white space in a template's HTML.
 */

import type { NormalForm } from "../../syntax/tree/build.ts";
import { canonicalNumber, unescape } from "../../syntax/tree/literals.ts";
import {
  chainLeft,
  each,
  freeOrder,
  inRole,
  type Mobility,
  nestNamespaces,
  splitDeclarators,
  unwrap,
} from "../../syntax/tree/rewrites.ts";
import { forEachNode, group, type Syntax, token, word } from "../../syntax/tree/syntax.ts";
import { dedent, hole, template } from "../../syntax/tree/templates.ts";

const SYNONYMS: Record<string, string | undefined> = {
  "and": "&&",
  "or": "||",
  "<>": "!=",
  "integer": "int",
  "boolean": "bool",
  "double": "float",
  "real": "float",
  "binary": "string",
};
const EQUALITIES = new Set(["==", "===", "!=", "!=="]);
const BRANCHES = ["for_statement", "foreach_statement", "while_statement", "do_statement"];
const CLOSING_WORD = /^end(if|for|foreach|while|switch|declare)$/;
const MEMBER_ACCESSES = [
  "member_access_expression",
  "member_call_expression",
  "nullsafe_member_access_expression",
  "nullsafe_member_call_expression",
];
const MODIFIED = [
  "class_declaration",
  "method_declaration",
  "property_declaration",
  "const_declaration",
];
const TEXT_PARTS = new Set(["string_content", "escape_sequence", "nowdoc_string", '"', "'"]);

/** Undoes the layout and spelling that PHP-CS-Fixer, Pint, PHPCBF and Prettier choose. */
export const form: NormalForm = {
  noise: ["comment", ";", "empty_statement", "php_end_tag", "var_modifier"],
  atoms: ["variable_name", "namespace_name", "primitive_type", "relative_scope"],
  punctuated: ["for_statement"],
  rewrites: {
    ...each(["integer", "float"], canonicalNumber),
    ...each(["string", "encapsed_string"], string),
    ...each(["heredoc", "nowdoc"], heredoc),
    ...each(["boolean", "null", "primitive_type", "relative_scope"], lowerCase),
    cast_type: (node) => token(SYNONYMS[lowerCase(node).text] ?? node.text, node),
    variable_name: (node) => node.text === "$this" ? token(node.text, node, "this") : node,
    php_tag: (node) => node.text === "<?=" ? token("echo", node, "echo") : undefined,
    text: (node) =>
      node.text.trim() ? token(node.text.trim().replace(/\s+/g, " "), node) : undefined,
    qualified_name: qualifiedName,
    parenthesized_expression: unwrap,
    binary_expression: binary,
    ...each(["array_creation_expression", "list_literal"], array),
    ...each(MEMBER_ACCESSES, arrow),
    scoped_property_access_expression: staticProperty,
    ...each(["object_creation_expression", "anonymous_class", "attribute"], withoutEmptyArguments),
    attribute_list: (node) => node.adopt(node.children.flatMap((it) => it.filter("attribute"))),
    ...each(["optional_type", "union_type"], union),
    ...each(["simple_parameter", "property_promotion_parameter"], parameter),
    expression_statement: (node) => node.adopt(node.children.map(postfix)),
    if_statement: branch,
    ...each(BRANCHES, loop),
    switch_block: (node) => bodyOf([node]),
    ...each(MODIFIED, modifiers),
    ...each(
      ["base_clause", "class_interface_clause"],
      (node) => freeOrder(node.without(","), () => ({})),
    ),
    ...each(["declaration_list", "enum_declaration_list"], members),
    program,
  },
};

function lowerCase(node: Syntax): Syntax {
  node.text = node.text.toLowerCase();
  return node;
}

function string(node: Syntax, source: string): Syntax {
  const from = node.children[0].end;
  const decode = node.type === "string"
    ? (text: string): string => text.replace(/\\([\\'])/g, "$1")
    : (text: string): string => resolveEscapes(text, '"');
  return template(node, { source, from, to: node.end - 1, holes: holesIn(node), decode });
}

function heredoc(node: Syntax, source: string): Syntax {
  const [closer, body] = [node.get("end_tag"), node.get("value")];
  const from = source.indexOf("\n", node.start) + 1;
  const to = source.lastIndexOf("\n", node.end - 1);
  const indentation = node.end - (closer?.text.trim().length ?? 0) - to - 1;
  return template(node, {
    source,
    from,
    to: Math.max(from, to),
    holes: body ? holesIn(body) : [],
    layOut: (text) => dedent(text, indentation),
    decode: node.type === "heredoc" ? (text) => resolveEscapes(text, "") : undefined,
  });
}

/** A backslash before anything else is itself. */
function resolveEscapes(text: string, quote: string): string {
  return text.replace(/\\(u\{\w+\}|x\p{AHex}{2}|[0-7]{1,3}|[^])/gu, (all, mark: string) => {
    if (mark === "$" || mark === quote) return mark;
    if (mark === "e") return "\x1b";
    return mark.length > 1 || /[nrtvf\\0-7]/.test(mark) ? unescape(all) : all;
  });
}

/** `$a`, `{$a}` and `${a}` are one placeholder. */
function holesIn({ children }: Syntax): Syntax[] {
  return children.flatMap((node, index) => {
    if (TEXT_PARTS.has(node.type) || node.type === "{" || node.type === "}") return [];
    if (index === 0 && node.type !== "variable_name" && node.children.length === 0) return [];
    const isBraced = children[index - 1]?.type === "{";
    const name = node.type === "dynamic_variable_name" ? node.find("name") : undefined;
    return hole([name ? token(`$${name.text}`, node, "variable_name") : node], {
      start: isBraced ? children[index - 1].start : node.start,
      end: isBraced ? children[index + 1]?.end ?? node.end : node.end,
    });
  });
}

/** One leaf. Formatters add and remove the backslash before a global name, as in `\count`. */
function qualifiedName(node: Syntax): Syntax {
  return word(node.spelling.replace(/^\\(?=[^\\]+$)/, ""), node, "name");
}

/** `null === $a` is `$a === null`. */
function binary(node: Syntax): Syntax {
  const [left, operator, right] = node.children;
  if (!right) return node;
  operator.text = SYNONYMS[operator.text] ?? operator.text;
  if (!EQUALITIES.has(operator.text)) return chainLeft(node);
  left.rank = right.rank = 1;
  return node;
}

/** `array(1)` and `list($a)` are `[1]` and `[$a]`. */
function array(node: Syntax): Syntax {
  const items = node.children.slice(node.children[0].type === "[" ? 1 : 2, -1);
  return node.adopt([token("[", node, "["), ...items, token("]", node, "]")]);
}

/** Gives `->` the type by which mentions such as `$this->rate` are followed. */
function arrow(node: Syntax): Syntax {
  for (const mark of node.filter("->", "?->")) mark.type = ".";
  return node;
}

/** `self::$rate` mentions the member `rate`. */
function staticProperty(node: Syntax): Syntax {
  const [, mark, name] = node.children;
  if (name?.type !== "variable_name") return node;
  mark.text = "::$";
  Object.assign(name, { type: "name", text: name.text.slice(1) });
  return node;
}

function withoutEmptyArguments(node: Syntax): Syntax {
  return node.find("arguments")?.children.length === 2 ? node.without("arguments") : node;
}

/** `?int` is `int|null` and `null|int`. */
function union(node: Syntax): Syntax {
  const types = node.children.filter(({ type }) => type !== "?" && type !== "|");
  if (node.type === "union_type" && types.length === 1) return types[0];
  if (node.type === "optional_type") types.push(token("null", node, "primitive_type"));
  return freeOrder(group("union_type", [token("|", node), ...types]), () => ({}));
}

/** `?int $a = null` is `int $a = null`. */
function parameter(node: Syntax): Syntax {
  const type = node.get("type");
  if (type?.type !== "union_type" || node.get("default_value")?.type !== "null") return node;
  type.children = type.children.filter(({ text }) => text !== "null");
  if (type.children.length === 2) type.children.shift();
  return node;
}

/** Where its value is not used, `++$i` is `$i++`. */
function postfix(node: Syntax): Syntax {
  const isPrefix = node.type === "update_expression" && node.children[0].field === "operator";
  if (isPrefix) node.children.reverse();
  return node;
}

/** One shape for `{ a; }`, `a;` and `: a; endif`. */
function bodyOf(written: Syntax[]): Syntax {
  const statements = written
    .flatMap((it) => /^(compound_statement|\w+_block)$/.test(it.type) ? it.children : it)
    .filter(({ type }) => !/^[{}:]$/.test(type) && !CLOSING_WORD.test(type));
  return group("body", [token("{", group("", written)), ...statements]);
}

/** `elseif` is an `else` that holds an `if`. */
function branch(node: Syntax): Syntax {
  let rest: Syntax | undefined;
  for (const arm of [node, ...node.all("alternative")].reverse()) {
    // What a template prints between the arms stays with the one before it.
    const written = arm.children.filter((it) =>
      it.field === "body" || it.type === "text_interpolation"
    );
    const [condition, body] = [
      arm.get("condition"),
      bodyOf(written.length > 0 ? written : [arm.children[0]]),
    ];
    rest = !condition ? body : group("if_statement", [
      token("if", arm),
      condition,
      inRole("then", body),
      ...rest ? [inRole("else", rest.type === "body" ? rest : bodyOf([rest]))] : [],
    ]);
  }
  return node.find("ERROR") || !rest ? node : rest;
}

function loop(node: Syntax): Syntax {
  const { children } = node;
  const isDo = node.type === "do_statement";
  const first = 1 +
    children.findLastIndex((it) => it.type === ")" || it.field === (isDo ? "" : "condition"));
  const [from, to] = isDo ? [1, 2] : [first, children.length];
  const written = children.slice(from, to).filter(({ type }) => type !== ";");
  const body = written.length > 0 ? [inRole("body", bodyOf(written))] : [];
  return node.adopt([...children.slice(0, from).map(postfix), ...body, ...children.slice(to)]);
}

/** Modifiers are in any order, and `public` goes without saying. */
function modifiers(node: Syntax): Syntax {
  const { start } = node;
  node.adopt(
    node.children.filter((it) => it.type !== "visibility_modifier" || it.spelling !== "public"),
  );
  node.start = start;
  return freeOrder(node, ({ type }) => type.endsWith("_modifier") ? {} : undefined);
}

function members(node: Syntax): Syntax {
  node.children = node.children.flatMap((member) => {
    const isTraitList = member.type === "use_declaration" && !member.find("use_list");
    return isTraitList
      ? splitDeclarators(member, "name")
      : splitDeclarators(member, "const_element", "property_element");
  });
  return freeOrder(node, mobilityOf);
}

/** An enum's cases keep their order, which `cases()` gives. */
function mobilityOf({ type }: Syntax): Mobility | undefined {
  return /_(declaration|definition)$|^unused_import$/.test(type) ? {} : undefined;
}

function program(node: Syntax): Syntax {
  const statements = node.children.flatMap((it) =>
    it.type === "namespace_use_declaration" ? imports(it) : splitDeclarators(it, "const_element")
  );
  const unused = new Map(
    statements.filter((it) => it.type === "import").map((it) => [it.children[1].text, it]),
  );
  for (const statement of statements) {
    if (statement.type === "import" || unused.size === 0) continue;
    forEachNode(
      statement,
      ({ type, text }) => type === "name" && unused.delete(text.split("\\")[0]),
    );
  }
  for (const statement of unused.values()) statement.type = "unused_import";
  node.adopt(nestNamespaces(statements, ["namespace_definition"]));
  for (const scope of [node, ...node.filter("namespace")]) {
    freeOrder(scope, (child) => child.type === "import" ? {} : mobilityOf(child));
  }
  return node;
}

/** An `import` of a whole name and a local one for each clause. `use Exception` says nothing. */
function imports(node: Syntax): Syntax[] {
  const prefix = node.find("namespace_name")?.text;
  return (node.get("body") ?? node).filter("namespace_use_clause").map((clause) => {
    const written = clause.find("name")?.text ?? clause.spelling;
    const whole = (prefix ? `${prefix}\\${written}` : written).replace(/^\\/, "");
    const local = clause.get("alias")?.text ?? whole.slice(whole.lastIndexOf("\\") + 1);
    const type = whole === local ? "unused_import" : "import";
    return group(type, [token(whole, node), token(local, node)]);
  });
}
