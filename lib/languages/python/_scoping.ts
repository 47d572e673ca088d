import type { Syntax } from "../../syntax/tree/syntax.ts";
import { bindAll, type Binding, NEVER, type Scoping } from "../dialect.ts";

const COMPREHENSIONS = [
  "list_comprehension",
  "set_comprehension",
  "dictionary_comprehension",
  "generator_expression",
];

/** A name assigned anywhere in a function is local in all of its body. */
export const scoping: Scoping = {
  functions: new Set(["function_definition", "lambda", ...COMPREHENSIONS]),
  blocks: new Set(["class_definition"]),
  names: new Set(["identifier"]),
  selves: new Set(["self", "cls"]),
  binders: {
    function_definition: (node) => [
      ...bindAll(node.all("name"), { scope: "outer" }),
      ...parameters(node),
    ],
    lambda: parameters,
    class_definition: (node) => bindAll(node.all("name"), { scope: "outer" }),
    assignment: (node) => assigned(node.get("left"), node),
    for_statement: (node) => assigned(node.get("left"), node),
    named_expression: (node) => assigned(node.get("name"), node),
    as_pattern: (node) => assigned(node.get("alias"), node),
    for_in_clause: (node) => bindAll(targetNames(node.get("left"))),
    global_statement: (node) => bindAll(node.filter("identifier"), { from: NEVER }),
  },
  isLabel: (name, parent) => parent.type === "keyword_argument" && name.field === "name",
};

/** The names that the left side of an assignment binds. */
export function targetNames(node: Syntax | undefined): Syntax[] {
  if (node?.type === "identifier") return [node];
  const isPattern = node !== undefined && /^(tuple|list)$|_pattern(_target)?$/.test(node.type);
  return isPattern ? node.children.flatMap(targetNames) : [];
}

/** From the statement on: before it, only the defaults and annotations can mention the name. */
function assigned(target: Syntax | undefined, statement: Syntax): Binding[] {
  return bindAll(targetNames(target), { from: statement.start });
}

/** Defaults are evaluated outside, so `def f(limit=limit)` reads the file's `limit`. */
function parameters(node: Syntax): Binding[] {
  const names = (node.get("parameters")?.children ?? [])
    .flatMap((parameter) =>
      targetNames(parameter.type.endsWith("parameter") ? parameter.children[0] : parameter)
    )
    .filter((name) => !scoping.selves.has(name.text));
  return bindAll(names, { from: node.get("body")?.start ?? node.end });
}
