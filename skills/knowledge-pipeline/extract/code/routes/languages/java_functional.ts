/** Java that builds routes with Spring's `RouterFunction`, so that some method bodies are read. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { SERVED_AS_BEAN, type Step, type Variable } from "../notes.ts";
import { forTypes, type Grammar, type Reader, shared } from "./_reader.ts";
import {
  bind,
  childrenOf,
  conditional,
  either,
  fieldText,
  flatten,
  is,
  lineOf,
  member,
  sequence,
} from "./_steps.ts";
import { java } from "./java.ts";

/** Whether a text names the type that such routes have. */
export function mentionsRouterFunction(text: string): boolean {
  return text.includes("RouterFunction");
}

function parametersOf(node: SyntaxNode): Variable[] {
  const list = node.childForFieldName("parameters");
  const each = list?.type === "identifier" ? [list] : childrenOf(list);
  return each.map((parameter) => ({ name: fieldText(parameter, "name") ?? parameter.text }));
}

function method(node: SyntaxNode, reader: Reader): Step {
  const body = node.childForFieldName("body");
  const head = reader.file.text.slice(node.startIndex, body?.startIndex);
  if (!body || !mentionsRouterFunction(head)) {
    return java.rules.method_declaration?.(node, reader) ?? null;
  }
  const [name, line] = [fieldText(node, "name") ?? "", lineOf(node)];
  const steps = flatten(reader.children(body));
  const served = /@[\w.]*\bBean\b/.test(head) ? steps.map((step) => asBean(step, line)) : steps;
  return bind(name, { kind: "function", name, line, params: parametersOf(node), body: served });
}

function asBean(step: Step, line: number): Step {
  if (is(step, "block")) return { ...step, steps: step.steps.map((it) => asBean(it, line)) };
  if (!is(step, "return")) return step;
  const callee: Step = { kind: "name", name: SERVED_AS_BEAN };
  return { kind: "return", value: { kind: "call", callee, args: [step.value], line } };
}

function lambda(node: SyntaxNode, reader: Reader): Step {
  const written = node.childForFieldName("body");
  const body: Step[] = written?.type === "block"
    ? flatten(reader.children(written))
    : [{ kind: "return", value: reader.step(written) }];
  return { kind: "function", line: lineOf(node), params: parametersOf(node), body };
}

function memberOf(owner: SyntaxNode | null, name: string, reader: Reader): Step {
  return !owner || owner.type === "this" ? reader.name(name) : member(reader.step(owner), name);
}

/** `this::routes` is `it -> this.routes(it)`, and so is known to be no path. */
function methodReference(node: SyntaxNode, reader: Reader): Step {
  const line = lineOf(node);
  const callee = memberOf(node.firstChild, node.lastChild?.text ?? "", reader);
  const value: Step = { kind: "call", callee, args: [{ kind: "name", name: "it" }], line };
  return { kind: "function", line, params: [{ name: "it" }], body: [{ kind: "return", value }] };
}

function invocation(node: SyntaxNode, reader: Reader): Step {
  const name = node.childForFieldName("name") ?? node;
  const callee = memberOf(node.childForFieldName("object"), name.text, reader);
  const args = reader.children(node.childForFieldName("arguments"));
  return { kind: "call", callee, args, line: lineOf(name) };
}

/** The grammar for files that {@link mentionsRouterFunction}. */
export const functionalJava: Grammar = {
  ...java,
  wires: () => true,
  rules: {
    ...java.rules,
    ...forTypes(
      "block expression_statement local_variable_declaration",
      (node, reader) => sequence(reader.children(node)),
    ),
    ...forTypes(
      "if_statement try_statement for_statement enhanced_for_statement",
      (node, reader) => conditional(reader.children(node)),
    ),
    method_declaration: method,
    method_invocation: invocation,
    method_reference: methodReference,
    lambda_expression: lambda,
    return_statement: shared.return,
    variable_declarator: (node, reader) =>
      bind(fieldText(node, "name") ?? "", reader.field(node, "value")),
    assignment_expression: (node, reader) => ({
      kind: "assign",
      target: reader.field(node, "left"),
      value: reader.field(node, "right"),
    }),
    ternary_expression: (node, reader) => either(reader.children(node).slice(1), true),
  },
};
