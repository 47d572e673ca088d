/** GraphQL's schema language. Documents that only hold queries give nothing. */

import {
  type ASTNode,
  type ConstDirectiveNode,
  type DefinitionNode,
  type FieldDefinitionNode,
  type InputValueDefinitionNode,
  parse,
  print,
  type TypeNode,
} from "graphql/language/index.js";
import { speaksOfAccess } from "../../../../lib/changes/vocabulary.ts";
import { addType, type Contract, emptyContract, type Field, type Shape } from "./contract.ts";
import { parseFile, type Reader, type Scalar } from "./format.ts";

const ROOT_TYPE = /^(Root)?(Query|Mutation|Subscription)(Root|Type|_root)?$/i;
const SCALARS = new Set(["Int", "Float", "String", "Boolean", "ID"]);
const LIMITING = /constraint|length|range|size|pattern|limit|min|max|valid/i;

export const readGraphql: Reader<Contract> = ([path], tree) =>
  parseFile({ tree, path }, (text) => {
    const contract = emptyContract();
    // The grammar wants a definition, and a file may hold only comments.
    if (!/^[ \t]*[^#\s]/m.test(text)) return contract;
    for (const definition of parse(text).definitions) define(contract, definition, path);
    return contract;
  });

function define(contract: Contract, node: DefinitionNode, path: string): void {
  if (!/Type(Definition|Extension)$/.test(node.kind) || !("name" in node) || !node.name) return;
  const name = node.name.value;
  const place = { path, line: lineOf(node.name) };
  if ("fields" in node) {
    const inherited = guardsOf(node.directives);
    const fields = new Map(
      (node.fields ?? []).map((it) => [it.name.value, fieldOf(it, { path, inherited })]),
    );
    if (ROOT_TYPE.test(name)) {
      for (const [own, field] of fields) contract.operations.set(`${name}.${own}`, field);
      return;
    }
    const flow = node.kind.startsWith("Input") ? "request" : "response";
    addType(contract, name, { ...place, shape: { type: "object", fields }, flows: [flow] });
  } else if ("values" in node || "types" in node) {
    const listed = "values" in node ? node.values : "types" in node ? node.types : [];
    const members = new Map((listed ?? []).map((it) => [it.name.value, {}]));
    addType(contract, name, { ...place, shape: { members }, flows: ["request", "response"] });
  }
}

function fieldOf(
  node: FieldDefinitionNode | InputValueDefinitionNode,
  { path, inherited = [] }: { path: string; inherited?: string[] },
): Field {
  const fallback = "defaultValue" in node ? node.defaultValue : undefined;
  const limits = { ...limitsOf(node.directives), ...fallback && { default: scalarOf(fallback) } };
  const field: Field = {
    path,
    line: lineOf(node.name),
    shape: { ...shapeOf(node.type), limits },
    isRequired: node.type.kind === "NonNullType" && !fallback,
    guard: [...inherited, ...guardsOf(node.directives)].sort().join(" and "),
  };
  if (node.kind !== "FieldDefinition") return field;
  const fields = new Map(
    (node.arguments ?? []).map((it) => [it.name.value, fieldOf(it, { path })]),
  );
  return { ...field, accepts: { type: "object", fields } };
}

function shapeOf(type: TypeNode): Shape {
  if (type.kind === "NonNullType") return shapeOf(type.type);
  if (type.kind === "NamedType") {
    return SCALARS.has(type.name.value) ? { type: type.name.value } : { ref: type.name.value };
  }
  const limits: Shape["limits"] = type.type.kind === "NonNullType" ? {} : { nullable: true };
  return { type: "list", items: { ...shapeOf(type.type), limits } };
}

function guardsOf(directives: readonly ConstDirectiveNode[] = []): string[] {
  return directives.filter(({ name }) => speaksOfAccess(name.value)).map((it) => print(it));
}

function limitsOf(directives: readonly ConstDirectiveNode[] = []): Record<string, Scalar> {
  return Object.fromEntries(
    directives.filter(({ name }) => LIMITING.test(name.value))
      .flatMap((it) => it.arguments ?? []).map(({ name, value }) => [name.value, scalarOf(value)]),
  );
}

function scalarOf(value: ASTNode): Scalar {
  if (value.kind === "IntValue" || value.kind === "FloatValue") return Number(value.value);
  return value.kind === "BooleanValue" || value.kind === "StringValue" ? value.value : print(value);
}

function lineOf(node: ASTNode): number {
  return node.loc?.startToken.line ?? 1;
}
