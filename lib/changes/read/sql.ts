/**
 * Cuts SQL in strings into clauses. Most of it is fragments with holes, in any dialect, which no
 * SQL parser takes, so this goes by keywords alone.
 */
import type { Node } from "../../model/form.ts";
import { wordSet } from "../../text/word_set.ts";

/** A piece of SQL between two keywords. */
export interface Clause {
  /** `where` for any filter, else `order`, `limit`, `set`, `join`, `define` or `select`. */
  role: string;
  /** Its words as names, its literals as values, and its operators as the parts of an `other`. */
  node: Node;
  text: string;
}

const STATEMENT =
  /^[\s(]*(select\s[^]*\sfrom\s|with\s+\w+[^]*\sselect\s|update\s+\S+[^]*\sset\s|delete\s+from\s|insert\s+(or\s+\w+\s+|ignore\s+)?into\s)/i;
const DEFINITION =
  /^\s*(create|alter|drop)\s+(unique\s+|or\s+replace\s+)?(table|index|view|type)\s/i;
const CAPITAL_KEYWORD =
  /\b(WHERE|JOIN|ORDER BY|GROUP BY|HAVING|CASE\s+WHEN|IS (NOT )?NULL|DISTINCT ON|LIMIT [\d?:$%]|(NOT )?IN ?\(|BETWEEN \S+ AND|(AND|OR) \(?[\w.`"]+ (=|<>|!=|<=?|>=?) )/;
const COMPARISON =
  /^[\s(]*((and|or)\s+)?[\w.`"]+ (=|<>|!=|<=?|>=?|i?like) (\?|\$\d|:\w+)([\s)]|$)/i;
const TOKEN = /--[^\n]*|'(?:[^']|'')*'|[:@$]\w+|%\(?\w+\)?s?|\d+(?:\.\d+)?|[\w.`"]+|[<>!=]+|\S/g;

const ROLES: Readonly<Record<string, string>> = {
  where: "where",
  having: "where",
  when: "where",
  on: "on",
  order: "order",
  limit: "limit",
  distinct: "limit",
  set: "set",
  join: "join",
  select: "select",
  from: "select",
  group: "select",
  then: "select",
  else: "select",
  end: "select",
  returning: "select",
  values: "select",
  into: "select",
  insert: "select",
  update: "select",
  delete: "select",
  with: "select",
  union: "select",
  left: "join",
};
const FILLER = wordSet("by as asc inner outer ( ) [ ] ;");
const OPERATORS = wordSet("not in is null like ilike between and or exists desc true false left");
const MAX_SQL_LENGTH = 50_000;

/** Whether `text` is a statement or an unmistakable fragment of SQL. */
export function looksLikeSql(text: string): boolean {
  if (text.length < 5 || text.length > MAX_SQL_LENGTH) return false;
  const isSentence = /^[A-Z][a-z]+ /.test(text) && !/[=*_]/.test(text);
  return !isSentence &&
    [CAPITAL_KEYWORD, COMPARISON, DEFINITION, STATEMENT].some((pattern) => pattern.test(text));
}

/** Whether `text` makes or alters a table. */
export function definesSchema(text: string): boolean {
  return DEFINITION.test(text);
}

/** The clauses of `sql`. `role` is that of the words before the first keyword. */
export function clausesOf(sql: string, role: string): Clause[] {
  const isDefinition = definesSchema(sql);
  const clauses: Clause[] = [];
  let tokens: RegExpExecArray[] = [];
  const close = (next: string): void => {
    const words = tokens.filter(([token]) => !FILLER.has(token.toLowerCase()));
    if (words.some(([token]) => /^[\w`"']/.test(token))) {
      const parts = words.map(([token]) => nodeOf(token));
      const text = sql.slice(tokens[0].index, tokens.at(-1)!.index + tokens.at(-1)![0].length);
      clauses.push({ role, node: { kind: "other", parts }, text: balanced(text) });
    }
    tokens = [];
    role = next;
  };
  if (isDefinition) role = "define";
  for (const match of sql.slice(0, MAX_SQL_LENGTH).matchAll(TOKEN)) {
    const word = match[0].toLowerCase();
    if (word.startsWith("--")) continue;
    const isBetween = word === "and" && tokens.some(([it]) => /^between$/i.test(it)) &&
      !tokens.some(([it]) => /^and$/i.test(it));
    if (word === "," && role !== "where" && (isDefinition || !isInsideCall(tokens))) close(role);
    else if (isDefinition || /^distinct$/i.test(tokens.at(-1)?.[0] ?? "") && word === "on") {
      tokens.push(match);
    } else if (word === "and" && !isBetween) close(role);
    else {
      if (Object.hasOwn(ROLES, word)) close(ROLES[word]);
      else if (word === "or") close(role);
      if (!Object.hasOwn(ROLES, word) || /^(limit|distinct|order|left)$/.test(word)) {
        tokens.push(match);
      }
    }
  }
  close(role);
  return clauses;
}

function isInsideCall(tokens: readonly RegExpExecArray[]): boolean {
  const count = (bracket: string): number =>
    tokens.slice(-50).filter(([it]) => it === bracket).length;
  return count("(") > count(")");
}

function nodeOf(token: string): Node {
  if (/^\d/.test(token)) return Number(token);
  if (token.startsWith("'")) return token.slice(1, -1);
  const word = token.toLowerCase();
  if (/^[:@$%?]/.test(token)) return operator("?");
  if (OPERATORS.has(word) || !/\w/.test(word)) return operator(word === "<>" ? "!=" : word);
  // Without its table, whose alias is the author's choice.
  const name = word.replace(/[`"]/g, "").split(".").at(-1)!;
  return { kind: "access", of: { kind: "name", name: "", self: true }, name };
}

function operator(name: string): Node {
  return { kind: "operation", operator: name, args: [] };
}

/** `text` without the brackets at its ends that belong to other clauses. */
function balanced(text: string): string {
  let open = text.split("(").length - text.split(")").length;
  for (; open > 0 && text.startsWith("("); open--) text = text.slice(1).trimStart();
  for (; open < 0 && text.endsWith(")"); open++) text = text.slice(0, -1).trimEnd();
  return text.replace(/\s*\($/, "");
}
