/** Ruby's many ways to write a string, a symbol, a list of words and a pattern. */
import type { Rewrite } from "../../syntax/tree/build.ts";
import { canonicalNumber, unescape } from "../../syntax/tree/literals.ts";
import { each } from "../../syntax/tree/rewrites.ts";
import { arrayOf } from "./_shapes.ts";
import { group, stringToken, stringValue, type Syntax, token } from "../../syntax/tree/syntax.ts";
import { dedent, hole, type Quoted, template } from "../../syntax/tree/templates.ts";

const CONTROLS: Record<string, string | undefined> = { a: "\x07", e: "\x1b", s: " " };
const PLAIN_OPENER = /^(:?'|%[qwis])/;

/** A heredoc's text comes after the rest of its line, so its opening waits here to be filled in. */
let waiting: Syntax[] = [];
let waitingIn = "";

/** The rewrites of every literal. */
export const literals: Record<string, Rewrite> = {
  ...each(["integer", "float"], canonicalNumber),
  string: (node, source) => template(node, quoted(node, source)),
  character: (node) => stringToken(decode(node.text.slice(1)), node),
  chained_string: (node) => joinStrings(node.children),
  simple_symbol: (node) => token(node.text, node, "symbol"),
  hash_key_symbol: (node) => token(`:${node.text}`, node, "symbol"),
  delimited_symbol: (node, source) => asSymbol(template(node, quoted(node, source))),
  ...each(["string_array", "symbol_array"], words),
  interpolation: (node) =>
    hole(node.children.filter(({ type }) => type !== "#{" && type !== "}"), node),
  regex: pattern,
  heredoc_beginning(node, source): Syntax {
    const isNewFile = source !== waitingIn || node.start <= (waiting.at(-1)?.start ?? -1);
    if (isNewFile) [waiting, waitingIn] = [[], source];
    waiting.push(node);
    return node;
  },
  heredoc_body: fillHeredoc,
};

/** The symbol that a string spells. */
export function asSymbol(string: Syntax): Syntax {
  const value = stringValue(string);
  if (value !== undefined) return token(`:${value}`, string, "symbol");
  string.children[0].text = ":`";
  return string;
}

function quoted(node: Syntax, source: string): Quoted {
  const [opener, closer] = [node.children[0] ?? node, node.children.at(-1) ?? node];
  const opening = source.slice(opener.start, opener.end);
  const delimiters = opening.slice(-1) + source.charAt(closer.start);
  return {
    source,
    from: opener.end,
    to: closer === opener ? node.end : closer.start,
    holes: node.filter("hole"),
    decode: PLAIN_OPENER.test(opening) ? (text) => unquote(text, delimiters) : decode,
  };
}

/** Between single quotes, a backslash escapes only itself and the delimiters. */
function unquote(text: string, delimiters: string): string {
  return text.replace(/\\([^])/g, (all, mark) => `\\${delimiters}`.includes(mark) ? mark : all);
}

/** Before a letter with no meaning of its own, a backslash is dropped. `\C-a` stays marked. */
function decode(text: string): string {
  return unescape(text).replace(/\uffff([^cCM])/g, (_, mark) => CONTROLS[mark] ?? mark);
}

/** `"a" "b"` is `"ab"`. */
function joinStrings(strings: Syntax[]): Syntax {
  const parts: Syntax[] = [];
  for (const part of strings.flatMap((it) => it.type === "template" ? it.children.slice(1) : it)) {
    const [last, value] = [parts.at(-1), stringValue(part)];
    if (last?.type === "string" && value !== undefined) {
      last.text += value;
      last.end = part.end;
    } else parts.push(part);
  }
  if (parts.length === 1 && parts[0].type === "string") return parts[0];
  return group("template", [token("`", parts[0]), ...parts.filter(({ text }) => text !== '"')]);
}

/** `%w[a b]` is `["a", "b"]`. */
function words(node: Syntax, source: string): Syntax {
  const { decode } = quoted(node, source);
  const items = node.filter("bare_string", "bare_symbol").map((word) => {
    const { start: from, end: to } = word;
    const string = template(word, { source, from, to, holes: word.filter("hole"), decode });
    return word.type === "bare_symbol" ? asSymbol(string) : string;
  });
  return arrayOf(items, node);
}

/** `%r{a/b}` is `/a\/b/`. */
function pattern(node: Syntax, source: string): Syntax {
  const inside = quoted(node, source);
  const flags = [...source.slice(inside.to + 1, node.end)].sort().join("");
  const decode = (text: string): string =>
    text.replace(/\\([^])/g, (all, mark) => mark === "/" ? mark : all);
  return group("regex", [template(node, { ...inside, decode }), token(`/${flags}`, node)]);
}

function fillHeredoc(body: Syntax, source: string): undefined {
  const closer = body.find("heredoc_end");
  const name = closer?.text.trim();
  const index = waiting.findIndex(({ text }) => text.replace(/^<<[-~]?|["'`]/g, "") === name);
  const [opening] = waiting.splice(Math.max(index, 0), 1);
  if (!opening) return;
  const from = source.indexOf("\n", body.start) + 1;
  const { type, text, children } = template(body, {
    source,
    from,
    to: closer ? Math.max(from, source.lastIndexOf("\n", closer.end - 1) + 1) : body.end,
    holes: body.filter("hole"),
    layOut: opening.text.startsWith("<<~") ? withoutIndentation : undefined,
    decode: opening.text.endsWith("'") ? undefined : decode,
  });
  Object.assign(opening, { type, text, children, end: body.end });
}

function withoutIndentation(text: string): string {
  const widths = text.split("\n").map((line) => line.search(/[^ \t]/)).filter((at) => at !== -1);
  return dedent(text, widths.reduce((least, width) => Math.min(least, width), text.length));
}
