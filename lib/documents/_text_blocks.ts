/**
 * Markdown, MDX, reStructuredText and AsciiDoc, line by line. They differ in little that matters
 * here, and a Markdown parser takes the indented text in MDX components and admonitions for code.
 */
import { couldClose, fenceOn } from "../markdown/fences.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { indentOf } from "../text/lines.ts";
import { clipped, Outline } from "./_outline.ts";
import type { Block } from "./blocks.ts";

type Markup = "markdown" | "rst" | "asciidoc";

/** Below any heading: a line that is only a bold or code term, and a field of a reference. */
const [TERM_LEVEL, FIELD_LEVEL] = [10, 20];
const ITEM = /^\s*(?:[-*+•]|\*{2,4}|\d{1,3}[.)]|#\.)\s+|^\s*<(?:li|tr|dt|p)\b/;
const UNDERLINE = /^([=\-~^"'`#*+])\1{2,}\s*$/;
const TABLE_RULE = /^(?=.*[-=]{2})[\s:=|+-]+$/;
const MAX_PARAGRAPH_LINES = 100;
const TERM = /^\s*(?:\*\*[^*]{1,80}\*\*|`[^`]{1,80}`):?\s*$/;
const RST_FIELD =
  /^\s*\.\. (?:\w+:)?(?:setting|envvar|option|confval|data|attribute|config)::\s*(.+)/;
const DIAGRAM_LANGUAGE = /^(mermaid|plantuml|puml|d2)$/;
const ASSIGNMENT = /^\s*(?:#+\s*)?(?:export\s+)?([A-Za-z_][\w.]*)=/;

/** The blocks of a text in one of the markup languages. */
export function textBlocks(written: string, markup: Markup): Block[] {
  const text = clipped(written);
  const parts = splitFrontMatter(text);
  const reader = new TextReader(markup, parts?.body ?? text, parts?.bodyLine ?? 1);
  const title = parts && /^title:\s*["']?(.*?)["']?\s*$/m.exec(parts.yaml);
  if (title) {
    const line = parts.yamlLine + parts.yaml.slice(0, title.index).split("\n").length - 1;
    reader.outline.heading(title[1], { level: 0, line });
  }
  return reader.read();
}

/** A comment belongs to the variable that is set below it. */
export function envBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let comment: Block | undefined;
  for (const [index, written] of clipped(text).split("\n").entries()) {
    const name = ASSIGNMENT.exec(written)?.[1];
    const [line, words] = [index + 1, written.replace(/^\s*#+ ?/, "")];
    if (name) {
      if (comment) comment.headings = [`\`${name}\``];
      const leads = comment ? [comment.text] : [];
      blocks.push({ kind: "code", text: words, line, headings: [], leads, language: "env" });
    }
    if (name || words === written) comment = undefined;
    else if (comment) comment.text += `\n${words}`;
    else blocks.push(comment = { kind: "paragraph", text: words, line, headings: [], leads: [] });
  }
  return blocks;
}

/** Each line of a diagram stands by itself. */
export function diagramBlocks(text: string): Block[] {
  return clipped(text).split("\n").map((it, index) => (
    { kind: "paragraph", text: labelsIn(it), line: index + 1, headings: [], leads: [] }
  ));
}

function labelsIn(line: string): string {
  return /^\s*(style|classDef|linkStyle|skinparam|%%)/.test(line)
    ? ""
    : line.replace(/<br\s*\/?>|\\n|[[\]{}|"]/g, " ");
}

class TextReader {
  readonly outline = new Outline();
  readonly #lines: string[];
  readonly #underlines: string[] = [];
  readonly #components: string[] = [];
  #at = 0;

  constructor(readonly markup: Markup, text: string, readonly firstLine: number) {
    const blank = (comment: string): string => comment.replace(/[^\n]/g, "");
    this.#lines = text.replace(/<!--[^]{0,5000}?-->|\{\/\*[^]{0,5000}?\*\/\}/g, blank).split("\n")
      // A lone ">" ends a component's tag, unless it continues a quotation.
      .map((line, at, all) =>
        /^\s*>$/.test(line) && !/^\s*>/.test(all[at - 1] ?? "")
          ? line
          : line.replace(/^(\s*>)+ ?/, "")
      );
  }

  read(): Block[] {
    while (this.#at < this.#lines.length) {
      const start = this.#at;
      if (this.#lines[start].trim() === "") this.#at++;
      else if (!(this.#code() || this.#heading() || this.#component() || this.#table())) {
        this.#paragraph();
      }
    }
    return this.outline.blocks;
  }

  get #line(): number {
    return this.firstLine + this.#at;
  }

  #code(): boolean {
    const opening = this.#lines[this.#at];
    const fence = this.markup === "rst" ? undefined : fenceOn(opening);
    const directive = /^\s*\.\. (?:code|code-block|sourcecode)::\s*(\w*)/.exec(opening);
    const isListing = this.markup === "asciidoc" && /^(-{4,}|\.{4,})$/.test(opening);
    if (!fence && !directive && !isListing) return false;
    const language = directive?.[1] ?? /[\w+-]+/.exec(fence?.info ?? "")?.[0].toLowerCase();
    const ends = (line: string): boolean => {
      if (directive) return line.trim() !== "" && indentOf(line) <= indentOf(opening);
      const closing = fenceOn(line);
      return fence ? closing?.info === "" && couldClose(fence, closing) : line === opening;
    };
    for (this.#at++; this.#at < this.#lines.length && !ends(this.#lines[this.#at]); this.#at++) {
      const [text, line] = [this.#lines[this.#at], this.#line];
      const isDiagram = DIAGRAM_LANGUAGE.test(language ?? "");
      const block = isDiagram
        ? { kind: "item", text: labelsIn(text), line, language } as const
        : { kind: "code", text, line, language } as const;
      this.outline.add(block, Math.max(indentOf(text), indentOf(opening)) + 1);
    }
    if (!directive) this.#at++;
    return true;
  }

  #heading(): boolean {
    const [text, next = ""] = this.#lines.slice(this.#at, this.#at + 2);
    const marked = this.markup === "asciidoc" ? /^(={1,6}) (.+)/ : /^\s*(#{1,6}) (.+)/;
    const [, marks, title] = (this.markup !== "rst" && marked.exec(text)) || [];
    const [, digit, tagged] = /^\s*<h([1-6])\b[^>]*>(.+)/.exec(text) ?? [];
    const field = RST_FIELD.exec(text)?.[1];
    const isUnderlined = this.markup !== "asciidoc" && UNDERLINE.test(next) && !ITEM.test(text) &&
      (this.markup === "rst" || /^[=-]/.test(next)) && !UNDERLINE.test(text);
    const open = (words: string, level: number, lines = 1): true => {
      this.outline.heading(this.#inline(words).trim(), { level, line: this.#line });
      this.#at += lines;
      return true;
    };
    if (title) return open(title.replace(/\s*\{#[^}]*\}\s*$/, ""), marks.length);
    if (tagged) return open(tagged, Number(digit));
    if (field) return open(`\`${field}\``, TERM_LEVEL);
    if (isUnderlined) {
      if (!this.#underlines.includes(next[0])) this.#underlines.push(next[0]);
      return open(text, this.#underlines.indexOf(next[0]) + 1, 2);
    }
    return TERM.test(text) && !/default/i.test(text) && open(text, TERM_LEVEL);
  }

  /** `<ParamField path="PORT" default="80">` is a heading over what it holds. */
  #component(): boolean {
    const text = this.#lines[this.#at];
    const closed = /^\s*<\/([A-Z]\w*)>\s*$/.exec(text)?.[1];
    if (closed) this.#leave(closed);
    const tag = /^\s*<([A-Z]\w*)(?=\s|$)/.exec(text)?.[1];
    const ahead = tag ? this.#lines.slice(this.#at, this.#at + 12).join("\n") : "";
    const opening = /^\s*<\w+(?:"[^"]*"|[^>"])*>/.exec(ahead)?.[0];
    if (!tag || !opening) return closed !== undefined && ++this.#at > 0;
    const label = opening.replace(/(\w+)=(?:"([^"]*)"|\{["'`]?([^}"'`]*)["'`]?\})|[^\n]/g, labelOf);
    const level = FIELD_LEVEL + this.#components.push(tag);
    this.outline.heading(label, { level, line: this.#line });
    const spanned = opening.split("\n");
    this.#at += spanned.length - 1;
    const rest = this.#lines[this.#at].slice(spanned.at(-1)!.length);
    this.outline.add({ kind: "paragraph", text: this.#inline(rest), line: this.#line }, 0);
    if (opening.endsWith("/>") || rest.includes(`</${tag}>`)) this.#leave(tag);
    this.#at++;
    return true;
  }

  #leave(tag: string): void {
    const depth = this.#components.lastIndexOf(tag);
    if (depth < 0) return;
    this.#components.length = depth;
    this.outline.close(FIELD_LEVEL + depth + 1);
  }

  #table(): boolean {
    const [first, next = ""] = this.#lines.slice(this.#at, this.#at + 2);
    const isFenced = first.startsWith("|===");
    const isTable = /^\s*(\||\+[-=]{2})/.test(first) ||
      (first.includes("|") && next.includes("|") && TABLE_RULE.test(next));
    if (!isTable) return false;
    let columns: string[] | undefined;
    for (this.#at += Number(isFenced); this.#at < this.#lines.length; this.#at++) {
      let row = this.#lines[this.#at];
      if (isFenced ? row.startsWith("|===") : !/\||^\s*\+[-=]/.test(row)) break;
      if (TABLE_RULE.test(row) || row.trim() === "") continue;
      const line = this.#line;
      // AsciiDoc may give each cell a line of its own.
      while (isFenced && /^\|[^|=][^|]*$/.test(this.#lines[this.#at + 1] ?? "")) {
        row += `\n${this.#lines[++this.#at]}`;
      }
      const text = this.#inline(row).replace(/^\s*\||\|\s*$/g, "").replaceAll("\\|", "/");
      this.outline.add({ kind: "row", text, line, columns }, indentOf(first));
      columns ??= text.split("|").map((cell) => cell.trim());
    }
    this.#at += Number(isFenced);
    return true;
  }

  #paragraph(): void {
    const [start, line] = [this.#at, this.#line];
    const first = this.#lines[start];
    const end = Math.min(this.#lines.length, start + MAX_PARAGRAPH_LINES);
    do this.#at++; while (this.#at < end && !this.#startsBlock(this.#at));
    const written = this.#lines.slice(start, this.#at).map((it) => it.trim()).join("\n");
    const text = this.#inline(written.replace(/^(?:[-*+•]+|\d+[.)])\s+/, ""));
    const kind = ITEM.test(first) ? "item" : "paragraph";
    if (!UNDERLINE.test(written)) this.outline.add({ kind, text, line }, indentOf(first));
  }

  #startsBlock(index: number): boolean {
    const text = this.#lines[index];
    return ITEM.test(text) || /^\s*($|#{1,6} |\||<\/?[A-Z]|<h\d|```|~~~|\.\. |----|:::)/.test(text);
  }

  #inline(text: string): string {
    const common = this.markup === "markdown" ? text : text
      .replace(/:[\w:]+:`(?:[^`<]*<)?~?([^`>]+)>?`/g, "`$1`")
      .replace(/`([^`<]+?)\s*<([^`>]+)>`__?/g, "[$1]($2)")
      .replace(/\b(?:link|xref):(\S+?)\[([^\]]*)\]/g, "[$2]($1)")
      .replaceAll("``", "`");
    return common.replace(/(`[^`]*`)|~~[^~]+~~|<\/?[a-zA-Z][^<>]*>/g, (markup, code) => {
      if (code || /^<https?:/.test(markup)) return markup;
      const [, target] = /\b(?:href|src)="([^"{]+)"/.exec(markup) ?? [];
      const standIn = /^<\/?(code|tt|kbd)>/.test(markup) ? "`" : target ? `[](${target})` : " ";
      return standIn + markup.replace(/[^\n]/g, "");
    }).replace(/\\([_*$<>[\]])/g, "$1");
  }
}

/** What an attribute of a component says to the reader. Only line ends are kept of the rest. */
function labelOf(whole: string, key?: string, quoted?: string, braced?: string): string {
  const value = quoted ?? braced;
  if (/^default/.test(key ?? "")) return ` default: \`${value}\``;
  if (/^(path|name|query|body|header|param)$/.test(key ?? "")) return ` \`${value}\``;
  if (key === "href") return ` [](${value})`;
  return /^(title|label|text)$/.test(key ?? "") ? ` ${value}` : whole.replace(/[^\n]/g, "");
}
