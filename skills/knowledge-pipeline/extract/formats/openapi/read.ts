/** OpenAPI 3 and Swagger 2: each operation, with what it accepts and what it returns on success. */

import { BODY, type Contract, emptyContract, type Field, type Shape } from "../contract.ts";
import { FormatError, type Reader } from "../format.ts";
import { Cursor, type ParsedFiles } from "./documents.ts";
import { SchemaReader } from "./schemas.ts";

const METHODS = new Set(["get", "put", "post", "patch", "delete", "head", "options", "query"]);

export function openApiReader(): Reader<Contract> {
  const byText: ParsedFiles = new Map();
  return ([path], tree) => contractOf(Cursor.open(path, { tree, byText }));
}

function contractOf(root: Cursor): Contract {
  const { path } = root;
  if (!(root.at("openapi").value ?? root.at("swagger").value)) {
    throw new FormatError({ path, line: 1 }, 'it has neither an "openapi" nor a "swagger" version');
  }
  const contract = emptyContract();
  const schemas = new SchemaReader();
  const items = [root.at("paths"), root.at("webhooks")].flatMap((it) => it.followed().children());
  try {
    for (const item of items) {
      const shared = item.followed();
      for (const method of shared.children().filter(({ key }) => METHODS.has(key))) {
        const label = `${method.key.toUpperCase()} ${item.key}`;
        const operation = method.followed();
        // Callers do not see what a path's parameters are called.
        contract.operations.set(
          label.replace(/\{[^}]*\}/g, "{}"),
          operation.placed({
            label,
            accepts: requestOf(operation, { shared, label, schemas }),
            shape: responseOf(operation, schemas),
            guard: guardOf(operation.at("security").value ? operation : root),
          }),
        );
      }
    }
    schemas.finish(contract);
  } catch (error) {
    if (error instanceof RangeError) throw new FormatError({ path }, "it nests too deeply");
    if (error instanceof URIError) throw new FormatError({ path }, "a reference is not a URI");
    throw error;
  }
  return contract;
}

function requestOf(
  operation: Cursor,
  { shared, label, schemas }: { shared: Cursor; label: string; schemas: SchemaReader },
): Shape {
  const fields = new Map<string, Field>();
  const inPath = Array.from(label.matchAll(/\{([^}]*)\}/g), (match) => match[1]);
  for (const written of [shared, operation].flatMap((it) => it.at("parameters").children())) {
    const parameter = written.followed();
    const [name, place] = ["name", "in"].map((key) => String(parameter.at(key).value));
    const key = place === "body"
      ? BODY
      : place === "path"
      ? `(path ${inPath.indexOf(name) + 1})`
      : place === "header"
      ? `${name.toLowerCase()} header`
      : name;
    // In Swagger 2 a parameter is its own schema.
    const shape = schemas.shapeOf(schemaIn(parameter) ?? parameter);
    const isRequired = place === "path" || parameter.at("required").value === true;
    const label = place === "path" ? name : undefined;
    if (name !== "undefined") fields.set(key, parameter.placed({ shape, isRequired, label }));
  }
  const body = operation.at("requestBody").followed();
  const schema = schemaIn(body);
  const isRequired = body.at("required").value === true;
  if (schema) fields.set(BODY, body.placed({ shape: schemas.shapeOf(schema), isRequired }));
  return { type: "object", fields };
}

function responseOf(operation: Cursor, schemas: SchemaReader): Shape {
  const all = operation.at("responses").followed().children();
  const successes = all.filter(({ key }) => key.startsWith("2"));
  // Beside others, the default response is that of errors.
  const [first] = successes.length > 0
    ? successes
    : all.filter(({ key }) => key.startsWith("3") || (key === "default" && all.length === 1));
  const schema = [first ?? [], successes].flat().map((it) => schemaIn(it.followed())).find(Boolean);
  const shape = schema ? schemas.shapeOf(schema) : { type: "nothing" };
  const status = first?.key ?? "200";
  return /^(200|default)$/.test(status) ? shape : { ...shape, limits: { ...shape.limits, status } };
}

/** The schema of a parameter, body or response, in JSON if it comes in several forms. */
function schemaIn(holder: Cursor): Cursor | undefined {
  const forms = holder.at("content").children().sort((a, b) => a.key < b.key ? -1 : 1);
  const schema = (forms.find(({ key }) => key.includes("json")) ?? forms[0] ?? holder).at("schema");
  return schema.value === undefined ? undefined : schema;
}

function guardOf(holder: Cursor): string {
  const choices = holder.at("security").children().map((choice) =>
    choice.children().map(({ key, value }) =>
      Array.isArray(value) && value.length > 0 ? `${key}(${value.toSorted().join(", ")})` : key
    ).sort().join(" and ") || "nothing"
  );
  return [...new Set(choices)].sort().join(" or ");
}
