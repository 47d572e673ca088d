/** Markdown as plain passages, each knowing the headings above it. Code blocks are left out. */

import MarkdownIt, { type Token } from "markdown-it";

/** A heading, paragraph, list item or table row. */
export interface Passage {
  kind: "heading" | "paragraph" | "item" | "row";
  /** Its text with the line breaks of the source. For a row, its first cell. */
  text: string;
  line: number;
  /** The headings it stands under, outermost first. */
  headings: readonly string[];
  /** Shared by the items of one list or the rows of one table. */
  group?: Group;
  /** The cells of a row. */
  cells?: string[];
}

/** A list or a table. */
export interface Group {
  /** The paragraph or item that leads into it. */
  introduction?: Passage;
  /** The header of a table. */
  columns?: string[];
}

const parser = new MarkdownIt({ html: true });

/** The passages of `markdown`, which starts on line `firstLine` of its file. */
export function passagesOf(markdown: string, firstLine = 1): Passage[] {
  const passages: Passage[] = [];
  const groups: Group[] = [];
  const outline: string[] = [];
  let headings: string[] = [];
  let cells: string[] = [];
  let line = firstLine;
  const blocks = parser.parse(markdown, {});
  for (const [index, block] of blocks.entries()) {
    const opener = blocks[index - 1];
    const group = groups.at(-1);
    if (block.map) line = firstLine + block.map[0];
    if (/^(bullet_list|ordered_list|table)_open$/.test(block.type)) {
      const previous = passages.at(-1);
      const leadsIn = previous?.kind === "paragraph" || (group && previous?.kind === "item");
      groups.push({ introduction: leadsIn ? previous : undefined });
    } else if (/^(bullet_list|ordered_list|table)_close$/.test(block.type)) {
      groups.pop();
    } else if (block.type === "tr_close" && group) {
      if (!group.columns) group.columns = cells;
      else passages.push({ kind: "row", text: cells[0], cells, line, headings, group });
      cells = [];
    } else if (block.type !== "inline") {
      continue;
    } else if (opener.type === "heading_open") {
      const depth = Number(opener.tag.slice(1));
      outline.length = depth - 1;
      const text = plainText(block);
      passages.push({ kind: "heading", text, line, headings: outline.filter(Boolean) });
      outline.push(text);
      headings = outline.filter(Boolean);
    } else if (opener.type === "paragraph_open") {
      const startsItem = blocks[index - 2]?.type === "list_item_open";
      const text = plainText(block);
      if (startsItem) passages.push({ kind: "item", text, line, headings, group });
      else passages.push({ kind: "paragraph", text, line, headings });
    } else {
      cells.push(plainText(block));
    }
  }
  return passages;
}

function plainText(inline: Token): string {
  let text = "";
  let struck = false;
  for (const token of inline.children ?? []) {
    if (token.type === "s_open" || token.type === "s_close") struck = token.type === "s_open";
    else if (token.type === "softbreak" || token.type === "hardbreak") text += "\n";
    else if (!struck && (token.type === "text" || token.type === "code_inline")) {
      text += token.content;
    } else if (/^<br\b/i.test(token.content)) text += " ";
  }
  return text.replace(/[^\S\n]+/g, " ").trim();
}
