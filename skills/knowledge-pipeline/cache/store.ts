/** Cache files: a line with version, key and checksum, then the content. Anything amiss is a miss. */

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { rethrowIfDenied } from "../../../lib/errors.ts";
import { rawStampAt } from "../../../lib/files/stamp.ts";
import { MIB } from "../../../lib/files/text.ts";
import { assertConfined } from "../../../lib/files/write.ts";
import { FileIndex } from "../../../lib/index/file_index.ts";
import { DEPENDENCIES, VERSION } from "../../../lib/manifest.ts";
import { workerFolders } from "../../../lib/sandbox/own_files.ts";
import { CACHE_FOLDER } from "../layout.ts";
import { type Project, writeDerivedFile } from "../project.ts";

const FORMAT = 2;
const MAX_CACHE_BYTES = 256 * MIB;
/** Every folder whose code can change what a run finds. */
const OWN_FOLDERS = ["../", "../../../lib/"];

/** A cache file, and the digest of everything that its value depends on. */
export interface Slot {
  name: string;
  key: string;
}

/** The SHA-1 of `data` in hex. It guards against accidents, and is taken on another thread. */
export async function digest(data: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  return new Uint8Array(await crypto.subtle.digest("SHA-1", bytes)).toHex();
}

/**
 * Differs for another lorekit, and for another copy of the project: a cache that came with a
 * checkout could say anything.
 */
export function engineKeyOf({ root }: Project): Promise<string> {
  const isEditable = workerFolders().length > 0;
  const folders = isEditable ? OWN_FOLDERS.map((to) => new URL(to, import.meta.url)) : [];
  const stamps = folders.flatMap((folder) => stampsBelow(fileURLToPath(folder))).sort();
  const { ino, birthtime } = Deno.statSync(root);
  return digest(JSON.stringify([VERSION, DEPENDENCIES, import.meta.url, stamps, ino, birthtime]));
}

/** The value saved in this slot under the same key, if it is whole. */
export function loadCached<Value>(project: Project, slot: Slot): Value | undefined {
  const bytes = loadBytes(project, slot);
  return bytes && JSON.parse(new TextDecoder().decode(bytes)) as Value;
}

/** Replaces the slot's value, unless the run may not write. */
export function saveCached(project: Project, slot: Slot, value: unknown): void {
  if (project.writable) saveBytes(project, slot, new TextEncoder().encode(JSON.stringify(value)));
}

/** Lends the slot's index. It may be tens of megabytes, so a few changed rows are saved beside it. */
export async function withIndex<Result>(
  project: Project,
  slot: Slot,
  use: (index: FileIndex) => Promise<Result>,
): Promise<Result> {
  const whole = loadBytes(project, slot);
  const recentSlot = whole && { name: `${slot.name}-recent`, key: `${slot.key}+${crc32(whole)}` };
  const index = new FileIndex(whole, recentSlot && loadBytes(project, recentSlot));
  const result = await use(index);
  if (!index.isModified || !project.writable) return result;
  const recent = recentSlot && index.encodeRecent();
  if (recent) saveBytes(project, recentSlot, recent);
  else saveBytes(project, slot, index.encode());
  return result;
}

function loadBytes(project: Project, slot: Slot): Uint8Array | undefined {
  using file = openIfPossible(project.root, slot);
  if (!file) return undefined;
  const head = new Uint8Array(headOf(slot, new Uint8Array()).length);
  file.readSync(head);
  const line = new TextDecoder().decode(head);
  if (!line.includes(slot.key)) return undefined;
  const body = new Uint8Array(Math.max(file.statSync().size - head.length, 0));
  file.readSync(body);
  return line === headOf(slot, body) ? body : undefined;
}

function saveBytes(project: Project, slot: Slot, body: Uint8Array): void {
  const head = new TextEncoder().encode(headOf(slot, body));
  writeDerivedFile(project, { path: pathOf(slot), content: [head, body] });
}

function stampsBelow(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? stampsBelow(`${folder}${name}/`) : `${name} ${rawStampAt(folder + name)}`
  );
}

function pathOf({ name }: Slot): string {
  return `${CACHE_FOLDER}/${name}.cache`;
}

function headOf({ key }: Slot, body: Uint8Array): string {
  const checksum = crc32(body).toString(16).padStart(8, "0");
  return `lorekit-cache ${FORMAT} ${key} ${checksum}\n`;
}

function openIfPossible(root: string, slot: Slot): Deno.FsFile | undefined {
  const path = join(root, pathOf(slot));
  try {
    assertConfined(root, path);
    const { isFile, size } = Deno.statSync(path);
    return isFile && size <= MAX_CACHE_BYTES ? Deno.openSync(path) : undefined;
  } catch (error) {
    rethrowIfDenied(error);
    return undefined;
  }
}
