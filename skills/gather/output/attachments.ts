/** The files that come with a page, which all sources keep in one folder. */

import { Buffer } from "node:buffer";
import { basename, extname, join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { ensureFolder, writeAtomic } from "../../../lib/files/write.ts";
import type { Attachment } from "../handlers/handler.ts";
import { readAttachmentPaths } from "./meta.ts";
import { safeStem } from "./names.ts";
import { unlessDamaged } from "./stored.ts";

/** The attachments of one page. */
export class Attachments {
  /** The paths by id that the page's meta file has on record. */
  readonly earlier: ReadonlyMap<string, string>;
  /** The paths by id of those that have been attached. */
  readonly attached = new Map<string, string>();

  constructor(readonly folder: string, stem: string) {
    const paths = unlessDamaged(() => readAttachmentPaths(folder, stem)) ?? {};
    this.earlier = new Map(Object.entries(paths));
  }

  /**
   * A file that could not be downloaded keeps its earlier copy, or a fault would look like an edit.
   */
  attach({ id, name, bytes }: Attachment): string | undefined {
    const path = bytes ? saveAttachment(this.folder, name, bytes) : this.#earlierCopy(id);
    if (path && id) this.attached.set(id, path);
    return path;
  }

  #earlierCopy(id: string): string | undefined {
    // Anyone who can commit can edit a meta file, so only a path that we could have made counts.
    const path = this.earlier.get(id) ?? "";
    const isOurs = /^attachments\/[^/\\<>\p{Cc}]+$/u.test(path);
    return isOurs && lstatIfPresent(join(this.folder, path))?.isFile ? path : undefined;
  }
}

/**
 * Saves a file and gives its path below `folder`. A name is shared only by equal content, so no
 * file is overwritten and a refresh arrives at the same names.
 */
function saveAttachment(folder: string, name: string, bytes: Uint8Array): string {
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
