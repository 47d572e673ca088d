/**
 * Cuts SQL into statements of nested tokens. A parser for one dialect refuses a whole migration for
 * one statement that it does not know, while only a few kinds of statement matter here.
 */

import { lineFinder } from "../../../../../lib/text/lines.ts";
import { FormatError } from "../format.ts";

export interface Token {
  /** A `name` is quoted. A `group` is what stands in brackets. */
  kind: "word" | "name" | "string" | "number" | "sign" | "group";
  /** Without quotes. A word is in lower case. */
  text: string;
  /** A word as it is written. */
  written?: string;
  inner?: Token[];
  line: number;
}

export interface Statement {
  tokens: Token[];
  /** What a comment such as `-- name: ListLoans` calls it. */
  name?: string;
}

const MAX_NESTING = 200;
const DEFINITION = /^(create|alter|drop)\s+(table|unique|index|type)\s/i;
/** Where the way back starts in a file of goose, dbmate, sql-migrate, Play and their like. */
const WAY_BACK =
  /^(--|#)[\s-]*(\+goose down|\+migrate down|migrate:down|!Downs|\/\/@UNDO|down( migration)?\s*$)/im;

function pattern(string: RegExp): RegExp {
  return new RegExp(
    [
      /(?<comment>--.*|^[ \t]*(?:#|\\|GO[ \t]*$|DELIMITER\b).*|#[ \t].*|\/\*[^]*?\*\/|^COPY .* FROM stdin;[^]*?^\\\.)/,
      /(?<body>\$(?<tag>[a-z_]*)\$[^]*?\$\k<tag>\$)/,
      new RegExp(`(?<string>E'(?:[^'\\\\]|\\\\[^]|'')*'|N?${string.source})`),
      /(?<name>"[^"]*"|`[^`]*`|(?<![\w\])])\[[a-z_][\w ]*\])/,
      /(?<number>\d+(?:\.\d+)?(?![\w]))/,
      /(?<word>(?:[@$]|(?<!:):)?[\p{L}\w][\p{L}\w$]*)/u,
      /(?<sign>::|[-#]>>?|@>|<@|[<>!=|]+|\/\*|\S)/,
    ].map(({ source }) => source).join("|"),
    "gimu",
  );
}

const STANDARD = pattern(/'[^']*(?:''[^']*)*'/);
const WITH_BACKSLASHES = pattern(/'(?:[^'\\]|\\[^]|'')*'/);

/** @throws {FormatError} If a string, comment or bracket is not closed. */
export function statementsOf(sql: string, path: string): Statement[] {
  const forward = sql.slice(0, WAY_BACK.exec(sql)?.index);
  try {
    return split(forward, { path, tokens: STANDARD });
  } catch (error) {
    // Only MySQL escapes a quote with a backslash, and nothing says which dialect a file is in.
    if (!forward.includes("\\'")) throw error;
    return split(forward, { path, tokens: WITH_BACKSLASHES });
  }
}

function split(sql: string, { path, tokens }: { path: string; tokens: RegExp }): Statement[] {
  const lineAt = lineFinder(sql);
  const statements: Statement[] = [{ tokens: [] }];
  const open: Token[] = [];
  const fail = (line: number, reason: string) => new FormatError({ path, line }, reason);
  for (const { 0: written, groups, index } of sql.matchAll(tokens)) {
    const { comment, body, string, name, number, word } = groups!;
    const line = lineAt(index);
    // SQL Server needs no semicolons.
    const isNext = word !== undefined && open.length === 0 && sql[index - 1] === "\n" &&
      DEFINITION.test(sql.slice(index, index + 30)) && !isRoutine(statements.at(-1)!.tokens);
    if (isNext && statements.at(-1)!.tokens.length > 0) statements.push({ tokens: [] });
    const statement = statements.at(-1)!;
    const into = open.at(-1)?.inner ?? statement.tokens;
    if (comment !== undefined) {
      const label = /^(?:--|\/\*)\s*[:@]?name:?\s+([\w-]+)/.exec(comment)?.[1];
      if (open.length === 0 && (label || /^\s*go\s*$/i.test(comment))) {
        statements.push({ tokens: [], name: label });
      }
    } else if (word) into.push({ kind: "word", text: word.toLowerCase(), written, line });
    else if (number) into.push({ kind: "number", text: number, line });
    else if (name) into.push({ kind: "name", text: name.slice(1, -1), line });
    else if (body) {
      into.push({ kind: "string", text: body.replace(/^\$\w*\$|\$\w*\$$/g, ""), written, line });
    } else if (string) {
      const text = string.slice(string.indexOf("'") + 1, -1).replaceAll("''", "'");
      into.push({ kind: "string", text, line });
    } else if (written === "(") {
      if (open.length === MAX_NESTING) throw fail(line, `it nests deeper than ${MAX_NESTING}`);
      open.push({ kind: "group", text: "(", inner: [], line });
      into.push(open.at(-1)!);
    } else if (written === ")") {
      if (!open.pop()) throw fail(line, 'a ")" closes nothing');
    } else if (/^(['"`]|\/\*)$/.test(written)) throw fail(line, `a ${written} is never closed`);
    else if (written === ";" && open.length === 0 && !isInBlock(statement.tokens)) {
      statements.push({ tokens: [] });
    } else into.push({ kind: "sign", text: written, line });
  }
  if (open.length > 0) throw fail(open[0].line, 'a "(" is never closed');
  return statements.filter(({ tokens }) => tokens.length > 0);
}

function isRoutine(tokens: readonly Token[]): boolean {
  return tokens[0]?.text === "create" &&
    tokens.slice(1, 8).some(({ kind, text }) =>
      kind === "word" && /^(trigger|procedure|function)$/.test(text)
    );
}

/** Whether these tokens of a trigger or procedure end between its `BEGIN` and `END`. */
function isInBlock(tokens: readonly Token[]): boolean {
  let depth = 0;
  for (const [index, { kind, text }] of isRoutine(tokens) ? tokens.entries() : []) {
    if (kind !== "word") continue;
    if (text === "begin" || (text === "case" && tokens[index - 1].text !== "end")) depth++;
    if (text === "end" && !/^(if|loop|while|repeat)$/.test(tokens[index + 1]?.text)) depth--;
  }
  return depth > 0;
}

/** Tokens as text, spelled one way whatever their layout, case and quotes. */
export function spell(tokens: readonly Token[]): string {
  return tokens.map(({ kind, text, inner, written }, index) => {
    const previous = tokens[index - 1];
    const isJoined = !previous || (kind === "sign" && /^([.,;[\]]|::)$/.test(text)) ||
      (previous.kind === "sign" && /^([.[]|::)$/.test(previous.text)) ||
      (inner && previous.kind === "word" && !SPACED_KEYWORD.test(previous.text));
    const own = inner
      ? `(${spell(inner)})`
      : kind === "string"
      ? written ? text : `'${text.replaceAll("'", "''")}'`
      : text === "!="
      ? "<>"
      : text.toLowerCase();
    return isJoined ? own : ` ${own}`;
  }).join("");
}

const SPACED_KEYWORD = /^(in|and|or|not|as|on|where|from|join|exists|using|check|values|when)$/;

/** The parts of a list between its commas. */
export function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    const sign = token.kind === "sign" ? token.text : "";
    depth += Number(sign === "[") - Number(sign === "]");
    if (sign === "," && depth === 0) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

/** Reads tokens from left to right. */
export class Scanner {
  #index = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  get next(): Token | undefined {
    return this.tokens[this.#index];
  }

  take(): Token | undefined {
    return this.tokens[this.#index++];
  }

  /** Takes the first of `phrases` that comes next, and gives it. */
  accept(...phrases: string[]): string | undefined {
    return phrases.find((phrase) => {
      const words = phrase.split(" ");
      const isNext = words.every((word, offset) => {
        const token = this.tokens[this.#index + offset];
        return token?.text === word && (token.kind === "word" || token.kind === "sign");
      });
      if (isNext) this.#index += words.length;
      return isNext;
    });
  }

  /** Takes a name, and gives its last part. */
  name(): string {
    let token = this.take();
    while (this.accept(".")) token = this.take();
    return token?.written ?? token?.text ?? "";
  }

  /** Takes a group if one comes next, and gives what is in it. */
  group(): Token[] | undefined {
    return this.next?.inner && this.take()!.inner;
  }

  /** Takes the tokens before the first of these words, or all. */
  until(words: ReadonlySet<string> = new Set()): Token[] {
    const start = this.#index;
    while (this.next && !(this.next.kind === "word" && words.has(this.next.text))) this.#index++;
    return this.tokens.slice(start, this.#index);
  }
}
