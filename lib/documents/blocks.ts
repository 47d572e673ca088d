/**
 * A document of any format as blocks of text that keep their lines and know what stands above them.
 * @module
 */
import { formatOf } from "./catalogue.ts";
import { diagramBlocks, envBlocks, textBlocks } from "./_text_blocks.ts";

/** A heading, paragraph, list item, table row, or one line of code. */
export interface Block {
  kind: "heading" | "paragraph" | "item" | "row" | "code";
  /** With the line breaks of the source. Code spans and links are written as in Markdown. */
  text: string;
  line: number;
  /** The headings above it, outermost first. A field of a reference counts as one. */
  headings: readonly string[];
  /** What leads into it, nearest first: the item that holds it, the sentence before its list. */
  leads: readonly string[];
  /** The header of a row's table. The row's text has a `|` between its cells. */
  columns?: readonly string[];
  /** The language of a line of code or of a diagram, where its block names one. */
  language?: string;
}

/** The blocks of the document at `path`. What is in no known format is read as Markdown. */
export async function blocksOf(path: string, text: string): Promise<Block[]> {
  const format = formatOf(path) ?? "markdown";
  if (format === "html") return (await import("./_html_blocks.ts")).htmlBlocks(text);
  if (format === "env") return envBlocks(text);
  return format === "diagram" ? diagramBlocks(text) : textBlocks(text, format);
}

/** The line of the character at `offset` in a block's text. */
export function lineAt({ text, line }: Pick<Block, "text" | "line">, offset: number): number {
  return line + text.slice(0, offset).split("\n").length - 1;
}

/** A block's text as it is read out: no markup, and links by their labels. */
export function plainText(text: string): string {
  return text.replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1").replace(
    /`+|\*{1,3}(?=\S)|(?<=\S)\*+/g,
    "",
  );
}
