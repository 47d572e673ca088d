/** Outside text as file names. */

import { unescape } from "node:querystring";

const SLUG_LENGTH = 50;
/** File systems allow 255 bytes; the rest is for a number, `.meta.yaml` and the temporary name. */
const STEM_BYTES = 200;

/** Lower-case letters and digits of any script between hyphens, at most 50; it may be empty. */
export function slugOf(text: string): string {
  const kept = text.slice(0, 1000).normalize("NFC").toLowerCase().replace(/[\s_/–—]+/g, "-")
    .replace(/[^\p{L}\p{N}\p{M}-]/gu, "").replace(/-+/g, "-").replace(/^-/, "");
  return [...kept].slice(0, SLUG_LENGTH).join("").replace(/-$/, "");
}

/** The slug of a source that has no title. */
export function slugOfUrl({ host, pathname }: URL): string {
  return slugOf(`${host.replace(/^www\./, "")}${unescape(pathname)}`.replace(/[.:]/g, " "));
}

/** `name` as the start of a file name that is legal, visible and not a path on any system. */
export function safeStem(name: string): string {
  const legal = name.slice(0, 1000).toWellFormed().normalize("NFC").replace(/[/\\]/g, "-")
    .replace(/\s+/g, " ").replace(/[:*?"<>|\p{Cc}\p{Cf}]/gu, "").replace(/^[-. ]+/, "");
  const { read } = new TextEncoder().encodeInto(legal, new Uint8Array(STEM_BYTES));
  const stem = legal.slice(0, read).replace(/[. ]+$/, "") || "untitled";
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(stem) ? `_${stem}` : stem;
}
