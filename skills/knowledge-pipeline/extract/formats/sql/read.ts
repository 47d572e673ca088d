/**
 * The schema that a file of SQL declares, or that a history of migrations ends in.
 *
 * The reader is our own: `sql-parser-cst` is under the GPL, and a parser of whole dialects would
 * refuse a migration for one statement that it does not know.
 */

import { posix } from "node:path";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import { type FileLine, parseFile, type Reader } from "../format.ts";
import { emptySchema, type Schema, type Table } from "../schema.ts";
import { alter, dropConstraint, renameTable } from "./alter.ts";
import { decidingClauses } from "./clauses.ts";
import { addUnique, conditionOf, define, keysOf, stringsIn } from "./definitions.ts";
import { historyOf, inOrder } from "./files.ts";
import { Scanner, splitAtCommas, type Statement, statementsOf, type Token } from "./tokens.ts";

const ROUTINES = ["view", "function", "procedure", "trigger", "policy"];
const OBJECTS = wordSet(`table index type temp temporary ${ROUTINES.join(" ")}`);
const QUERIES = wordSet("select with update delete insert");
const DEFINING = wordSet("create alter drop");

export function sqlReader(): Reader<Schema> {
  // Two versions of a history share nearly all of their files.
  const known = new Map<string, Statement[]>();
  return (paths, tree) =>
    replay(
      inOrder(paths).map((path) => {
        const key = `${path}\0${tree.contentId(path)}`;
        if (!known.has(key)) {
          known.set(
            key,
            parseFile({ tree, path }, (it) => statementsOf(it, path)),
          );
        }
        return { path, statements: known.get(key)! };
      }),
    );
}

function replay(files: readonly { path: string; statements: Statement[] }[]): Schema {
  const schema = emptySchema();
  for (const { path, statements } of files) {
    // What a migration does to rows is done once, and is no rule.
    const holdsQueries = historyOf(path) === undefined;
    for (const statement of statements) {
      if (!QUERIES.has(statement.tokens[0].text)) apply(schema, statement.tokens, path);
      else if (holdsQueries) addQuery(schema, statement, path);
    }
  }
  return schema;
}

function apply(schema: Schema, tokens: readonly Token[], path: string): void {
  const scanner = new Scanner(tokens);
  const place = { path, line: tokens[0].line };
  if (scanner.accept("do")) return applyBlock(schema, tokens, path);
  if (scanner.accept("rename table")) {
    for (const pair of splitAtCommas(scanner.until()).map((it) => new Scanner(it))) {
      const table = tableOf(schema, pair.name(), place);
      if (pair.accept("to")) renameTable(pair.name(), { schema, table, place });
    }
  }
  // A statement may stand behind a condition: `IF NOT EXISTS (...) THEN ALTER TABLE ...`.
  if (scanner.accept("if", "begin", "else")) scanner.until(DEFINING);
  const verb = scanner.accept(...DEFINING);
  const modifiers = scanner.until(OBJECTS).map(({ text }) => text);
  const object = scanner.take()?.text;
  if (!verb || !object || modifiers.length > 8) return;
  scanner.accept("concurrently");
  const isOptional = scanner.accept("if not exists", "if exists") !== undefined;
  scanner.accept("only");
  if (verb === "drop") return drop(schema, scanner, { object, place });
  const name = object === "index" && scanner.next?.text === "on" ? "" : scanner.name();
  if (ROUTINES.includes(object)) {
    return defineRoutine(schema, scanner, { verb, object, name, place });
  }
  switch (`${verb} ${object}`) {
    case "create table":
      if (isOptional && schema.tables.get(name.toLowerCase())?.isPartial === false) return;
      return createTable(schema, scanner.group(), { name, place });
    case "alter table": {
      const table = Object.assign(tableOf(schema, name, place), { alteredAt: place });
      for (const action of splitAtCommas(scanner.until())) {
        alter(action, { schema, table, place: { path, line: action[0].line } });
      }
      return;
    }
    case "create index":
      if (modifiers.includes("unique")) createUnique(schema, scanner, { name, place });
      return;
    case "alter index":
      if (!scanner.accept("rename to")) return;
      return void findConstraint(schema, name)?.constraint.names.unshift(
        scanner.name().toLowerCase(),
      );
    case "create type":
    case "alter type":
      return defineEnum(schema, scanner, { name, place });
  }
}

/** PostgreSQL's `DO $$ ... $$`, in which migrations wrap what may have been done already. */
function applyBlock(schema: Schema, tokens: readonly Token[], path: string): void {
  const body = tokens.find(({ kind }) => kind === "string");
  const sql = body ? "\n".repeat(body.line - 1) + body.text : "";
  for (const statement of statementsOf(sql, path)) apply(schema, statement.tokens, path);
}

function tableOf(schema: Schema, name: string, place: FileLine): Table {
  const table = schema.tables.get(name.toLowerCase()) ??
    { ...place, name, columns: new Map(), constraints: [], isPartial: true };
  schema.tables.set(name.toLowerCase(), table);
  return table;
}

interface Named {
  name: string;
  place: FileLine;
}

function createTable(schema: Schema, body: Token[] | undefined, { name, place }: Named): void {
  schema.tables.delete(name.toLowerCase());
  const table = Object.assign(tableOf(schema, name, place), { isPartial: body === undefined });
  for (const tokens of splitAtCommas(body ?? [])) define(table, tokens, place.path);
}

function createUnique(schema: Schema, scanner: Scanner, { name, place }: Named): void {
  if (!scanner.accept("on only", "on")) return;
  const table = tableOf(schema, scanner.name(), place);
  if (scanner.accept("using")) scanner.take();
  const columns = keysOf(scanner.group() ?? []);
  if (columns.length === 0) return;
  scanner.until(new Set(["where"]));
  const condition = scanner.accept("where") && conditionOf(scanner.until());
  addUnique(table, { ...place, columns, condition }, { name });
}

function findConstraint(schema: Schema, name: string) {
  for (const table of schema.tables.values()) {
    const constraint = table.constraints.find(({ names }) => names.includes(name.toLowerCase()));
    if (constraint) return { table, constraint };
  }
}

function drop(schema: Schema, scanner: Scanner, what: { object: string; place: FileLine }): void {
  const { object, place } = what;
  for (const own of splitAtCommas(scanner.until()).map((it) => new Scanner(it))) {
    const name = own.name().toLowerCase();
    if (object === "type") schema.enums.delete(name);
    else if (object === "table") {
      schema.dropped.set(name, { ...place, wasKnown: schema.tables.delete(name) });
    } else if (object === "index") {
      const on = own.accept("on") && schema.tables.get(own.name().toLowerCase());
      const among = on ? { ...schema, tables: new Map([["", on]]) } : schema;
      const found = findConstraint(among, name);
      if (found) dropConstraint(found.constraint, { schema, table: found.table, place });
    } else {
      const key = routineName(object, name, own);
      if (schema.routines.delete(key)) schema.dropped.set(key, { ...place, wasKnown: true });
    }
  }
}

function defineEnum(schema: Schema, scanner: Scanner, { name, place }: Named): void {
  const key = name.toLowerCase();
  const known = schema.enums.get(key) ?? { name, members: [], isPartial: true };
  const action = scanner.accept("as enum", "add value", "rename value", "rename to");
  if (action === "rename to") {
    const renamed = scanner.name();
    schema.enums.delete(key);
    schema.enums.set(renamed.toLowerCase(), { ...known, ...place, name: renamed });
  } else if (action === "as enum") {
    schema.enums.set(key, { ...place, name, members: stringsIn(scanner.group() ?? []) });
  } else if (action) {
    const [first, second] = stringsIn(scanner.until());
    const others = known.members.filter((it) => it !== first);
    const members = [...others, action === "add value" ? first : second].filter(Boolean);
    schema.enums.set(key, { ...known, ...place, members });
  }
}

function routineName(object: string, name: string, scanner: Scanner): string {
  const table = object === "policy" && scanner.accept("on") ? ` on ${scanner.name()}` : "";
  return `${object} ${name}${table}`.toLowerCase();
}

function defineRoutine(
  schema: Schema,
  scanner: Scanner,
  { verb, object, name, place }: Named & { verb: string; object: string },
): void {
  const key = routineName(object, name, scanner);
  const isGuard = object === "policy";
  if (verb === "alter" && (!isGuard || scanner.accept("rename"))) return;
  const clauses = isGuard ? [conditionOf(scanner.until())] : decidingClauses(scanner.until());
  schema.routines.set(key, { ...place, name: key, clauses, isGuard });
}

/** The queries of a file that have no names count as one, since nothing says which became which. */
function addQuery(schema: Schema, statement: Statement, path: string): void {
  const { tokens, name = posix.basename(path) } = statement;
  // Rows that are only inserted are data.
  if (!statement.name && tokens[0].text === "insert") return;
  const query = schema.routines.get(name) ?? { path, line: tokens[0].line, name, clauses: [] };
  query.clauses.push(...decidingClauses(tokens));
  schema.routines.set(name, query);
}
