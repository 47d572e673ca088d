/** Links to Notion pages. */

import { ServiceError } from "../../http/errors.ts";

const ID_AT_END = /([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})$/i;

/** Whether `address` is on a host where Notion keeps pages. It may still hold no id. */
export function isNotionLink(address: string): boolean {
  const url = URL.parse(address.trim());
  if (!url || !/^https?:$/.test(url.protocol)) return false;
  return /(^|\.)notion\.(so|site)$|^app\.notion\.com$/.test(url.hostname) ||
    (/^(www\.)?notion\.com$/.test(url.hostname) && idIn(url.pathname) !== undefined);
}

/**
 * The dashed id of the page that a link, or a bare id, names. A published site's custom path, such
 * as `acme.notion.site/handbook`, holds none.
 */
export function notionPageId(address: string): string | undefined {
  // A link lifted from prose often brings its sentence's punctuation along.
  const text = address.trim().replace(/[)\]>.,;:!?'"]{1,8}$/, "");
  if (/^[0-9a-f-]{32,36}$/i.test(text)) return idIn(text);
  if (!isNotionLink(text)) return undefined;
  const url = new URL(text.replaceAll("&amp;", "&"));
  // `p` is the page that was open on top of the one in the path. A fragment is only a block.
  return idIn(url.searchParams.get("p") ?? "") ?? idIn(url.pathname);
}

/** As {@link notionPageId}, but a link without an id is a `ServiceError` that says what to do. */
export function requirePageId(address: string): string {
  const id = notionPageId(address);
  if (id) return id;
  const advice = 'use "Copy link" in Notion, which gives an address that ends in the id';
  throw new ServiceError("invalid", `The link holds no Notion page id: ${advice}`);
}

/** The address of the page with this id. */
export function notionPageUrl(id: string): string {
  return `https://www.notion.so/${id.replaceAll("-", "")}`;
}

function idIn(path: string): string | undefined {
  return ID_AT_END.exec(path.replace(/\/$/, ""))?.slice(1).join("-").toLowerCase();
}
