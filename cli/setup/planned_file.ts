/** A change to one file, worked out in full before anything is written. */

import { join } from "node:path";
import { InputError, messageOf } from "../../lib/errors.ts";
import { MIB, readTextIfPresent } from "../../lib/files/text.ts";
import { assertConfined, writeAtomic } from "../../lib/files/write.ts";
import { isMapping } from "../../lib/mapping.ts";

const MAX_FILE_BYTES = 4 * MIB;
const BOM = "\ufeff";

export type JsonObject = Record<string, unknown>;

export interface PlannedFile {
  /** Relative to the project. */
  path: string;
  action: "created" | "updated" | "unchanged" | "kept";
  /** Absent where nothing is to be written. */
  content?: string;
}

/** `change` is given the file's text with plain line ends; its BOM and CRLF are put back. */
export function planText(
  root: string,
  path: string,
  change: (text: string | undefined) => string,
): PlannedFile {
  const location = join(root, path);
  assertConfined(root, location);
  const text = readTextIfPresent(location, { maxBytes: MAX_FILE_BYTES, label: path });
  const changed = change(text);
  if (text === undefined) return { path, action: "created", content: changed };
  if (changed === text) return { path, action: "unchanged" };
  const saved = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(location));
  const content = saved.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed;
  return { path, action: "updated", content: (saved.startsWith(BOM) ? BOM : "") + content };
}

/** `change` alters the object in place. A file whose value stays the same is not touched. */
export function planJson(
  root: string,
  path: string,
  change: (value: JsonObject) => void,
): PlannedFile {
  return planText(root, path, (text = "") => {
    try {
      const value = asObject(JSON.parse(text.trim() || "{}"), "it");
      const before = JSON.stringify(value);
      change(value);
      if (JSON.stringify(value) === before) return text;
      return `${JSON.stringify(value, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
    } catch (error) {
      throw new InputError(
        `Cannot add to "${path}": ${messageOf(error)}. Mend it and run again; nothing was changed`,
      );
    }
  });
}

export function asObject(value: unknown, name: string): JsonObject {
  if (isMapping(value)) {
    return value as JsonObject;
  }
  throw new Error(`${name} is not a JSON object`);
}

export function writePlanned(root: string, { path, action, content }: PlannedFile): void {
  if (content === undefined) return;
  const location = join(root, path);
  // Settings may hold tokens, and a replaced file would be readable by everyone.
  const mode = action === "updated" ? Deno.statSync(location).mode : null;
  writeAtomic(location, content, { within: root });
  if (mode !== null && Deno.build.os !== "windows") Deno.chmodSync(location, mode & 0o777);
}
