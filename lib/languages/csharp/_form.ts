/**
 * The canonical form of C#. It ignores optional braces; `=>` for a body that only returns;
 * `namespace A;`; the order of modifiers; the grouping of attributes; a needless `private`,
 * `internal` or `this.`; `#region` and `#pragma`.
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
import { forEachNode, group, type Syntax, token } from "../../syntax/tree/syntax.ts";
import { fencedLines, hole, template } from "../../syntax/tree/templates.ts";

const STRINGS = [
  "string_literal",
  "verbatim_string_literal",
  "raw_string_literal",
  "interpolated_string_expression",
];
const BRANCHES = [
  "if_statement",
  "for_statement",
  "foreach_statement",
  "while_statement",
  "do_statement",
  "using_statement",
  "lock_statement",
  "fixed_statement",
];
const TYPES = ["class", "struct", "record", "interface", "enum", "delegate"]
  .map((kind) => `${kind}_declaration`);
const FUNCTIONS = [
  "method_declaration",
  "constructor_declaration",
  "destructor_declaration",
  "operator_declaration",
  "conversion_operator_declaration",
  "local_function_statement",
  "accessor_declaration",
];
const EMPTY_COLLECTION = /\[ *\](?<=(?:[=(,:[{]|=>|\?[\s?]|\breturn|\bin)\s{0,200}\[ *\])/g;
const TARGET_LIKE_ITEM = /\[(?:type|field|property|method|param|module|assembly)(?=[\],.])/g;
const NAMESPACES = ["namespace_declaration", "file_scoped_namespace_declaration"];
/** Nodes whose identifiers with no role, or in the role of a name, are local variables. */
export const BINDERS = [
  "parameter",
  "parameter_list",
  "variable_declarator",
  "tuple_pattern",
  "declaration_expression",
  "declaration_pattern",
  "recursive_pattern",
  "var_pattern",
  "catch_declaration",
  "from_clause",
  "foreach_statement",
  "lambda_expression",
];

/** Undoes the layout and spelling that `dotnet format` and CSharpier choose. */
export const form: NormalForm = {
  noise: [
    "comment",
    ";",
    "empty_statement",
    "shebang_directive",
    ...["region", "endregion", "pragma", "nullable"].map((word) => `preproc_${word}`),
  ],
  atoms: [
    "modifier",
    "identifier",
    "boolean_literal",
    "character_literal",
    "interpolation_format_clause",
  ],
  punctuated: ["for_statement", "array_rank_specifier", "type_argument_list"],
  values: ["this", "base"],
  rewrites: {
    ...each(STRINGS, string),
    interpolation: (node) =>
      hole(node.children.filter(({ type }) => type !== "interpolation_brace"), node),
    character_literal: (node) => token(`'${unescape(node.text.slice(1, -1))}`, node, node.type),
    ...each(["integer_literal", "real_literal"], canonicalNumber),
    modifier: (node) => token(node.text, node, node.text),
    parenthesized_expression: unwrap,
    parenthesized_pattern: (node) => node.without("(", ")"),
    negated_pattern: negatedPattern,
    binary_expression: chainLeft,
    identifier: emptyCollection,
    declaration_expression: product,
    conditional_access_expression: conditionalAccess,
    ...each(["attribute", "object_creation_expression"], withoutEmptyArguments),
    lambda_expression: lambda,
    ...each(BRANCHES, unbrace),
    ...each(FUNCTIONS, (node, source) => withoutThis(member(withBlock(node)), source)),
    ...each(
      ["property_declaration", "indexer_declaration"],
      (node, source) => member(withGetter(node, source)),
    ),
    ...each(["field_declaration", "event_field_declaration"], field),
    ...each([...TYPES, "event_declaration", "enum_member_declaration", "parameter"], member),
    accessor_list: (node) => freeOrder(node, memberMobility),
    declaration_list: members,
    compilation_unit: compilationUnit,
  },
};

/** The local variables that one of {@linkcode BINDERS} brings into being. */
export function namesBoundBy(node: Syntax): Syntax[] {
  if (node.type === "lambda_expression") return node.filter("implicit_parameter");
  return node.all(node.type === "foreach_statement" ? "left" : "name");
}

function string(node: Syntax, source: string): Syntax {
  const [opening, prefix, quotes] =
    /^([$@]*)("{3,}|")/.exec(source.slice(node.start, node.start + 40)) ?? [];
  if (!opening) return node;
  const isVerbatim = prefix.includes("@");
  const width = isVerbatim ? 1 : quotes.length;
  const isBytes = source[node.end - 1] === "8";
  const unquote = (text: string): string =>
    isVerbatim ? text.replaceAll('""', '"') : unescape(text);
  const literal = template(node, {
    source,
    from: node.start + prefix.length + width,
    to: node.end - width - (isBytes ? 2 : 0),
    holes: node.filter("hole"),
    layOut: width > 1 ? fencedLines : undefined,
    decode: width > 1
      ? undefined
      : (text) => unquote(prefix.includes("$") ? text.replace(/([{}])\1/g, "$1") : text),
  });
  return isBytes ? group("bytes", [literal, token("u8", node)]) : literal;
}

/** Joins `?` and `.`, so that `a?.b` is followed as one mention. */
function conditionalAccess(node: Syntax): Syntax {
  const [subject, mark, binding] = node.children;
  if (binding?.type !== "member_binding_expression") return node;
  return group("member_access_expression", [
    inRole("expression", subject),
    token("?.", mark, "?."),
    ...binding.children.slice(1),
  ]);
}

/**
 * The grammar lacks `[]` as a value, and takes `[type]` for the target of an attribute. It is shown
 * names of the same length.
 */
export function withSafeCollections(text: string): string {
  return text.replace(EMPTY_COLLECTION, (written) => "_".repeat(written.length))
    .replace(TARGET_LIKE_ITEM, (written) => written.toUpperCase());
}

/** The grammar allows `params` only before an array. Another modifier of its length stands in. */
export function withoutParamsCollections(text: string): string {
  return text.replace(/\bparams(?= [\w.]+<[^()\n]{1,200}> \w+\s*\))/g, "scoped");
}

function emptyCollection(name: Syntax): Syntax {
  if (name.text[0] !== "[") return name;
  return group("element_binding_expression", [token("[", name, "["), token("]", name, "]")]);
}

/** The grammar reads the argument `a * b` as the declaration of a pointer. */
function product(node: Syntax): Syntax {
  const [type, name] = node.children;
  if (type.type !== "pointer_type" || type.children[0].type === "predefined_type") return node;
  return chainLeft(group("binary_expression", [...type.children, inRole("right", name)]));
}

/** The grammar reads `not a or b` as `not (a or b)`. */
function negatedPattern(node: Syntax): Syntax {
  const [not, inner] = node.children;
  if (inner?.type !== "or_pattern" && inner?.type !== "and_pattern") return node;
  const [left, ...rest] = inner.children;
  return inner.adopt([negatedPattern(node.adopt([not, left])), ...rest]);
}

function withoutEmptyArguments(node: Syntax): Syntax {
  const list = node.children.find(({ type }) => type.endsWith("argument_list"));
  return list?.children.length === 2 ? node.without(list.type) : node;
}

/** `(a) => { return b; }` is `a => b`. */
function lambda(node: Syntax): Syntax {
  return node.adopt(node.children.map((child) => {
    const only = child.children.length === 3 ? child.children[1] : undefined;
    if (child.field === "parameters" && only?.type === "parameter" && only.children.length === 1) {
      return inRole("parameters", token(only.spelling, only, "implicit_parameter"));
    }
    const isValue = only?.type === "expression_statement" ||
      (only?.type === "return_statement" && only.children.length === 2);
    return child.type === "block" && isValue ? inRole("body", only.children.at(-1)!) : child;
  }));
}

/** `if (a) { b; }` is `if (a) b;`. */
function unbrace(node: Syntax): Syntax {
  const { end } = node;
  node.adopt(node.children.map((child) => {
    if (child.type !== "block" || child.children.length !== 3) return child;
    return Object.assign(child.children[1], { field: child.field });
  }));
  return Object.assign(node, { end });
}

/** `=> a` is `{ return a; }`, or `{ a; }` where nothing is returned. */
function withBlock(node: Syntax): Syntax {
  const arrow = node.find("arrow_expression_clause");
  const value = arrow?.children[1];
  if (!arrow || !value) return node;
  const result = (node.get("returns") ?? node.get("type"))?.text;
  const returns = node.type === "accessor_declaration"
    ? node.get("name")?.text === "get"
    : result !== undefined && result !== "void" && !(node.find("async") && /Task$/.test(result));
  const statement = returns && value.type !== "throw_expression"
    ? group("return_statement", [token("return", arrow, "return"), value])
    : value;
  const block = group("block", [token("{", arrow, "{"), statement, token("}", arrow, "}")]);
  return node.adopt(node.children.map((child) => child === arrow ? inRole("body", block) : child));
}

/** `int A => 1;` is `int A { get => 1; }`. */
function withGetter(node: Syntax, source: string): Syntax {
  const arrow = node.find("arrow_expression_clause");
  if (!arrow) return node;
  const getter = group("accessor_declaration", [inRole("name", token("get", arrow, "get")), arrow]);
  const list = group("accessor_list", [
    token("{", arrow, "{"),
    withoutThis(member(withBlock(getter)), source),
    token("}", arrow, "}"),
  ]);
  const accessors = inRole("accessors", freeOrder(list, memberMobility));
  return node.adopt(node.children.map((child) => child === arrow ? accessors : child));
}

/** `[A, B]` is `[A] [B]`, and modifiers are in any order. */
function member(node: Syntax): Syntax {
  const { start, end } = node;
  node.adopt(node.children.flatMap((child) => {
    if (child.type !== "attribute_list") return child;
    const target = child.filter("attribute_target_specifier");
    return child.filter("attribute").map((it) =>
      group("annotation", [token("[", it), ...target, it])
    );
  }));
  // So that a class's body stays the same when the class is renamed.
  const name = /^(con|de)structor_/.test(node.type) ? node.get("name") : undefined;
  if (name) name.text = "<init>";
  return freeOrder(
    Object.assign(node, { start, end }),
    (child) => isModifier(child) ? {} : undefined,
  );
}

/** Words such as `class` are taken for modifiers too, which does no harm. */
function isModifier({ type, text }: Syntax): boolean {
  return type === text && type !== "this" && /^[a-z]+$/.test(text);
}

function field(node: Syntax): Syntax {
  return member(
    node.adopt(
      node.children.flatMap((it) => it.type === "variable_declaration" ? it.children : it),
    ),
  );
}

/** `this.a` is `a`, unless a local variable has that name. */
function withoutThis(node: Syntax, source: string): Syntax {
  if (!source.slice(node.start, node.end).includes("this.")) return node;
  const locals = new Set(["value"]);
  const accesses: Syntax[] = [];
  forEachNode(node, (each) => {
    if (BINDERS.includes(each.type)) {
      for (const { text } of namesBoundBy(each)) locals.add(text);
    } else if (each.type === "member_access_expression" && each.children[0].type === "this") {
      accesses.push(each);
    }
  });
  for (const access of accesses) {
    if (!locals.has(access.children.at(-1)!.spelling)) access.children.splice(0, 2);
  }
  return node;
}

/** `private` goes without saying. */
function members(node: Syntax): Syntax {
  node.children = node.children.flatMap((child) => {
    const { start } = child;
    if (child.find("private") && !child.find("protected")) child.without("private").start = start;
    return splitDeclarators(child, "variable_declarator");
  });
  return freeOrder(node, memberMobility);
}

/** Instance fields keep their order, which gives a struct its layout. */
function memberMobility(node: Syntax): Mobility | undefined {
  const { type } = node;
  if (type === "field_declaration") return (node.find("static") ?? node.find("const")) && {};
  return /_(declaration|directive)$|^namespace$/.test(type) ? {} : undefined;
}

/** `using` means nearly the same inside a namespace and outside it, and `internal` goes without saying. */
function compilationUnit(node: Syntax): Syntax {
  const usings: Syntax[] = [];
  const tidy = (scope: Syntax): Syntax => {
    usings.push(...scope.filter("using_directive"));
    scope.children = nestNamespaces(
      scope.children.filter((it) => it.type !== "using_directive"),
      NAMESPACES,
    );
    for (const child of scope.children) {
      if (child.type === "namespace") tidy(child);
      else if (child.find("internal")) {
        child.children = child.children.filter((it) => it.type !== "internal");
      }
    }
    return freeOrder(scope, memberMobility);
  };
  tidy(node).children.unshift(...usings);
  return freeOrder(node, memberMobility);
}
