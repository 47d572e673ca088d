/** The definitions of columns and constraints, in `CREATE TABLE` and `ALTER TABLE` alike. */

import { concealScalar } from "../../../../../lib/model/conceal.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import type { FileLine } from "../format.ts";
import type { Column, Constraint, Table } from "../schema.ts";
import { Scanner, spell, splitAtCommas, type Token } from "./tokens.ts";

const AFTER_TYPE = wordSet(`
  not null default unique primary references check constraint collate generated auto_increment
  autoincrement identity comment on as using after first charset`);
const ACTIONS = ["cascade", "set null", "set default", "restrict", "no action"];
const TYPE_ALIASES: Readonly<Record<string, string>> = {
  "character varying": "varchar",
  character: "char",
  int: "integer",
  int4: "integer",
  int8: "bigint",
  bool: "boolean",
  decimal: "numeric",
  "timestamp with time zone": "timestamptz",
  "timestamp without time zone": "timestamp",
};

/** Adds the column or constraint that `tokens` define. A plain index is neither. */
export function define(table: Table, tokens: readonly Token[], path: string): void {
  const scanner = new Scanner(tokens);
  const place = { path, line: tokens[0].line };
  const name = scanner.accept("constraint") ? scanner.name() : undefined;
  if (scanner.accept("primary key", "unique key", "unique index", "unique")) {
    const named = scanner.next?.inner ? undefined : scanner.name();
    while (scanner.next && !scanner.next.inner) scanner.take();
    const isKey = tokens.some(({ text }) => text === "primary");
    const columns = keysOf(scanner.group() ?? []);
    // `UNIQUE USING INDEX` only promotes an index that is already there.
    if (columns.length > 0) addUnique(table, { ...place, columns }, { name: name ?? named, isKey });
  } else if (scanner.accept("foreign key")) {
    if (!scanner.next?.inner) scanner.name();
    const columns = keysOf(scanner.group() ?? []);
    if (scanner.accept("references")) addReference(table, scanner, { ...place, columns, name });
  } else if (tokens[0].text === "check" ? tokens[1]?.inner : name !== undefined) {
    const condition = scanner.accept("check") ? scanner.group() : scanner.until();
    addCheck(table, condition ?? [], { ...place, name });
  } else if (!isIndex(tokens)) defineColumn(table, scanner, place);
}

/** `KEY by_name (name)` is an index, and `key varchar(20)` a column. */
function isIndex([first, ...rest]: readonly Token[]): boolean {
  if (first.kind !== "word") return false;
  if (/^(fulltext|spatial|like|exclude)$/.test(first.text)) return true;
  const listed = rest.slice(0, 2).find(({ inner }) => inner)?.inner?.[0];
  return /^(key|index)$/.test(first.text) && (listed?.kind === "word" || listed?.kind === "name");
}

function defineColumn(table: Table, scanner: Scanner, place: FileLine): void {
  const name = scanner.name();
  const key = name.toLowerCase();
  const column: Column = { ...place, name, ...typeOf(scanner), isRequired: false, default: null };
  if (/serial/.test(column.type!)) column.default = { computed: "a sequence" };
  table.columns.set(key, column);
  const own = { ...place, columns: [key] };
  while (scanner.next) {
    const name = scanner.accept("constraint") ? scanner.name() : undefined;
    if (scanner.accept("not null")) column.isRequired = true;
    else if (scanner.accept("default")) column.default = defaultOf(scanner, column);
    else if (scanner.accept("unique")) addUnique(table, own, { name });
    else if (scanner.accept("primary key")) addUnique(table, own, { name, isKey: true });
    else if (scanner.accept("references")) addReference(table, scanner, { ...own, name });
    else if (scanner.accept("check")) addCheck(table, scanner.group() ?? [], { ...place, name });
    else if (scanner.accept("as") && scanner.next?.inner) {
      column.default = { computed: spell([scanner.take()!]) };
    } else if (scanner.accept("auto_increment", "autoincrement", "identity", "by default")) {
      column.default = { computed: "a sequence" };
    } else scanner.take();
  }
}

/** Takes a type. */
export function typeOf(scanner: Scanner): Pick<Column, "type" | "size" | "members"> {
  const tokens = scanner.until(AFTER_TYPE);
  const words = spell(tokens.filter(({ inner }) => !inner))
    .replace(/ character set .*|^\w+\./g, "");
  const type = Object.hasOwn(TYPE_ALIASES, words) ? TYPE_ALIASES[words] : words;
  const inner = tokens.find(({ inner }) => inner)?.inner ?? [];
  if (type === "enum") return { type, size: "", members: stringsIn(inner) };
  // MySQL's `int(11)` says how wide a number is printed, and a time's size how fine it is.
  const size = /int|time/.test(type) ? "" : spell(inner).replaceAll(" ", "");
  return { type, size, members: undefined };
}

/** Takes the default of a column. */
export function defaultOf(scanner: Scanner, { name }: Column): Column["default"] {
  const tokens = unwrapped(withoutCasts([scanner.take() ?? [], scanner.until(AFTER_TYPE)].flat()));
  const text = tokens.length === 1 && !tokens[0].inner ? tokens[0].text : spell(tokens);
  const number = text.replace(/^- /, "-");
  if (/^-?\d+(\.\d+)?$/.test(number)) return { value: Number(number) };
  if (tokens.length === 1 && /string|name/.test(tokens[0].kind)) {
    return { value: concealScalar(name, text) };
  }
  if (text === "true" || text === "false") return { value: text === "true" };
  return text === "null" ? null : { computed: text };
}

export function stringsIn(tokens: readonly Token[]): string[] {
  return tokens.filter(({ kind }) => kind === "string").map(({ text }) => text);
}

/** The columns or expressions of a key, without their order and the like. */
export function keysOf(list: readonly Token[]): string[] {
  return splitAtCommas(list).map(([first, second]) =>
    second?.inner && second.inner[0]?.kind !== "number"
      ? spell(withoutCasts([first, second]))
      : spell([first])
  );
}

/** Adds a unique key, under its name or those that the databases would give it. */
export function addUnique(
  table: Table,
  unique: FileLine & Pick<Constraint, "columns" | "condition">,
  { name, isKey }: { name?: string; isKey?: boolean },
): void {
  const given = isKey
    ? [`${table.name}_pkey`, "primary"]
    : [`${table.name}_${unique.columns.join("_")}_key`, unique.columns[0]];
  add(table, { ...unique, kind: "unique", names: name ? [name, given[1]] : given });
  for (const key of isKey ? unique.columns : []) {
    const column = table.columns.get(key);
    if (column) column.isRequired = true;
  }
}

function addReference(
  table: Table,
  scanner: Scanner,
  { name, ...own }: FileLine & { columns: string[]; name?: string },
): void {
  const names = [name ?? `${table.name}_${own.columns.join("_")}_fkey`];
  const reference: Constraint = { ...own, kind: "reference", names, target: scanner.name() };
  scanner.group();
  for (
    let event;
    (event = scanner.accept("on delete", "on update", "match simple", "match full"));
  ) {
    const action = scanner.accept(...ACTIONS)?.toUpperCase().replace("NO ACTION", "RESTRICT");
    if (event === "on delete") reference.onDelete = action;
    else if (action !== "RESTRICT") reference.onUpdate = action;
  }
  add(table, { ...reference, onDelete: reference.onDelete ?? "RESTRICT" });
}

function addCheck(
  table: Table,
  tokens: readonly Token[],
  { name, ...place }: FileLine & { name?: string },
): void {
  const condition = conditionOf(tokens);
  const words = new Set(condition.replace(/'[^']*'/g, "").match(/[\p{L}\w]+/gu));
  const columns = [...words].filter((word) => table.columns.has(word));
  const names = name ? [name] : [`${table.name}_${columns[0]}_check`, `${table.name}_check`];
  add(table, { ...place, kind: "check", names, columns, condition });
}

function add(table: Table, constraint: Constraint): void {
  const names = constraint.names.map((name) => name.toLowerCase());
  const isSame = ({ kind, columns, condition }: Constraint): boolean =>
    kind === constraint.kind && `${columns}` === `${constraint.columns}` &&
    condition === constraint.condition;
  table.constraints = [...table.constraints.filter((it) => !isSame(it)), { ...constraint, names }];
}

/** A condition without the brackets and casts that a dump adds. */
export function conditionOf(tokens: readonly Token[]): string {
  return spell(unwrapped(withoutCasts(tokens)));
}

function unwrapped(tokens: readonly Token[]): readonly Token[] {
  return tokens.length === 1 && tokens[0].inner ? unwrapped(tokens[0].inner) : tokens;
}

function withoutCasts(tokens: readonly Token[]): Token[] {
  const scanner = new Scanner(tokens);
  const kept: Token[] = [];
  while (scanner.next) {
    if (scanner.accept("::")) {
      scanner.name();
      scanner.accept("varying", "precision", "with time zone", "without time zone");
      scanner.accept("[ ]");
      continue;
    }
    const token = scanner.take()!;
    const inner = token.inner && withoutCasts(token.inner);
    const isNeedless = inner?.length === 1 && kept.at(-1)?.kind !== "word";
    kept.push(isNeedless ? inner[0] : { ...token, inner });
  }
  return kept;
}
