/** D2 text as statements. */

import { assertWithin } from "../diagram.ts";
import { Scanner } from "./scanner.ts";

/** One part of a dotted key. A quoted one is never a keyword or a pattern. */
export interface Segment {
  text: string;
  isQuoted: boolean;
}

/** One step of a chain such as `a -> b <- c`. */
export interface Connection {
  from: Segment[];
  to: Segment[];
  arrow: "->" | "<-" | "<->" | "--";
}

/** What follows a key. */
export interface Value {
  text?: string;
  /** Whether `text` is bare, so that `null` is a keyword and `@file` an import. */
  isBare?: boolean;
  list?: string[];
  map?: Statement[];
}

/** `key: value`, `a -> b: value` or `key.(a -> b)[index].field: value`. */
export interface Statement {
  line: number;
  key: Segment[];
  connections: Connection[];
  /** Set where existing connections are meant. */
  index?: number | "*";
  field: Segment[];
  value: Value;
  /** What follows `...`. */
  spread?: string;
  /** The `&` or `!&` of a pattern's condition, such as `&shape: person`. */
  filter?: string;
}

const ARROW = /<(?:-|\\\n[^\S\n]*)+>?|-(?:-|\\\n[^\S\n]*)*>|-(?:-|\\\n[^\S\n]*)+/y;

/** @throws {DiagramError} If the text is not valid D2. */
export function parseD2(text: string): Statement[] {
  const scanner = new Scanner(text);
  const statements = statementsAt(scanner, 0);
  return scanner.next ? scanner.fail("this } closes nothing") : statements;
}

function statementsAt(scanner: Scanner, depth: number): Statement[] {
  const statements: Statement[] = [];
  for (scanner.skipToStatement(); !"}".includes(scanner.next); scanner.skipToStatement()) {
    statements.push(statementAt(scanner, depth));
    scanner.skipSpaces();
    if (!"\n;#}".includes(scanner.next)) scanner.fail(`unexpected ${scanner.next}`);
  }
  return statements;
}

function statementAt(scanner: Scanner, depth: number): Statement {
  const statement: Statement = {
    line: scanner.line,
    key: [],
    connections: [],
    field: [],
    value: {},
  };
  if (scanner.take("...")) return { ...statement, spread: scanner.bareValue() };
  statement.filter = scanner.take(/!?&/y);
  const key = keyAt(scanner, { inGroup: false });
  if (scanner.take("(")) {
    statement.key = key;
    statement.connections = chainAt(scanner, keyAt(scanner, { inGroup: true }), true);
    if (statement.connections.length === 0) scanner.fail("expected a connection after (");
    if (!scanner.take(/\)[^\S\n]*/y)) scanner.fail("expected a closing )");
    const index = scanner.take(/\[ ?(?:\d+|\*) ?\]/y)?.slice(1, -1).trim();
    if (index) statement.index = index === "*" ? index : Number(index);
    if (scanner.take(".")) statement.field = keyAt(scanner, { inGroup: false });
  } else {
    statement.connections = chainAt(scanner, key, false);
    if (statement.connections.length === 0) statement.key = key;
    if (key.length === 0) scanner.fail(`expected a name before ${scanner.next}`);
  }
  scanner.skipSpaces();
  if (scanner.take(":") || scanner.next === "{") statement.value = valueAt(scanner, depth);
  return statement;
}

function keyAt(scanner: Scanner, { inGroup }: { inGroup: boolean }): Segment[] {
  const key: Segment[] = [];
  do {
    scanner.skipSpaces();
    if (scanner.next === "(") break;
    const quoted = scanner.quoted();
    const text = quoted ?? scanner.bareKey({ inGroup });
    if (quoted === undefined && text === "") break;
    key.push({ text, isQuoted: quoted !== undefined });
    assertWithin("depth", { count: key.length, line: scanner.line });
    scanner.skipSpaces();
  } while (scanner.take("."));
  return key;
}

function chainAt(scanner: Scanner, first: Segment[], inGroup: boolean): Connection[] {
  const connections: Connection[] = [];
  let from = first;
  for (let drawn = scanner.take(ARROW); drawn; drawn = scanner.take(ARROW)) {
    const to = keyAt(scanner, { inGroup });
    if (from.length === 0 || to.length === 0) scanner.fail("a connection needs a name at each end");
    const [back, forth] = [drawn.startsWith("<"), drawn.endsWith(">")];
    connections.push({ from, to, arrow: back ? (forth ? "<->" : "<-") : (forth ? "->" : "--") });
    from = to;
  }
  return connections;
}

function valueAt(scanner: Scanner, depth: number): Value {
  scanner.skipSpaces();
  if (scanner.next === "[") return { list: listAt(scanner, depth + 1) };
  const enclosed = scanner.quoted() ?? scanner.block();
  const text = enclosed ?? (scanner.bareValue() || undefined);
  const value = { text, isBare: enclosed === undefined };
  scanner.skipSpaces();
  const { line } = scanner;
  if (!scanner.take("{")) {
    return text === undefined ? scanner.fail("expected a value after :") : value;
  }
  assertWithin("depth", { count: depth + 1, line });
  const map = statementsAt(scanner, depth + 1);
  return scanner.take("}") ? { ...value, map } : scanner.fail("this { is never closed", line);
}

function listAt(scanner: Scanner, depth: number): string[] {
  const { line } = scanner;
  assertWithin("depth", { count: depth, line });
  scanner.take("[");
  const items: string[][] = [];
  for (scanner.skipToStatement(); !scanner.take("]"); scanner.skipToStatement()) {
    if ("}".includes(scanner.next)) scanner.fail("this [ is never closed", line);
    const { text, list = [] } = valueAt(scanner, depth);
    items.push(text === undefined ? list : [text]);
  }
  return items.flat();
}
