/** Single objects out of a pack, by reads at known places: a pack can be gigabytes long. */

import { Buffer } from "node:buffer";
import { applyDelta, Cursor, damaged, inflate, MAX_OBJECT_BYTES } from "./_encoding.ts";

const INDEX_V2 = "ff744f6300000002";
const FAN_OUT = 8;
const NAMES = FAN_OUT + 256 * 4;
const ID_BYTES = 20;
const LARGE_OFFSET = 0x8000_0000;
const OFFSET_DELTA = 6;
const REF_DELTA = 7;
/** git refuses to write a longer chain. */
const MAX_CHAIN = 4095;

/**
 * The content of object `id`, if the pack with this index has it. The format is gitformat-pack(5).
 */
export function readPacked(indexPath: string, id: string): Buffer | undefined {
  using index = Deno.openSync(indexPath);
  let offset = offsetIn(index, id);
  if (offset === undefined) return undefined;
  using pack = Deno.openSync(indexPath.replace(/\.idx$/, ".pack"));
  const deltas: Buffer[] = [];
  let held = 0;
  while (
    offset !== undefined && offset > 0 && deltas.length <= MAX_CHAIN && held <= MAX_OBJECT_BYTES
  ) {
    const { content, base } = entryAt(pack, offset);
    if (base === undefined) return deltas.reduceRight(applyDelta, content);
    deltas.push(content);
    held += content.length;
    offset = typeof base === "string" ? offsetIn(index, base) : base;
  }
  throw damaged(`The chain of deltas for ${id}`);
}

function offsetIn(index: Deno.FsFile, id: string): number | undefined {
  const head = readAt(index, 0, NAMES);
  if (head.length < NAMES || head.toString("hex", 0, FAN_OUT) !== INDEX_V2) {
    throw damaged("An index");
  }
  const wanted = Buffer.from(id, "hex");
  const countUpTo = (byte: number): number => byte < 0 ? 0 : head.readUInt32BE(FAN_OUT + byte * 4);
  const total = countUpTo(255);
  let [low, high] = [countUpTo(wanted[0] - 1), countUpTo(wanted[0])];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const order = readAt(index, NAMES + middle * ID_BYTES, ID_BYTES).compare(wanted);
    if (order < 0) low = middle + 1;
    else if (order > 0) high = middle;
    else {
      // After the names come a checksum and an offset for each, then offsets past 2 GiB.
      const offsets = NAMES + total * (ID_BYTES + 4);
      const offset = numberAt(index, offsets + middle * 4, 4);
      if (offset < LARGE_OFFSET) return offset;
      return numberAt(index, offsets + total * 4 + (offset - LARGE_OFFSET) * 8, 8);
    }
  }
  return undefined;
}

/** An entry's data and, for a delta, its base: an offset in this pack, or an id. */
function entryAt(pack: Deno.FsFile, offset: number): { content: Buffer; base?: number | string } {
  const header = new Cursor(readAt(pack, offset, 64));
  const first = header.byte();
  const type = (first >> 4) & 0x07;
  const size = (first & 0x0f) + (first & 0x80 ? header.varint() * 16 : 0);
  if (size > MAX_OBJECT_BYTES) throw damaged("An object");
  let base: number | string | undefined;
  if (type === REF_DELTA) base = Buffer.from(header.take(ID_BYTES)).toString("hex");
  if (type === OFFSET_DELTA) base = offset - distance(header);
  // The compressed length is not recorded; zlib never grows data by as much as this.
  const content = inflate(readAt(pack, offset + header.position, size + (size >> 3) + 128));
  if (content.length !== size) throw damaged("An object");
  return { content, base };
}

function distance(header: Cursor): number {
  for (let value = -1;;) {
    const byte = header.byte();
    value = (value + 1) * 128 + (byte & 0x7f);
    if (byte < 0x80) return value;
  }
}

function numberAt(file: Deno.FsFile, position: number, length: number): number {
  return readAt(file, position, length).reduce((value, byte) => value * 256 + byte, 0);
}

function readAt(file: Deno.FsFile, position: number, length: number): Buffer {
  if (!Number.isSafeInteger(position)) throw damaged("An index");
  const bytes = Buffer.alloc(length);
  file.seekSync(position, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < length) {
    const count = file.readSync(bytes.subarray(filled));
    if (!count) break;
    filled += count;
  }
  return bytes.subarray(0, filled);
}
