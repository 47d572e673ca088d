/** Notion's blocks as plain Markdown, with none of Notion's own tags. */

import { listItem, writeSpans } from "../../markdown/spans.ts";
import {
  blockQuote,
  codeBlock,
  escapeLine,
  link,
  paragraphs,
  table,
} from "../../markdown/write.ts";
import { notionPageUrl } from "./links.ts";
import { plainText, richTextToMarkdown } from "./rich_text.ts";
import { type BlockContent, contentOf, type NotionBlock, type RichText } from "./types.ts";

/** Blocks nested deeper than this are marked as missing. */
export const MAX_DEPTH = 50;

interface Parts {
  block: NotionBlock;
  content: BlockContent;
  /** The block's own rich text, as Markdown. */
  text: string;
  /** Its children, as Markdown. */
  children: string;
  /** Its number, if it is in a numbered list. */
  number: number;
}

type Writer = (parts: Parts) => string;

const flow: Writer = ({ text, children }) => paragraphs([text, children]);
const nothing: Writer = () => "";

const WRITERS = new Map(Object.entries<Writer>({
  paragraph: flow,
  heading_1: heading("#"),
  heading_2: heading("##"),
  heading_3: heading("###"),
  heading_4: heading("####"),
  bulleted_list_item: (parts) => listItem("-", itemBody(parts)),
  numbered_list_item: (parts) => listItem(`${parts.number}.`, itemBody(parts)),
  to_do: (parts) => listItem("-", `[${parts.content.checked ? "x" : " "}] ${itemBody(parts)}`),
  toggle: ({ content, children }) => paragraphs([inBold(content.rich_text), children]),
  quote: (parts) => blockQuote(flow(parts)),
  callout: (parts) => blockQuote(`${parts.content.icon?.emoji ?? ""} ${flow(parts)}`.trim()),
  code,
  equation: ({ content }) => `$$\n${(content.expression ?? "").replace(/\n+/g, "\n").trim()}\n$$`,
  divider: () => "---",
  table: grid,
  table_row: nothing,
  column_list: flow,
  column: flow,
  tab: flow,
  synced_block: flow,
  template: flow,
  child_page: subpage,
  child_database: subpage,
  link_to_page: subpage,
  bookmark: media,
  embed: media,
  link_preview: media,
  image: media,
  video: media,
  audio: media,
  pdf: media,
  file: media,
  meeting_notes: meeting,
  transcription: meeting,
  // These two only repeat the page's place and headings.
  breadcrumb: nothing,
  table_of_contents: nothing,
}));

/** The Markdown of `blocks` and their `children`. What cannot be shown leaves a comment. */
export function blocksToMarkdown(blocks: readonly NotionBlock[]): string {
  return sequence(blocks, 0);
}

function sequence(blocks: readonly NotionBlock[], depth: number): string {
  const pieces: string[] = [];
  let previous: NotionBlock | undefined;
  let number = 0;
  for (const block of blocks) {
    const content = contentOf(block);
    number = content.list_start_index ?? (previous?.type === block.type ? number + 1 : 1);
    const markdown = !block.type || depth > MAX_DEPTH
      ? remark("missing block", block.id)
      : (WRITERS.get(block.type) ?? unsupported)({
        block,
        content,
        number,
        text: richTextToMarkdown(content.rich_text),
        children: sequence(block.children ?? [], depth + 1),
      });
    const continuesList = isItem(block) && previous?.type === block.type;
    if (markdown && pieces.length > 0) pieces.push(continuesList ? "\n" : "\n\n");
    if (markdown) pieces.push(markdown);
    previous = block;
  }
  return pieces.join("");
}

function heading(marks: string): Writer {
  return ({ text, children }) =>
    paragraphs([
      text && `${marks} ${text.replace(/\n+/g, " ").replace(/ (#+)$/, " \\$1")}`,
      children,
    ]);
}

function itemBody({ block, text, children }: Parts): string {
  const nestsList = /^(?:-|1\.) /.test(children) && isItem(block.children?.[0]);
  return [text, children].filter(Boolean).join(nestsList ? "\n" : "\n\n");
}

function code({ content }: Parts): string {
  const language = content.language?.toLowerCase().replace("plain text", "");
  const fenced = codeBlock(plainText(content.rich_text), language);
  return paragraphs([fenced, richTextToMarkdown(content.caption)]);
}

function grid({ block, content, children }: Parts): string {
  const rows = (block.children ?? []).filter(({ type }) => type === "table_row")
    .map((row) => (contentOf(row).cells ?? []).map((cell) => richTextToMarkdown(cell)));
  if (rows.length === 0) return children;
  const markdown = content.has_column_header ? table(rows[0], rows.slice(1)) : table([], rows);
  return paragraphs([markdown, children]);
}

function subpage({ block, content, children }: Parts): string {
  const id = content.page_id ?? content.database_id ?? block.id ?? "";
  const title = plainText(content.title) ||
    (block.type === "link_to_page" ? "Linked page" : "Untitled");
  return paragraphs([link(escapeLine(title), notionPageUrl(id)), children]);
}

function media({ block, content }: Parts): string {
  const url = content.url || content.external?.url || content.file?.url;
  const caption = plainText(content.caption);
  if (!url) return paragraphs([remark("missing file", block.id), escapeLine(caption)]);
  if (block.type === "image") return `!${link(escapeLine(caption), url)}`;
  // A hosted file's address ends in a long signature, which makes a poor label.
  const name = content.name || (content.file ? url.split("?")[0].split("/").at(-1) : url);
  return writeSpans([{ text: (caption || name || url).replace(/\s+/g, " "), href: url }]);
}

function meeting({ content, children }: Parts): string {
  return paragraphs([inBold([{ plain_text: plainText(content.title) }]), children]);
}

function unsupported(parts: Parts): string {
  return paragraphs([
    remark("unsupported", parts.content.block_type ?? parts.block.type),
    flow(parts),
  ]);
}

function inBold(runs: RichText[] = []): string {
  return richTextToMarkdown(
    runs.map((run) => ({ ...run, annotations: { ...run.annotations, bold: true } })),
  );
}

function remark(what: string, name = "unknown"): string {
  return `<!-- ${what}: ${name.replace(/[^\w-]/g, "")} -->`;
}

function isItem(block: NotionBlock | undefined): boolean {
  return /^(bulleted_list_item|numbered_list_item|to_do)$/.test(block?.type ?? "");
}
