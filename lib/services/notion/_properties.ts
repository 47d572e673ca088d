/** A page's title, and the columns that it has as a database's row. */

import { plainText } from "./rich_text.ts";
import type { RichText } from "./types.ts";

export type Properties = Record<string, { type?: string; [type: string]: unknown }>;

/** The title is the property of type `title`, whatever it is called. */
export function titleColumnOf(properties: Properties): string {
  return Object.keys(properties).find((name) => properties[name].type === "title") ?? "";
}

export function titleOf(properties: Properties): string {
  return plainText(properties[titleColumnOf(properties)]?.title as RichText[] | undefined);
}

export function columnsOf(properties: Properties): Record<string, string> {
  const columns = Object.entries(properties).filter(([, { type }]) => type !== "title")
    .map(([name, property]) => [name, textOf(property)]);
  return Object.fromEntries(columns.filter(([, text]) => text));
}

/** Values are scalars, named things, dates, lists of those, or wrappers that name their type. */
function textOf(value: unknown, depth = 0): string {
  if (value === null || value === undefined || depth > 6) return "";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) {
    if (value[0]?.plain_text !== undefined) return plainText(value);
    return value.map((item) => textOf(item, depth + 1)).filter(Boolean).join(", ");
  }
  const fields = value as Record<string, unknown>;
  if (typeof fields.name === "string") return fields.name;
  if (fields.start) return [fields.start, fields.end].filter(Boolean).join(" to ");
  if (typeof fields.type === "string") return textOf(fields[fields.type], depth + 1);
  return [fields.prefix, fields.number].filter(Boolean).join("-");
}
