/** Cache files: a line with version, key and checksum, then JSON. Anything amiss is a miss. */

import { join } from "node:path";
import { rethrowIfDenied } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import { assertConfined } from "../../../lib/files/write.ts";
import { CACHE_FOLDER } from "../layout.ts";
import { type Project, writeKnowledgeFile } from "../project.ts";
import { digest } from "./digest.ts";

const VERSION = 1;
const MAX_CACHE_BYTES = 256 * MIB;

/** A cache file, and the digest of everything that its value depends on. */
export interface Slot {
  name: string;
  key: string;
}

/** The value saved in this slot under the same key, if it is whole. */
export async function loadCached<Value>(project: Project, slot: Slot): Promise<Value | undefined> {
  const bytes = readIfPossible(project.root, slot);
  if (!bytes) return undefined;
  const decoder = new TextDecoder();
  const bodyStart = bytes.indexOf(0x0a) + 1;
  const head = decoder.decode(bytes.subarray(0, bodyStart));
  if (!head.includes(slot.key)) return undefined;
  const body = bytes.subarray(bodyStart);
  if (head !== headOf(slot, await digest(body))) return undefined;
  return JSON.parse(decoder.decode(body)) as Value;
}

/** Replaces the slot's value, unless the run may not write. */
export async function saveCached(project: Project, slot: Slot, value: unknown): Promise<void> {
  if (!project.writable) return;
  const encoder = new TextEncoder();
  const body = encoder.encode(JSON.stringify(value));
  const head = encoder.encode(headOf(slot, await digest(body)));
  const content = new Uint8Array(head.length + body.length);
  content.set(head);
  content.set(body, head.length);
  writeKnowledgeFile(project, { path: pathOf(slot), content });
}

function pathOf({ name }: Slot): string {
  return `${CACHE_FOLDER}/${name}.cache`;
}

function headOf({ key }: Slot, checksum: string): string {
  return `lorekit-cache ${VERSION} ${key} ${checksum}\n`;
}

function readIfPossible(root: string, slot: Slot): Uint8Array<ArrayBuffer> | undefined {
  const path = join(root, pathOf(slot));
  try {
    assertConfined(root, path);
    const { isFile, size } = Deno.statSync(path);
    return isFile && size <= MAX_CACHE_BYTES ? Deno.readFileSync(path) : undefined;
  } catch (error) {
    rethrowIfDenied(error);
    return undefined;
  }
}
