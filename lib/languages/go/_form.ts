/**
 * The canonical form of Go. It ignores semicolons and parentheses round a single result. Of the
 * comments, only `//go:embed`, `//go:build` and `//go:linkname` count.
 */

import type { NormalForm } from "../../syntax/tree/build.ts";
import { canonicalNumber, unescape } from "../../syntax/tree/literals.ts";
import { attachPrefixes, chainLeft, each, freeOrder, unwrap } from "../../syntax/tree/rewrites.ts";
import { forEachNode, stringToken, type Syntax, token } from "../../syntax/tree/syntax.ts";

const DIRECTIVE = /^\/\/go:(embed|build|linkname) /;

/** Undoes what gofmt and goimports do. */
export const form: NormalForm = {
  noise: [";", "\n", "\0"],
  atoms: ["interpreted_string_literal", "raw_string_literal"],
  punctuated: ["for_clause"],
  rewrites: {
    comment: (node) =>
      DIRECTIVE.test(node.text)
        ? token(node.text.replace(/\s+/g, " ").trim(), node, "directive")
        : undefined,
    interpreted_string_literal: (node) => stringToken(unescape(node.text.slice(1, -1)), node),
    raw_string_literal: (node) => stringToken(node.text.slice(1, -1), node),
    ...each(["int_literal", "float_literal", "imaginary_literal"], canonicalNumber),
    ...each(["parenthesized_expression", "parenthesized_type"], unwrap),
    binary_expression: chainLeft,
    ...each(
      [
        "function_declaration",
        "method_declaration",
        "method_elem",
        "func_literal",
        "function_type",
      ],
      withBareResult,
    ),
    const_declaration: (node) =>
      node.filter("const_spec").some(isPositional) ? node : freeSpecs(node),
    ...each(["var_spec_list", "type_declaration", "interface_type"], freeSpecs),
    source_file: sourceFile,
  },
};

/** Whether a constant's value comes from its place in its group. */
export function isPositional(spec: Syntax): boolean {
  let usesIota = false;
  forEachNode(spec, (node) => usesIota ||= node.type === "iota");
  return usesIota || !spec.get("value");
}

function freeSpecs(node: Syntax): Syntax {
  return freeOrder(node, (child) => child.text === "" ? {} : undefined);
}

/** `func f() (int)` is `func f() int`. */
function withBareResult(node: Syntax): Syntax {
  const result = node.get("result");
  const only = result?.type === "parameter_list" ? unwrap(result) : undefined;
  if (result && only?.children.length === 1) result.adopt([only]);
  return node;
}

/** A directive such as `//go:embed` belongs to the declaration below it. `init`s run in order. */
function sourceFile(node: Syntax): Syntax {
  return freeOrder(
    attachPrefixes(node, "directive"),
    (child) => child.get("name")?.text === "init" ? { key: "init" } : {},
  );
}
