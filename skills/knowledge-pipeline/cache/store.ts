/** Cache files: a line with version, key and checksum, then the content. Anything amiss is a miss. */

import { join } from "node:path";
import { fileURLToPath } from "node:url";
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

/** The bytes saved in this slot under the same key, if they are whole. */
async function loadBytes(
  project: Project,
  slot: Slot,
): Promise<{ body: Uint8Array; checksum: string } | undefined> {
  const headLength = headOf(slot, "0".repeat(40)).length;
  using file = openIfPossible(project.root, slot);
  if (!file) return undefined;
  const head = new Uint8Array(headLength);
  file.readSync(head);
  const line = new TextDecoder().decode(head);
  if (!line.includes(slot.key)) return undefined;
  const body = new Uint8Array(Math.max(file.statSync().size - headLength, 0));
  file.readSync(body);
  const checksum = await digest(body);
  return line === headOf(slot, checksum) ? { body, checksum } : undefined;
}

/** Replaces what is in the slot, unless the run may not write. */
async function saveBytes(
  project: Project,
  slot: Slot,
  encode: () => Uint8Array<ArrayBuffer>,
): Promise<void> {
  if (!project.writable) return;
  const body = encode();
  const head = new TextEncoder().encode(headOf(slot, await digest(body)));
  writeDerivedFile(project, { path: pathOf(slot), content: [head, body] });
}

/** The value saved in this slot under the same key. */
export async function loadCached<Value>(project: Project, slot: Slot): Promise<Value | undefined> {
  const saved = await loadBytes(project, slot);
  return saved && JSON.parse(new TextDecoder().decode(saved.body)) as Value;
}

/** Replaces the slot's value, unless the run may not write. */
export function saveCached(project: Project, slot: Slot, value: unknown): Promise<void> {
  return saveBytes(project, slot, () => new TextEncoder().encode(JSON.stringify(value)));
}

/** Lends the slot's index. It may be tens of megabytes, so a few changed rows are saved beside it. */
export async function withIndex<Result>(
  project: Project,
  slot: Slot,
  use: (index: FileIndex) => Promise<Result>,
): Promise<Result> {
  const whole = await loadBytes(project, slot);
  const recentSlot = whole && { name: `${slot.name}-recent`, key: whole.checksum };
  const recent = recentSlot && await loadBytes(project, recentSlot);
  const index = new FileIndex(whole?.body, recent?.body);
  const result = await use(index);
  if (!index.isModified || !project.writable) return result;
  const changes = recentSlot && index.encodeRecent();
  if (changes) await saveBytes(project, recentSlot, () => changes);
  else await saveBytes(project, slot, () => index.encode());
  return result;
}

function stampsBelow(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? stampsBelow(`${folder}${name}/`) : `${name} ${rawStampAt(folder + name)}`
  );
}

function pathOf({ name }: Slot): string {
  return `${CACHE_FOLDER}/${name}.cache`;
}

function headOf({ key }: Slot, checksum: string): string {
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
