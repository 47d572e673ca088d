/** Pieces of Markdown in which outside text stays text. */

/** Escapes what would be markup within a line. An underscore inside a word is not. */
export function escapeInline(text: string): string {
  return text.replace(
    /[\\`*[\]<~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
    "\\$&",
  );
}

/** Escapes plain text of any number of lines, including what would start a block. */
export function escapeText(text: string): string {
  return escapeInline(text)
    .replace(/^([ \t]*)(#{1,6}(?=\s|$)|>|[-+](?=\s|$)|[-=](?=[-= \t]*$))/gm, "$1\\$2")
    .replace(/^([ \t]*\d{1,9})([.)])(?=\s|$)/gm, "$1\\$2");
}

/** Plain text on one line, for a heading, a link's label or a table cell. */
export function escapeLine(text: string): string {
  return escapeText(text.replace(/\s+/g, " ").trim());
}

/** A code span. */
export function inlineCode(text: string): string {
  const line = text.replace(/[\r\n]+/g, " ");
  const ticks = backticksBeyond(line, 1);
  const padding = /^`|`$/.test(line) || line === "" ? " " : "";
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

/** A fenced block that `code` cannot close. */
export function codeBlock(code: string, language = ""): string {
  const fence = backticksBeyond(code, 3);
  return `${fence}${language.replace(/[`\s]/g, "")}\n${code.replace(/\n$/, "")}\n${fence}`;
}

/** A link whose `label` is Markdown already. */
export function link(label: string, url: string): string {
  const target = url.replace(/[<>\\\r\n]/g, encodeURIComponent);
  return /[\s()]/.test(target) ? `[${label}](<${target}>)` : `[${label}](${target})`;
}

/** A block quote of text that is Markdown already. */
export function blockQuote(markdown: string): string {
  return markdown.split(/\r\n?|\n/).map((line) => line ? `> ${line}` : ">").join("\n");
}

/** A pipe table of cells that are Markdown already. Its width is that of the widest row. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), header.length);
  const cell = (text = ""): string => text.replaceAll("|", "\\|").replace(/\r\n?|\n/g, "<br>");
  const line = (cells: readonly string[]): string =>
    `| ${Array.from({ length: width }, (_, column) => cell(cells[column])).join(" | ")} |`;
  return [header, Array<string>(width).fill("---"), ...rows].map(line).join("\n");
}

function backticksBeyond(text: string, atLeast: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), atLeast));
}

/** The parts that are not empty, with a blank line between them. */
export function paragraphs(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
