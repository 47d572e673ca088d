/** The records of the API behind published pages, which Notion does not document. */

/** A run of text with its styles, each a code and perhaps a value. */
export type Run = [text: string, styles?: [code: string, value?: unknown][]];

/** A block, or with only a name, a user or a database. */
export interface NotionRecord {
  type?: string;
  alive?: boolean;
  properties?: Record<string, Run[] | undefined>;
  content?: string[];
  collection_id?: string;
  view_ids?: string[];
  space_id?: string;
  /** The columns of a database, by the keys of its rows' properties. */
  schema?: Record<string, { name?: string; type?: string }>;
  name?: string | Run[];
  given_name?: string;
  family_name?: string;
  format?: {
    page_icon?: string;
    display_source?: string;
    original_url?: string;
    list_start_index?: number;
    table_block_column_order?: string[];
    table_block_column_header?: boolean;
    collection_pointer?: { id?: string };
    alias_pointer?: { id?: string };
    transclusion_reference_pointer?: { id?: string };
  };
}

/** Records by table and id, as they arrive. */
export type RecordMap = Record<string, Record<string, { value?: Wrapped } | null> | null>;

/** Since February 2026 a record may lie one level deeper. */
type Wrapped = NotionRecord & { value?: NotionRecord };

/** The record with an id. Ids are unique across tables. */
export type Records = Map<string, NotionRecord>;

/** Adds the records of a reply. One that may not be read arrives without a value. */
export function addRecords(records: Records, recordMap: RecordMap = {}): void {
  for (const table of ["block", "notion_user", "collection"]) {
    for (const [id, entry] of Object.entries(recordMap[table] ?? {})) {
      const record = entry?.value?.value ?? entry?.value;
      if (record && (table !== "block" || record.type)) records.set(id, record);
    }
  }
}

/** The ids of the blocks that show within a block. Those of another page do not. */
export function childIdsOf({ type, content = [], format }: NotionRecord): string[] {
  if (type === "page" || type === "collection_view_page") return [];
  const original = format?.transclusion_reference_pointer?.id;
  return original ? [original] : content;
}

/** The id of the database that a block shows, if it shows one. */
export function collectionIdOf({ collection_id, format }: NotionRecord = {}): string | undefined {
  return collection_id ?? format?.collection_pointer?.id;
}

/** The pages and people that a block names, whose records hold their names. */
export function mentionsIn({ properties = {}, format }: NotionRecord): [string, string][] {
  const styles = Object.values(properties).flatMap((runs) => runs ?? [])
    .flatMap(([, styles = []]) => styles);
  return [["p", format?.alias_pointer?.id], ...styles].flatMap(([code, id]): [string, string][] => {
    if (typeof id !== "string") return [];
    return code === "p" ? [["block", id]] : code === "u" ? [["notion_user", id]] : [];
  });
}
