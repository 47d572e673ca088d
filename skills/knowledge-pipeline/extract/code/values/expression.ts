/** Expressions of every language in one plain JSON form, and small helpers to take them apart. */

/** A literal, decoded: quotes, escapes, digit separators and suffixes are gone. */
export type Scalar = string | number | boolean | null;

/** An identifier. After evaluation, one that the project does not declare. */
export interface Name {
  kind: "name";
  /** `*` is the module `from` itself. */
  name: string;
  /** The outside package it is imported from. */
  from?: string;
}

/** `of.name`, `of::name` or `of["name"]`. */
export interface Access {
  kind: "access";
  of: Expression;
  name: string;
}

/** A call, construction, annotation or macro. */
export interface Call {
  kind: "call";
  callee: Expression;
  args: Expression[];
  named?: [string, Expression][];
}

/**
 * An operator with its operands. Beside the languages' own: `text` joins the parts of a template,
 * `[]` is a subscript, `?:` a conditional, `...` a spread, `div` a division that truncates whole
 * numbers, `float` marks a literal such as `2.0`, and `either` holds the values of a name that
 * is assigned more than once.
 */
export interface Operation {
  kind: "operation";
  operator: string;
  args: Expression[];
}

/** An array, tuple or set. */
export interface List {
  kind: "list";
  items: Expression[];
}

/** An entry of a {@link Table}. Without a key, its value is spread into the table. */
export interface Entry {
  key?: Expression;
  value: Expression;
  line: number;
  /** The file it is written in, once evaluated. */
  path?: string;
}

/** An object, dictionary, map or struct literal. */
export interface Table {
  kind: "table";
  entries: Entry[];
}

/** A regular expression. */
export interface Pattern {
  kind: "pattern";
  source: string;
  flags: string;
}

/** A function that only returns an expression. */
export interface Lambda {
  kind: "lambda";
  parameters: string[];
  /** The default of each parameter, or `null`. */
  defaults?: Expression[];
  body: Expression;
}

/** Anything else, as normalised tokens. None are kept of code that states no rule. */
export interface Code {
  kind: "code";
  tokens: string[];
}

/** A length of time. Only evaluation makes one. */
export interface Duration {
  kind: "duration";
  amount: number;
  unit: "ns" | "us" | "ms" | "s" | "min" | "h" | "d";
}

/** A class, enum or namespace of the project. Only evaluation makes one. */
export interface Declared {
  kind: "declared";
  path: string;
  /** Qualified with dots. */
  name: string;
}

/** A module of the project, as the file `importer` spells it. Only evaluation makes one. */
export interface Module {
  kind: "module";
  importer: string;
  specifier: string;
}

/** An expression as written, or what remains of one after evaluation. */
export type Expression = Scalar | Compound;

/** Every expression but a literal. */
export type Compound =
  | Name
  | Access
  | Call
  | Operation
  | List
  | Table
  | Pattern
  | Lambda
  | Code
  | Duration
  | Declared
  | Module;

/** Stands for a function body, markup or other code that was not worth reading. */
export const UNREAD: Code = { kind: "code", tokens: [] };

/** Whether `value` is a literal. */
export function isScalar(value: Expression | undefined): value is Scalar {
  return value === null || (value !== undefined && typeof value !== "object");
}

/** Whether `value` is of the given kind. */
export function is<Kind extends Compound["kind"]>(
  value: Expression | undefined,
  kind: Kind,
): value is Extract<Compound, { kind: Kind }> {
  return typeof value === "object" && value?.kind === kind;
}

/** The operands of `value`, if it applies `operator`. */
export function operandsOf(
  value: Expression | undefined,
  operator: string,
): Expression[] | undefined {
  return is(value, "operation") && value.operator === operator ? value.args : undefined;
}

/** Builds an {@link Operation}. */
export function operation(operator: string, args: Expression[]): Operation {
  return { kind: "operation", operator, args };
}

/** Builds the reference `a.b.c` from its names. */
export function reference([first, ...rest]: readonly string[]): Expression {
  const start: Expression = { kind: "name", name: first };
  return rest.reduce<Expression>((of, name) => ({ kind: "access", of, name }), start);
}

/** The last name of a reference or of a call's callee: `c` for `a.b.c` and `a.b.c()`, else "". */
export function lastName(value: Expression | undefined): string {
  if (is(value, "call")) return lastName(value.callee);
  if (is(value, "declared")) return value.name.slice(value.name.lastIndexOf(".") + 1);
  return is(value, "name") || is(value, "access") ? value.name : "";
}

/** `a.b.c` for a plain reference, else "". */
export function dottedName(value: Expression | undefined): string {
  if (is(value, "name") || is(value, "declared")) return value.name;
  if (!is(value, "access")) return "";
  const owner = dottedName(value.of);
  return owner && `${owner}.${value.name}`;
}

/** A call's keyword argument. */
export function namedArgument(call: Call, name: string): Expression | undefined {
  return call.named?.find(([key]) => key === name)?.[1];
}

/** A table's value for a key. */
export function entryOf(table: Expression | undefined, key: Scalar): Expression | undefined {
  return is(table, "table") ? table.entries.findLast((it) => it.key === key)?.value : undefined;
}

/** The expressions directly inside `value`. */
export function partsOf(value: Expression): Expression[] {
  if (isScalar(value)) return [];
  switch (value.kind) {
    case "access":
      return [value.of];
    case "call":
      return [value.callee, ...value.args, ...(value.named ?? []).map(([, it]) => it)];
    case "operation":
      return value.args;
    case "list":
      return value.items;
    case "table":
      return value.entries.map((entry) => entry.value);
    case "lambda":
      return [value.body, ...value.defaults ?? []];
    default:
      return [];
  }
}
