/**
 * The meta file of a report. It is flat, so it is written without the YAML library, whose start
 * would take a tenth of the whole search.
 */

import { META_VERSION } from "../../output/meta_format.ts";

const PLAIN = /^(?!(true|false|null|yes|no|on|off|y|n)$)[a-z]([\w ./-]*\w)?$/i;
/** What JSON leaves as it is and YAML does not allow, or takes for a line break. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

export type MetaFields = Record<string, string | number | undefined>;

/** YAML with a line for the version and for each field that has a value. */
export function renderMeta(fields: MetaFields): string {
  return Object.entries<string | number | undefined>({ version: META_VERSION, ...fields })
    .map(([key, value]) => value === undefined ? "" : `${key}: ${scalar(value)}\n`).join("");
}

/** Whether `meta` is that of `query`, letter case and spacing aside. */
export function isMetaOf(meta: string, query: string): boolean {
  const bare = (text: string): string =>
    text.trim().replace(/^(["'])(.*)\1$/, "$2").replace(/\s+/g, " ").trim().toLowerCase();
  const written = /^query_raw:(.*)/m.exec(meta)?.[1];
  return written !== undefined && bare(written) === bare(scalar(query));
}

function scalar(value: string | number): string {
  if (typeof value === "number" || PLAIN.test(value)) return String(value);
  return JSON.stringify(value)
    .replace(UNPRINTABLE, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
