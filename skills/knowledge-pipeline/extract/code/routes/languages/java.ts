import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { decodeString } from "../../values/read/literals.ts";
import type { CallStep, ClassStep, Step } from "../notes.ts";
import { anyOf } from "./_patterns.ts";
import { forTypes, type Grammar, type Reader, shared } from "./_reader.ts";
import {
  bind,
  childrenOf,
  concat,
  fieldText,
  flatten,
  lineOf,
  member,
  sequence,
} from "./_steps.ts";

const WIRES =
  /@(?:[\w.]{0,60}\.)?(?:\w{0,30}(?:Mapping|Controller)|(?:Application)?Path|GET|POST|PUT|PATCH|DELETE)\b/;
const OFFERS_VALUES = anyOf([
  /\bString\s+[A-Z]\w*\s*=\s*(?:[\w.]{1,80}\s*[+;]|"[\w/{$-][^"\s]{0,200}")/,
  // A class may have all its annotations from an interface or a base.
  /\bimplements\s|\sextends\s+\w*(?:Resource|Controller|Endpoint)/,
]);
const OF_INTEREST =
  /^@[\w.]*(?:(?:Mapping|Controller|Exchange|Path|Client|\b[A-Z]{3,7})\b|Get(?!ter)|Post|Put|Patch|Delete)/;

function annotationsOf(node: SyntaxNode, reader: Reader): CallStep[] {
  const modifiers = node.firstNamedChild;
  if (modifiers?.type !== "modifiers") return [];
  return childrenOf(modifiers).filter((child) => OF_INTEREST.test(child.text)).map((child) => {
    const args: Step[] = [];
    const named: [string, Step][] = [];
    for (const argument of childrenOf(child.childForFieldName("arguments"))) {
      if (argument.type !== "element_value_pair") args.push(reader.step(argument));
      else named.push([fieldText(argument, "key") ?? "", reader.field(argument, "value")]);
    }
    const callee = reader.name(fieldText(child, "name")?.split(".").at(-1) ?? "");
    return { kind: "call", callee, args, ...named.length > 0 && { named }, line: lineOf(child) };
  });
}

function method(node: SyntaxNode, reader: Reader): Step {
  if (!reader.needs(node)) return null;
  const annotations = annotationsOf(node, reader);
  if (annotations.length === 0) return null;
  const name = fieldText(node, "name") ?? "";
  const params = childrenOf(node.childForFieldName("parameters")).map(() => ({ name: "" }));
  // A sub-resource locator may be declared as `Object` or `Class<T>`.
  const type = /^(?:Class<)?(\w+)/.exec(fieldText(node, "type") ?? "")?.[1];
  const result = type === "Object" ? /return new (\w+)/.exec(node.text)?.[1] : type;
  const isLocator = annotations.every(({ callee }) => JSON.stringify(callee).includes('"Path"'));
  const returns = result && isLocator ? reader.name(result) : null;
  return bind(name, { kind: "function", name, line: lineOf(node), params, returns, annotations });
}

function constants(node: SyntaxNode, reader: Reader): Step {
  if (!/\bString\s+\w+\s*=/.test(node.text)) return null;
  return sequence(
    node.childrenForFieldName("declarator")
      .map((child) => bind(fieldText(child, "name") ?? "", reader.field(child, "value"))),
  );
}

function classOf(node: SyntaxNode, reader: Reader): Step {
  const children = childrenOf(node);
  const isAbstract = !/^(?:class|record)_/.test(node.type) ||
    (children[0].type === "modifiers" && /\babstract\b/.test(children[0].text));
  const step: ClassStep = {
    kind: "class",
    name: fieldText(node, "name") ?? "",
    line: lineOf(node),
    ...isAbstract && { abstract: true },
    bases: flatten(
      children.filter((child) => /^(?:superclass|\w+_interfaces)$/.test(child.type))
        .flatMap((child) => reader.children(child)),
    ),
    members: flatten(reader.children(node.childForFieldName("body"))),
    annotations: annotationsOf(node, reader),
  };
  return reader.wires || step.members?.length || step.bases?.length ? bind(step.name, step) : null;
}

function imports(node: SyntaxNode, reader: Reader): Step {
  const from = node.text.replace(/^import\s+(?:static\s+)?|[\s;]/g, "");
  const name = from.slice(from.lastIndexOf(".") + 1);
  if (name === "*") reader.wildcards.push(from.slice(0, -2));
  return reader.uses(name) ? bind(name, { kind: "import", from, name }) : null;
}

/** A name such as `com.acme.Paths.USERS` needs no import. */
function qualified(node: SyntaxNode, reader: Reader): Step {
  const parts = node.text.replace(/\s/g, "").split(".");
  const start = Math.max(parts.findIndex((part) => /^[A-Z]/.test(part)), 0);
  const from = parts.slice(0, start + 1).join(".");
  const head: Step = start > 0 ? { kind: "import", from, name: parts[start] } : reader.name(from);
  return parts.slice(start + 1).reduce<Step>(member, head);
}

/** Java, whose frameworks declare routes by annotation, so that no method body need be read. */
export const java: Grammar = {
  wires: ({ text }) => WIRES.test(text),
  offersValues: OFFERS_VALUES,
  neededBody:
    /@(?:[\w.]{0,60}\.)?(?:\w{0,30}(?:Mapping|Exchange|Get|Post|Put|Patch|Delete)|Path\b|[A-Z]{3,7}\b)/g,
  wildcards: ["."],
  imports: { import_declaration: imports },
  rules: {
    ...forTypes("identifier type_identifier", shared.name),
    ...forTypes("field_access scoped_type_identifier", qualified),
    ...forTypes("parenthesized_expression generic_type", shared.first),
    ...forTypes(
      "type_list enum_body_declarations",
      (node, reader) => sequence(reader.children(node)),
    ),
    ...forTypes("field_declaration constant_declaration", constants),
    ...forTypes(
      "class_declaration record_declaration interface_declaration enum_declaration annotation_type_declaration",
      classOf,
    ),
    string_literal: (node) => decodeString(node.text, "java"),
    character_literal: (node) => decodeString(node.text, "java"),
    decimal_integer_literal: shared.text,
    element_value_array_initializer: shared.list,
    binary_expression: (node, reader) =>
      concat([reader.field(node, "left"), reader.field(node, "right")]),
    method_declaration: method,
  },
};
