/** The keys and tables of TOML. Its parsers give no positions, so statements are found by tokens. */

import { lineFinder } from "../../../../lib/text/lines.ts";
import type { Part, PartFormat } from "./part.ts";

const MAX_DEPTH = 20;
const TOKEN =
  /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|[\w:+-]+|\n|\S/g;

export const format: PartFormat = {
  noun: "key",
  spelling: (name) => name.replace(/["']/g, ""),
  partsOf({ text }) {
    const parts: Part[] = [];
    let table: string[] = [];
    for (const { tokens, line, endLine } of statementsOf(text)) {
      const isHeader = tokens[0] === "[";
      const equals = tokens.indexOf("=");
      if (!isHeader && equals < 1) return undefined;
      const own = (isHeader ? tokens : tokens.slice(0, equals))
        .filter((token) => !/^[[\].]$/.test(token)).map((token) => token.replace(/["']/g, ""));
      if (isHeader) table = own;
      const path = isHeader ? own : [...table, ...own];
      const said = [...path, ...isHeader ? [] : tokens.slice(equals)].join(" ");
      const essence = (): string => said.replace(/ , (?=[\]}])/g, " ");
      // A table is all the statements below it, wherever they stand.
      for (let length = 1; length <= Math.min(path.length, MAX_DEPTH); length++) {
        parts.push({ name: path.slice(0, length).join("."), line, endLine, essence });
      }
    }
    return parts;
  },
};

function* statementsOf(
  text: string,
): Generator<{ tokens: string[]; line: number; endLine: number }> {
  const lineAt = lineFinder(text);
  let tokens: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (token === "\n" && depth <= 0 && tokens.length > 0) {
      yield { tokens, line: lineAt(start), endLine: lineAt(index) };
      [tokens, depth] = [[], 0];
    }
    if (token === "\n" || token.startsWith("#")) continue;
    if (tokens.push(token) === 1) start = index;
    depth += Number(token === "[" || token === "{") - Number(token === "]" || token === "}");
  }
}
