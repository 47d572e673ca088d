/** JSON Schema, as OpenAPI uses it, turned into shapes. */

import { isMapping } from "../../../../../lib/mapping.ts";
import type { Contract, Field, Shape } from "../contract.ts";
import type { Scalar } from "../format.ts";
import type { Cursor } from "./documents.ts";

const LIMITS = `minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems
  maxItems minProperties maxProperties multipleOf pattern format uniqueItems default nullable`
  .split(/\s+/);
/** Saying one of these is the same as saying nothing. */
const NO_LIMITS = new Set(["minLength 0", "minItems 0", "minProperties 0"]);
const NAMED_IN = new Set(["schemas", "definitions", "$defs"]);

/** A shape with the names of its required fields, which `allOf` may list apart from them. */
type Part = Shape & { required?: string[] };

/** Reads the schemas of one description, and enters those with a name in its contract. */
export class SchemaReader {
  readonly #names = new Map<unknown, string>();
  readonly #unread: [name: string, schema: Cursor][] = [];
  readonly #taken = new Set<string>();
  readonly #merging = new Set<unknown>();

  /** The shape of `schema`. Call {@link finish} for the types that it names. */
  shapeOf(schema: Cursor): Shape {
    const { required = [], ...shape } = this.#partOf(schema);
    for (const name of required) {
      const field = shape.fields?.get(name);
      if (field) field.isRequired = true;
    }
    return shape;
  }

  /** Types are read one after another, so that a long chain of them cannot fill the stack. */
  finish({ types }: Contract): void {
    for (const [name, it] of this.#unread) types.set(name, it.placed({ shape: this.shapeOf(it) }));
  }

  #nameOf(target: Cursor): string {
    let name = this.#names.get(target.value);
    if (name !== undefined) return name;
    const isNamed = target.keys.length < 2 || NAMED_IN.has(String(target.keys.at(-2)));
    name = isNamed ? target.key : target.keys.slice(-3).join(".");
    if (this.#taken.has(name)) name = `${target.path}#${target.keys.join("/")}`;
    this.#taken.add(name);
    this.#names.set(target.value, name);
    this.#unread.push([name, target]);
    return name;
  }

  #partOf(schema: Cursor): Part {
    if (!isMapping(schema.value)) return {};
    const own = this.#ownPartOf(schema);
    const options = [...schema.at("oneOf").children(), ...schema.at("anyOf").children()];
    const choices = options.filter((it) => it.at("type").value !== "null");
    if (choices.length < options.length) own.limits = { ...own.limits, nullable: true };
    if (choices.length > 1) own.members = new Map(choices.flatMap((it) => this.#membersOf(it)));
    const bases = [...schema.at("allOf").children(), ...choices.length === 1 ? choices : []];
    const reference = schema.at("$ref").value;
    if (typeof reference === "string") {
      const target = schema.target()?.followed();
      const ref = target ? this.#nameOf(target) : reference.split("/").at(-1);
      if (!target || !own.fields) return { ref, limits: own.limits };
      bases.push(target);
    }
    // A lone base is how a reference is given a description or made nullable.
    const isWrapper = bases.length === 1 && !own.fields && !own.required;
    if (isWrapper) return merged([this.#partOf(bases[0]), { limits: own.limits }]);
    return merged([...bases.map((base) => this.#inlined(base.followed())), own]);
  }

  #inlined(base: Cursor): Part {
    if (this.#merging.has(base.value)) return {};
    this.#merging.add(base.value);
    const part = this.#partOf(base);
    const inner = part.ref === undefined ? undefined : this.#unread.find(([it]) => it === part.ref);
    const whole = inner ? merged([this.#inlined(inner[1]), { limits: part.limits }]) : part;
    this.#merging.delete(base.value);
    return whole;
  }

  #membersOf(choice: Cursor): [string, { shape?: Shape }][] {
    const shape = this.shapeOf(choice);
    if (shape.members) return [...shape.members];
    const tag = [...shape.fields?.values() ?? []].find((it) => it.shape.members?.size === 1);
    const name = shape.ref ?? tag?.shape.members?.keys().next().value ??
      (shape.fields ? `{ ${[...shape.fields.keys()].sort()[0]} }` : shape.type ?? "anything");
    return [[name, { shape }]];
  }

  #ownPartOf(schema: Cursor): Part {
    const value = schema.value as Record<string, unknown>;
    const part: Part = { limits: limitsOf(value) };
    const types = [value.type ?? []].flat().map(String);
    if (types.includes("null")) part.limits!.nullable = true;
    const type = types.filter((it) => it !== "null").sort().join(" or ");
    if (type) part.type = type === "array" ? "list" : type;
    const values = "const" in value ? [value.const] : value.enum;
    if (Array.isArray(values)) {
      part.members = new Map(values.filter((it) => it !== null).map((it) => [`${plain(it)}`, {}]));
    }
    if (Array.isArray(value.required)) part.required = value.required.map(String);
    if (isMapping(value.items)) part.items = this.shapeOf(schema.at("items"));
    else if (isMapping(value.properties)) {
      part.type ??= "object";
      part.fields = new Map(
        schema.at("properties").children().map((it) => [it.key, this.#field(it)]),
      );
    } else if (isMapping(value.additionalProperties)) {
      part.items = this.shapeOf(schema.at("additionalProperties"));
    }
    return part;
  }

  #field(schema: Cursor): Field {
    const only = schema.at("readOnly").value === true
      ? "response" as const
      : schema.at("writeOnly").value === true
      ? "request" as const
      : undefined;
    return schema.placed({ shape: this.shapeOf(schema), only });
  }
}

function limitsOf(schema: Record<string, unknown>): Record<string, Scalar> {
  const limits: Record<string, Scalar> = {};
  for (const name of LIMITS) {
    const value = schema[name];
    if (value === undefined || value === null || (value === false && name !== "default")) continue;
    if (!NO_LIMITS.has(`${name} ${value}`)) limits[name] = plain(value);
  }
  // Before version 3.1, a switch beside a bound made it exclusive.
  for (
    const [exclusive, bound] of [["exclusiveMinimum", "minimum"], ["exclusiveMaximum", "maximum"]]
  ) {
    if (limits[exclusive] !== true || !(bound in limits)) continue;
    limits[exclusive] = limits[bound];
    delete limits[bound];
  }
  if (schema["x-nullable"] === true) limits.nullable = true;
  if (schema.additionalProperties === false) limits["no other fields"] = true;
  return limits;
}

function plain(value: unknown): Scalar {
  return typeof value === "object" ? JSON.stringify(value) : value as Scalar;
}

function merged(parts: Part[]): Part {
  return parts.reduce((whole, part) => {
    const both: Part = { ...whole, ...part, limits: { ...whole.limits, ...part.limits } };
    if (whole.required && part.required) both.required = [...whole.required, ...part.required];
    if (!whole.fields || !part.fields) return both;
    both.fields = new Map(whole.fields);
    for (const [name, field] of part.fields) {
      const base = whole.fields.get(name);
      if (base && !field.shape.ref) field.shape = merged([base.shape, field.shape]);
      both.fields.set(name, field);
    }
    return both;
  });
}
