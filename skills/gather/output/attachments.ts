/** The files that come with a page, which all sources keep in one folder. */

import { Buffer } from "node:buffer";
import { basename, extname, join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { ensureFolder, writeAtomic } from "../../../lib/files/write.ts";
import { safeStem } from "./names.ts";

/**
 * Saves a file and gives its path below `folder`. A name is shared only by equal content, so no
 * file is overwritten and a refresh arrives at the same names.
 */
export function saveAttachment(folder: string, name: string, bytes: Uint8Array): string {
  ensureFolder(folder, join(folder, "attachments"));
  const extension = /^\.\w{1,10}$/.exec(extname(name))?.[0] ?? "";
  const stem = safeStem(basename(name, extension));
  for (let number = 1;; number++) {
    const relative = `attachments/${stem}${number === 1 ? "" : `_${number}`}${extension}`;
    const path = join(folder, relative);
    if (!lstatIfPresent(path)) writeAtomic(path, bytes, { within: folder });
    else if (!hasContent(path, bytes)) continue;
    return relative;
  }
}

/** Whether `path` is a plain file of exactly these bytes. */
export function hasContent(path: string, bytes: Uint8Array): boolean {
  const info = lstatIfPresent(path);
  return info?.isFile === true && info.size === bytes.length &&
    Buffer.compare(Deno.readFileSync(path), bytes) === 0;
}
