/**
 * The blocks of a published page in the shape of the official API, so that one writer serves both.
 */

import { ServiceError } from "../../../lib/http/errors.ts";
import { MAX_DEPTH } from "../../../lib/services/notion/markdown.ts";
import { plainText } from "../../../lib/services/notion/rich_text.ts";
import type { BlockContent, NotionBlock, RichText } from "../../../lib/services/notion/types.ts";
import { childIdsOf, type NotionRecord, type Records } from "./records.ts";
import { nameOf, toRichText } from "./text.ts";

/** Synced blocks can repeat one another, so the tree may be far larger than its records. */
const MAX_BLOCKS = 200_000;

/** The types whose official name differs. */
const OFFICIAL_TYPES = new Map(Object.entries({
  text: "paragraph",
  header: "heading_1",
  sub_header: "heading_2",
  sub_sub_header: "heading_3",
  header_4: "heading_4",
  bulleted_list: "bulleted_list_item",
  numbered_list: "numbered_list_item",
  page: "child_page",
  collection_view: "child_database",
  collection_view_page: "child_database",
  alias: "link_to_page",
  transclusion_container: "synced_block",
  transclusion_reference: "synced_block",
  factory: "template",
}));

/**
 * The blocks with these ids, and how many among and below them could not be read. `tables` has the
 * rows of each block that shows a database.
 */
export function toBlocks(
  ids: string[],
  records: Records,
  tables: ReadonlyMap<string, NotionBlock[]>,
): { blocks: NotionBlock[]; missing: number } {
  let missing = 0;
  let count = 0;

  function convert(id: string, ancestors: string[]): NotionBlock[] {
    if (++count > MAX_BLOCKS) {
      throw new ServiceError("invalid", `The page has over the limit of ${MAX_BLOCKS} blocks`);
    }
    const record = records.get(id);
    if (!record?.type || ancestors.includes(id) || ancestors.length > MAX_DEPTH) {
      missing++;
      return [{ id }];
    }
    if (record.alive === false) return [];
    const content = contentOf(id, records, records.get(ancestors.at(-1) ?? ""));
    const type = OFFICIAL_TYPES.get(record.type) ?? (isEmbed(record) ? "embed" : record.type);
    const children = tables.get(id) ??
      childIdsOf(record).flatMap((child) => convert(child, [...ancestors, id]));
    return [{ [type]: content, id, type, children }];
  }

  const blocks = ids.flatMap((id) => convert(id, []));
  return { blocks, missing };
}

/** Every field that some type uses; the writer picks those of the block's own. */
function contentOf(id: string, records: Records, parent?: NotionRecord): BlockContent {
  const { type, properties = {}, format = {} } = records.get(id)!;
  const text = (key: string): RichText[] => toRichText(properties[key], records);
  const plain = (key: string): string => plainText(text(key));
  const target = format.alias_pointer?.id;
  const source = plain("link") || plain("source") || format.display_source || format.original_url;
  // An icon that is a picture is an address, not an emoji.
  const emoji = /[/:]/.test(format.page_icon ?? "") ? undefined : format.page_icon;
  return {
    rich_text: text("title"),
    title: nameOf(target ?? id, records),
    name: plain("title"),
    caption: text("caption"),
    expression: plain("title"),
    checked: plain("checked") === "Yes",
    language: plain("language"),
    list_start_index: format.list_start_index,
    icon: { emoji },
    url: source && addressOf(source, { id, type }),
    page_id: target,
    has_column_header: format.table_block_column_header,
    cells: (parent?.format?.table_block_column_order ?? Object.keys(properties)).map(text),
  };
}

/** Each outside service has a block type of its own, such as `figma` or `tweet`. */
function isEmbed({ type = "", properties, format }: NotionRecord): boolean {
  const hasAddress = Boolean(properties?.source ?? format?.original_url);
  return hasAddress && !/^(image|video|audio|pdf|file|bookmark)$/.test(type);
}

/** An upload has no address of its own; Notion's site signs one when this is opened. */
function addressOf(source: string, { id, type }: { id: string; type?: string }): string {
  if (source.startsWith("/")) return `https://www.notion.so${source}`;
  if (!/^attachment:|secure\.notion-static\.com|prod-files-secure/.test(source)) return source;
  const route = type === "image" ? "image" : "signed";
  return `https://www.notion.so/${route}/${encodeURIComponent(source)}?table=block&id=${id}`;
}
