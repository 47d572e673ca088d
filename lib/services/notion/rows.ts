/** A database's rows as a table block, so that the writer of tables serves for them too. */

import { notionPageUrl } from "./links.ts";
import type { NotionBlock, RichText } from "./types.ts";

/** A database with more rows is cut short, with a warning. */
export const MAX_ROWS = 1000;

/** One page of a database. */
export interface Row {
  id: string;
  title: string;
  /** Its other columns, by name. */
  columns: Record<string, string>;
}

/** A table whose first column links to each row's page; nothing if there are no rows. */
export function tableOfRows(titleColumn: string, rows: readonly Row[]): NotionBlock[] {
  if (rows.length === 0) return [];
  // Notion keeps the order of columns with each view, not with the data.
  const names = [...new Set(rows.flatMap(({ columns }) => Object.keys(columns)))].sort();
  const header = [titleColumn, ...names].map((name) => ({ plain_text: name }));
  const body = rows.map(({ id, title, columns }) => [
    { plain_text: title || "Untitled", href: notionPageUrl(id) },
    ...names.map((name) => ({ plain_text: Object.hasOwn(columns, name) ? columns[name] : "" })),
  ]);
  const children = [header, ...body].map(tableRow);
  return [{ type: "table", table: { has_column_header: true }, children }];
}

/** The warning about a database that was cut short. */
export function cutShortWarning(title: string): string {
  return `Only the first ${MAX_ROWS} rows of the database "${title}" were read`;
}

function tableRow(cells: RichText[]): NotionBlock {
  return { type: "table_row", table_row: { cells: cells.map((cell) => [cell]) } };
}
