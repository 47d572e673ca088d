/** The text of a web page or of a template for one. */
import { Parser } from "htmlparser2";
import { wordSet } from "../text/word_set.ts";
import type { Block } from "./blocks.ts";
import { Outline } from "./_outline.ts";

const INLINE = wordSet("a abbr b br code em i kbd mark small span strong sub sup td th tt u var");
const UNSHOWN = wordSet("head script style svg");
const CODE = wordSet("code kbd tt");
const TEMPLATE_TAG =
  /\{\{[^]{0,500}?\}\}|\{[%#][^]{0,500}?[%#]\}|<[%?](?:(?!<[%?])[^]){0,9000}?[%?]>/g;
/** What `{% trans "..." %}` and `{{ __('...') }}` show. */
const TRANSLATED = /(?:\btrans(?:late)? |\b_{1,2}\()(["'])(.+?)\1/;
/** A term of a definition list heads what follows it. */
const TERM_LEVEL = 10;

/** The blocks of an HTML document. What a template computes is left out. */
export function htmlBlocks(source: string): Block[] {
  const html = source.replace(
    TEMPLATE_TAG,
    (tag) => (TRANSLATED.exec(tag)?.[2] ?? " ") + tag.replace(/[^\n]/g, ""),
  );
  const outline = new Outline();
  const open: string[] = [];
  let columns: string[] | undefined;
  let [text, line, counted] = ["", 1, 0];

  /** Adds to the block under way, after the line ends that the source has up to here. */
  function write(words: string): void {
    for (; counted < parser.startIndex; counted++) if (html[counted] === "\n") text += "\n";
    text += words;
  }

  function flush(): void {
    const start = text.search(/[^\s|]/);
    const first = line + text.slice(0, Math.max(start, 0)).split("\n").length - 1;
    if (start >= 0) add(text.slice(start).trimEnd(), first);
    line += text.split("\n").length - 1;
    text = "";
  }

  function add(text: string, line: number): void {
    const holder = open.findLast((name) => /^(h[1-6]|dt|li|tr|pre)$/.test(name)) ?? "";
    const indent = open.filter((name) => name === "li").length;
    if (/^(h|dt)/.test(holder)) outline.heading(text, { level: +holder[1] || TERM_LEVEL, line });
    else if (holder === "tr") {
      outline.add({ kind: "row", text, line, columns }, indent);
      columns ??= text.split("|").map((cell) => cell.trim());
    } else if (holder === "pre") {
      for (const [index, code] of text.split("\n").entries()) {
        outline.add({ kind: "code", text: code, line: line + index }, indent + 1);
      }
    } else outline.add({ kind: holder ? "item" : "paragraph", text, line }, indent);
  }

  function onTag(name: string): void {
    if (CODE.has(name) && !open.includes("pre")) write("`");
    const isInRow = open.includes("tr") && !/^(tr|table)$/.test(name);
    if (!INLINE.has(name) && !isInRow) flush();
  }

  const parser: Parser = new Parser({
    onopentag(name) {
      onTag(name);
      if (name === "table") columns = undefined;
      if (name === "td" || name === "th") write(" | ");
      if (name === "br") write(" ");
      open.push(name);
    },
    onclosetag(name) {
      onTag(name);
      open.pop();
    },
    ontext(words) {
      if (open.some((name) => UNSHOWN.has(name))) return;
      write(words);
      counted = parser.endIndex + 1;
    },
  });
  parser.end(html);
  flush();
  return outline.blocks;
}
