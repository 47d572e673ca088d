import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { decodeString } from "../../values/read/literals.ts";
import { type CallStep, exportName, REQUIRED, type Step, WHOLE_EXPORT } from "../notes.ts";
import { declarationRules, destructure } from "./_javascript_declarations.ts";
import { exportStatement, importStatement } from "./_javascript_modules.ts";
import { signs } from "./_javascript_signs.ts";
import { forTypes, type Grammar, type Reader, shared } from "./_reader.ts";
import {
  bind,
  childrenOf,
  concat,
  conditional,
  either,
  fieldText,
  is,
  lineOf,
  member,
  scoped,
  sequence,
} from "./_steps.ts";

function call(node: SyntaxNode, reader: Reader): Step {
  const target = node.childForFieldName("function") ?? node.childForFieldName("constructor");
  const callee = target?.type === "import" ? reader.name("import") : reader.step(target);
  if (callee === null) return null;
  const list = node.childForFieldName("arguments");
  const args = list?.type === "arguments" ? reader.children(list) : [];
  if (is(callee, "name") && typeof args[0] === "string") {
    if (callee.name === "require") return { kind: "import", from: args[0], name: REQUIRED };
    if (callee.name === "import") return { kind: "import", from: args[0] };
  }
  return { kind: "call", callee, args, line: lineOf(list ?? node) } satisfies CallStep;
}

function template(node: SyntaxNode, reader: Reader): Step {
  return concat(
    node.namedChildren.map((part) =>
      part.type === "template_substitution" ? shared.first(part, reader) : part.text
    ),
  );
}

function object(node: SyntaxNode, reader: Reader): Step {
  if (reader.isData(node)) return null;
  const entries = childrenOf(node).map((entry): [Step, Step] => {
    if (entry.type === "spread_element") return [null, reader.step(entry)];
    if (entry.type === "method_definition") {
      return [fieldText(entry, "name") ?? null, reader.step(entry)];
    }
    if (entry.type !== "pair") return [entry.text, reader.name(entry.text)];
    return [reader.field(entry, "key"), reader.field(entry, "value")];
  });
  return { kind: "object", entries: entries.filter(([, value]) => value !== null) };
}

function binary(node: SyntaxNode, reader: Reader): Step {
  const operator = fieldText(node, "operator");
  if (operator === "&&") return reader.field(node, "right");
  if (operator !== "+" && operator !== "||" && operator !== "??") return null;
  const sides = [reader.field(node, "left"), reader.field(node, "right")];
  return operator === "+" ? concat(sides) : either(sides);
}

function assignment(node: SyntaxNode, reader: Reader): Step {
  const left = node.childForFieldName("left");
  const value = reader.field(node, "right");
  if (!left || value === null) return null;
  const exported = /^(?:module\.exports|exports(?=\.))(?:\.([\w$]+))?$/.exec(left.text);
  if (exported) return bind(exported[1] ? exportName(exported[1]) : WHOLE_EXPORT, value);
  if (left.text === "exports") return value;
  return { kind: "assign", target: reader.step(left), value };
}

function loop(node: SyntaxNode, reader: Reader): Step {
  const item = "loop item";
  const left = node.childForFieldName("left");
  const body = sequence([destructure(left, reader.name(item), reader), reader.field(node, "body")]);
  const of = fieldText(node, "operator") === "of" ? reader.field(node, "right") : null;
  return { kind: "each", of, item, body };
}

function block(node: SyntaxNode, reader: Reader): Step {
  const nodes = childrenOf(node);
  const hoisted = (child: SyntaxNode): number => child.type === "function_declaration" ? 0 : 1;
  const steps = nodes.sort((a, b) => hoisted(a) - hoisted(b)).map((child) => reader.step(child));
  // A `var` outlives its block.
  return nodes.some(({ type }) => type === "lexical_declaration") ? scoped(steps) : sequence(steps);
}

/** JavaScript, TypeScript and TSX. */
export const javascript: Grammar = {
  ...signs,
  imports: { import_statement: importStatement },
  rules: {
    ...declarationRules,
    ...forTypes("identifier this super type_identifier", shared.name),
    ...forTypes("property_identifier number regex true false", shared.text),
    ...forTypes(
      `expression_statement parenthesized_expression await_expression non_null_expression
       satisfies_expression computed_property_name else_clause type_annotation generic_type`,
      shared.first,
    ),
    ...forTypes("type_assertion catch_clause finally_clause", shared.last),
    ...forTypes("call_expression new_expression", call),
    ...forTypes(
      "try_statement sequence_expression switch_body switch_case switch_default",
      (node, reader) => sequence(reader.children(node)),
    ),
    ...forTypes(
      "for_statement while_statement switch_statement",
      (node, reader) => reader.field(node, "body"),
    ),
    as_expression: shared.first,
    unary_expression: (node, reader) =>
      node.text.startsWith("void") ? reader.field(node, "argument") : null,
    string: (node) => decodeString(node.text, "javascript"),
    template_string: template,
    array: shared.list,
    spread_element: shared.spread,
    object,
    member_expression: (node, reader) =>
      member(reader.field(node, "object"), fieldText(node, "property") ?? null),
    subscript_expression: (node, reader) =>
      member(reader.field(node, "object"), reader.field(node, "index")),
    binary_expression: binary,
    ternary_expression: (node, reader) =>
      either([reader.field(node, "consequence"), reader.field(node, "alternative")], true),
    assignment_expression: assignment,
    if_statement: (node, reader) =>
      conditional([reader.field(node, "consequence"), reader.field(node, "alternative")]),
    for_in_statement: loop,
    statement_block: block,
    return_statement: shared.return,
    export_statement: exportStatement,
  },
};
