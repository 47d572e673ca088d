/** The models, types and tables of a schema in Prisma, GraphQL, Protocol Buffers or SQL. */

import { lineFinder } from "../../../../lib/text/lines.ts";
import type { Part, PartFormat } from "./part.ts";

const STRING_OR_WORD = /"(?:\\.|[^"\\\n])*"|'[^'\n]*'|`[^`\n]*`|[\p{L}\p{N}_]+|\S/u;
const COMMENTS: Record<string, RegExp> = {
  sql: /--.*|\/\*[^]*?(?:\*\/|$)/,
  graphql: /#.*|"""[^]*?"""/,
  other: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
};
const BLOCK = /^(model|view|enum|type|input|interface|message|service|datasource|generator)$/;
const SQL_HEAD =
  /^(?:create|alter) (?:\w+ ){0,3}?(?:table|view|type) (?:if (?:not )?exists |only )?(?:\S+ \. )?(\S+)/i;

interface Token {
  text: string;
  line: number;
}

export const format: PartFormat = {
  noun: "model",
  partsOf({ path, text }) {
    const syntax = /\.sql$/i.test(path)
      ? "sql"
      : /\.(graphqls?|gql)$/i.test(path)
      ? "graphql"
      : "other";
    const pattern = new RegExp(`(${COMMENTS[syntax].source})|${STRING_OR_WORD.source}`, "gu");
    const lineAt = lineFinder(text);
    const tokens = [...text.matchAll(pattern)].filter((match) => match[1] === undefined)
      .map(({ 0: text, index }) => ({ text, line: lineAt(index) }));
    return syntax === "sql" ? tablesOf(tokens) : blocksOf(tokens);
  },
};

/** Each block, and each of its lines as the field that the line starts with or, failing that, names. */
function blocksOf(tokens: readonly Token[]): Part[] {
  const parts: Part[] = [];
  let [depth, start] = [0, -1];
  for (const [index, { text }] of tokens.entries()) {
    const startsLine = tokens[index - 1]?.line !== tokens[index].line;
    if (depth === 0 && BLOCK.test(text) && (startsLine || tokens[index - 1].text === "extend")) {
      start = index;
    }
    if (text === "{") depth++;
    if (text !== "}" || --depth > 0 || start < 0) continue;
    const block = tokens.slice(start, index + 1);
    const name = block[1].text;
    parts.push(partOf(name, block));
    for (const field of fieldsOf(block)) parts.push(partOf(`${name}.${nameOf(field)}`, field));
    start = -1;
  }
  return parts;
}

function fieldsOf(block: readonly Token[]): Token[][] {
  const fields: Token[][] = [];
  let depth = 0;
  for (const [index, token] of block.slice(0, -1).entries()) {
    if (depth === 1 && token.line !== block[index - 1].line) fields.push([]);
    fields.at(-1)?.push(token);
    depth += Number(/^[({[]$/.test(token.text)) - Number(/^[)}\]]$/.test(token.text));
  }
  return fields.filter(([{ text }]) => /^[\p{L}_]/u.test(text));
}

/** Protocol Buffers put the type first, and the name before its number. */
function nameOf(field: readonly Token[]): string {
  const equals = field.findIndex(({ text }) => text === "=");
  return field[equals > 0 && field.at(-1)!.text === ";" ? equals - 1 : 0].text;
}

function tablesOf(tokens: readonly Token[]): Part[] {
  const statements: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === ";") statements.push([]);
    else statements.at(-1)!.push(token);
  }
  return statements.flatMap((statement) => {
    const name = SQL_HEAD.exec(statement.slice(0, 12).map(({ text }) => text).join(" "))?.[1];
    return name === undefined ? [] : partOf(name.replace(/["`]/g, ""), statement);
  });
}

function partOf(name: string, tokens: readonly Token[]): Part {
  const essence = (): string => tokens.map(({ text }) => text).join(" ");
  return { name, line: tokens[0].line, endLine: tokens.at(-1)!.line, essence };
}
