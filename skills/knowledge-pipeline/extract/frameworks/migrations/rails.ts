/** Rails' `db/schema.rb` and its migrations. */

import type { Call, Node } from "../../../../../lib/model/form.ts";
import {
  called,
  entryOf,
  is,
  lastName,
  namedArgument,
  walk,
} from "../../../../../lib/model/nodes.ts";
import { plural, singular } from "../_inflection.ts";
import {
  columnList,
  type Emit,
  isMachinery,
  literalOf,
  namesIn,
  quoted,
  sized,
} from "./translate.ts";

const TYPES = new Map([["string", "varchar"], ["datetime", "timestamp"]]);
const ON_DELETE = new Map<Node | undefined, string>([
  ["cascade", " ON DELETE CASCADE"],
  ["nullify", " ON DELETE SET NULL"],
]);
/** What a call on a table's block is called outside it. Any other adds a column of its type. */
const IN_TABLE = new Map(Object.entries({
  column: "add_column",
  index: "add_index",
  references: "add_reference",
  belongs_to: "add_reference",
  foreign_key: "add_foreign_key",
  check_constraint: "add_check_constraint",
  unique_constraint: "add_unique_constraint",
  remove: "remove_columns",
  remove_references: "remove_reference",
  rename: "rename_column",
  change: "change_column",
  change_null: "change_column_null",
  change_default: "change_column_default",
}));
const NO_COLUMN = /^(?:timestamps|remove_\w+|rename_\w+|exclusion_constraint|\w+\?)$/;

/** One call, with the arguments after the table's name. */
interface Step {
  table: string;
  args: Node[];
  option(name: string): Node | undefined;
}

/** The actions of an `ALTER TABLE`, by the call that makes them. */
const ALTERATIONS = new Map<string, (step: Step) => string[]>(Object.entries({
  add_column: (step: Step) => [`ADD ${column(step)}`],
  remove_column: ({ args }: Step) => [`DROP ${quoted(args[0])}`],
  remove_columns: ({ args }: Step) => args.flatMap(namesIn).map((it) => `DROP ${quoted(it)}`),
  remove_reference: ({ args }: Step) => [`DROP ${quoted(`${args[0]}_id`)}`],
  rename_column: ({ args }: Step) => [`RENAME ${quoted(args[0])} TO ${quoted(args[1])}`],
  rename_table: ({ args }: Step) => [`RENAME TO ${quoted(args[0])}`],
  change_column: (step: Step) => [
    `ALTER ${quoted(step.args[0])} TYPE ${typeOf(step)}`,
    ...nullability(step.args[0], step.option("null")),
    ...fallback(step.args[0], step.option("default")),
  ],
  change_column_null: ({ args }: Step) => nullability(args[0], args[1]),
  change_column_default: ({ args, option }: Step) =>
    fallback(args[0], args.length > 1 ? args[1] : option("to")),
  add_reference: reference,
  add_belongs_to: reference,
  add_foreign_key: ({ args: [target], option }: Step) => [
    foreignKey(option("column") ?? `${singular(`${target}`)}_id`, target, option("on_delete")),
  ],
  add_check_constraint: ({ args }: Step) => namesIn(args[0]).map((it) => `ADD CHECK (${it})`),
  add_unique_constraint: ({ args }: Step) => [`ADD UNIQUE ${columnList(namesIn(args[0]))}`],
}));

/** Says in SQL what a schema declares, or what a migration does on its way up. */
export function translateRails(body: readonly Node[], emit: Emit): void {
  walk(body, (node) => {
    if (node.kind === "declaration") return node.name !== "down";
    if (node.kind !== "call") return true;
    const [name, [table], block] = [lastName(node), node.args, node.args.at(-1)];
    if (typeof table !== "string") return name !== "down" && name !== "revert";
    if (isMachinery(table)) return false;
    emit(node.line, ...statementsOf(name, stepOf(node, table, node.args.slice(1))));
    if (!/^(?:create|change)_table$/.test(name) || !is(block, "function")) return true;
    walk(block.body, (inner) => {
      const isOnTable = inner.kind === "call" && is(inner.callee, "access") &&
        lastName(inner.callee.of) === block.parameters[0]?.name;
      if (isOnTable) emit(inner.line, ...inTable(inner, table));
      return !isOnTable;
    });
    return false;
  });
}

function stepOf(call: Call, table: string, args: Node[]): Step {
  return { table, args, option: (name) => namedArgument(call, name) };
}

function inTable(call: Call, table: string): string[] {
  const name = lastName(call);
  const outside = IN_TABLE.get(name);
  if (outside) return statementsOf(outside, stepOf(call, table, call.args));
  return call.args.flatMap(NO_COLUMN.test(name) ? () => [] : namesIn)
    .flatMap((it) => statementsOf("add_column", stepOf(call, table, [it, name])));
}

function statementsOf(name: string, step: Step): string[] {
  const { args: [first], option } = step;
  const table = quoted(step.table);
  switch (name) {
    case "create_table":
      return [`CREATE TABLE ${table} ()`];
    case "drop_table":
      return [`DROP TABLE ${table}`];
    case "create_enum":
      return [`CREATE TYPE ${table} AS ENUM (${namesIn(first).map(literalOf)})`];
    case "execute":
      return [step.table];
    case "add_index":
      return uniqueIndex(step.table, namesIn(first), option);
  }
  if (typeof first !== "string" && !is(first, "list")) return [];
  return ALTERATIONS.get(name)?.(step).map((action) => `ALTER TABLE ${table} ${action}`) ?? [];
}

function uniqueIndex(table: string, names: string[], option: Step["option"]): string[] {
  if (option("unique") !== true || names.length === 0) return [];
  // One string may be a whole expression, such as `lower(email)`.
  const keys = /\W/.test(names[0]) ? `(${names[0]})` : columnList(names);
  const where = namesIn(option("where")).map((it) => ` WHERE ${it}`).join("");
  return [`CREATE UNIQUE INDEX ON ${quoted(table)} ${keys}${where}`];
}

function typeOf({ args: [, type], option }: Step): string {
  const written = namesIn(option("enum_type") ?? type)[0]?.replace(/\W/g, "_") ?? "unknown";
  const name = TYPES.get(written) ?? written;
  return sized(name, [option("limit") ?? option("precision"), option("scale")]);
}

function column(step: Step): string {
  const { args: [name], option } = step;
  const given = option("default");
  // Rails fills these in.
  const usual = name === "created_at" || name === "updated_at" ? "now()" : undefined;
  const value = given === undefined ? usual : defaultOf(given);
  const required = option("null") === false ? " NOT NULL" : "";
  return `${quoted(name)} ${typeOf(step)}${required}${value ? ` DEFAULT ${value}` : ""}`;
}

/** A lambda gives SQL. */
function defaultOf(value: Node): string {
  const sql = is(value, "function") ? called(value) : undefined;
  return typeof sql === "string" ? sql : literalOf(value);
}

function nullability(name: Node, mayBeNull: Node | undefined): string[] {
  if (typeof mayBeNull !== "boolean") return [];
  return [`ALTER ${quoted(name)} ${mayBeNull ? "DROP" : "SET"} NOT NULL`];
}

function fallback(name: Node, value: Node | undefined): string[] {
  return value === undefined ? [] : [`ALTER ${quoted(name)} SET DEFAULT ${defaultOf(value)}`];
}

function foreignKey(own: Node, target: Node, onDelete: Node | undefined): string {
  const action = ON_DELETE.get(onDelete) ?? "";
  return `ADD FOREIGN KEY ${columnList(namesIn(own))} REFERENCES ${quoted(target)}${action}`;
}

function reference(step: Step): string[] {
  const [name, key] = [`${step.args[0]}_id`, step.option("foreign_key")];
  const added = `ADD ${column({ ...step, args: [name, step.option("type") ?? "bigint"] })}`;
  const target = entryOf(key, "to_table") ?? plural(`${step.args[0]}`);
  return key ? [added, foreignKey(name, target, entryOf(key, "on_delete"))] : [added];
}
