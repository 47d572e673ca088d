/** `ALTER TABLE`. */

import type { FileLine } from "../format.ts";
import type { Column, Constraint, Schema, Table } from "../schema.ts";
import { defaultOf, define, typeOf } from "./definitions.ts";
import { Scanner, type Token } from "./tokens.ts";

interface Altering {
  schema: Schema;
  table: Table;
  place: FileLine;
}

/** Applies one of the statement's actions. */
export function alter(tokens: readonly Token[], altering: Altering): void {
  const { schema, table, place } = altering;
  const scanner = new Scanner(tokens);
  scanner.accept("with check", "with nocheck");
  const verb = scanner.accept("add", "drop", "alter", "modify", "change", "rename");
  const isConstraint = (verb === "drop" || verb === "rename") &&
    scanner.accept("constraint", "foreign key", "index", "key", "check", "primary key");
  const isTable = verb === "rename" && scanner.accept("to", "as");
  scanner.accept("column");
  const isOptional = scanner.accept("if exists", "if not exists");
  if (!verb) {
    const state = scanner.accept("enable row level security", "disable row level security");
    const name = `row level security on ${table.name}`;
    if (state) schema.routines.set(name, { ...place, name, clauses: [state], isGuard: true });
  } else if (isTable) renameTable(scanner.name(), altering);
  else if (isConstraint) {
    const name = scanner.next ? scanner.name().toLowerCase() : "primary";
    const found = table.constraints.find(({ names }) => names.includes(name));
    if (verb === "rename") {
      found?.names.unshift((scanner.accept("to"), scanner.name().toLowerCase()));
    } else dropConstraint(found ?? name, altering);
  } else if (verb === "add") {
    const rest = scanner.group() ?? scanner.until();
    const isThere = isOptional && table.columns.has(rest[0]?.text.toLowerCase());
    if (rest.length > 0 && !isThere) define(table, rest, place.path);
  } else if (verb === "drop") dropColumn(scanner.name().toLowerCase(), altering);
  else if (verb === "alter") alterColumn(scanner, altering);
  else if (verb === "rename") {
    const from = scanner.name();
    if (scanner.accept("to")) renameColumn(table, { from, to: scanner.name() }, place);
    else renameTable(from, altering);
  } else {
    const from = verb === "change" ? scanner.name() : undefined;
    redefineColumn(scanner.group() ?? scanner.until(), { ...altering, from });
  }
}

/** Its rules are unknown if no migration here made it. */
function columnOf(table: Table, name: string, place: FileLine): Column {
  const key = name.toLowerCase();
  const column = Object.assign(table.columns.get(key) ?? { name }, place);
  table.columns.set(key, column);
  return column;
}

function alterColumn(scanner: Scanner, { table, place }: Altering): void {
  if (scanner.accept("constraint", "index", "check")) return;
  const column = columnOf(table, scanner.name(), place);
  if (scanner.accept("set not null")) column.isRequired = true;
  else if (scanner.accept("drop not null", "set null")) column.isRequired = false;
  else if (scanner.accept("set default")) column.default = defaultOf(scanner, column);
  else if (scanner.accept("drop default")) column.default = null;
  else if (scanner.accept("set data type", "type")) Object.assign(column, typeOf(scanner));
  else if (!scanner.accept("set", "add", "drop", "reset", "restart")) {
    // SQL Server names the type and whether it may be null.
    Object.assign(column, typeOf(scanner), { isRequired: Boolean(scanner.accept("not null")) });
  }
}

/** MySQL's `MODIFY` and `CHANGE` give the whole column again. */
function redefineColumn(
  tokens: readonly Token[],
  { table, place, from }: Altering & { from?: string },
): void {
  const name = new Scanner(tokens).name();
  if (from !== undefined) renameColumn(table, { from, to: name }, place);
  const { formerly, type } = columnOf(table, name, place);
  if (tokens.length > 0) define(table, tokens, place.path);
  Object.assign(columnOf(table, name, place), { formerly, isRestated: type === undefined });
}

function renameColumn(table: Table, names: { from: string; to: string }, place: FileLine): void {
  const [from, to] = [names.from.toLowerCase(), names.to.toLowerCase()];
  const column = columnOf(table, names.from, place);
  table.columns.delete(from);
  table.columns.set(to, { ...column, name: names.to, formerly: [from, ...column.formerly ?? []] });
  for (const constraint of table.constraints) {
    constraint.columns = constraint.columns.map((key) => key === from ? to : key);
    constraint.condition &&= constraint.condition
      .replace(/'[^']*'|[\p{L}\w]+/gu, (word) => word === from ? to : word);
  }
}

export function renameTable(name: string, { schema, table, place }: Altering): void {
  const from = table.name.toLowerCase();
  schema.tables.delete(from);
  Object.assign(table, { name, formerly: [from, ...table.formerly ?? []], alteredAt: place });
  schema.tables.set(name.toLowerCase(), table);
  for (const { constraints } of schema.tables.values()) {
    for (const it of constraints) if (it.target?.toLowerCase() === from) it.target = name;
  }
}

function dropColumn(key: string, { schema, table, place }: Altering): void {
  const wasKnown = table.columns.delete(key);
  schema.dropped.set(`${table.name.toLowerCase()}.${key}`, { ...place, wasKnown });
  table.constraints = table.constraints.filter(({ columns }) => !columns.includes(key));
}

/** MySQL makes up names for references that have none, so an unknown name is no news there. */
export function dropConstraint(it: Constraint | string, { schema, table, place }: Altering): void {
  table.alteredAt = place;
  if (typeof it !== "string") table.constraints = table.constraints.filter((own) => own !== it);
  else if (table.isPartial && !/idx|index/.test(it)) {
    schema.dropped.set(`${table.name.toLowerCase()}.${it}`, { ...place, wasKnown: false });
  }
}
