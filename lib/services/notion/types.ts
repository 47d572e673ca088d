/** Notion's blocks in the official API's shape, as far as Markdown needs them. */

/** A run of text, a mention or a formula. `plain_text` is what shows. */
export interface RichText {
  type?: string;
  plain_text?: string;
  /** An address, or a path within Notion. */
  href?: string | null;
  annotations?: { bold?: boolean; italic?: boolean; strikethrough?: boolean; code?: boolean };
  text?: { content?: string; link?: { url?: string } | null };
  equation?: { expression?: string };
}

/** What a block holds under the key that its type names. Each type uses a few of these. */
export interface BlockContent {
  rich_text?: RichText[];
  caption?: RichText[];
  /** Plain for a child page or database; rich for meeting notes. */
  title?: string | RichText[];
  checked?: boolean;
  list_start_index?: number;
  language?: string;
  expression?: string;
  icon?: { emoji?: string } | null;
  url?: string;
  name?: string;
  external?: { url?: string };
  file?: { url?: string };
  has_column_header?: boolean;
  cells?: RichText[][];
  page_id?: string;
  database_id?: string;
  synced_from?: { block_id?: string } | null;
  /** What an `unsupported` block really is. */
  block_type?: string;
}

/** A block with its children attached. One without a type could not be read. */
export interface NotionBlock {
  id?: string;
  type?: string;
  has_children?: boolean;
  children?: NotionBlock[];
  /** A {@link BlockContent}, under the key that `type` names. */
  [key: string]: unknown;
}

/** A page as Markdown. */
export interface NotionPage {
  id: string;
  title: string;
  /** The body, without the title. */
  markdown: string;
  /** The filled-in columns of a database row, as text. */
  properties: Record<string, string>;
  /** What could not be read, if anything. */
  warnings: string[];
}

/** The content of `block`. */
export function contentOf(block: NotionBlock): BlockContent {
  return (block[block.type ?? ""] ?? {}) as BlockContent;
}
