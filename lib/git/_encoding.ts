/** How git compresses an object: zlib, and in packs a delta against another object. */

import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { InputError, messageOf } from "../errors.ts";
import { MIB } from "../files/text.ts";

/** Far above any tree, note or source file. */
export const MAX_OBJECT_BYTES = 16 * MIB;

/** What an object is, and its content. */
export interface GitObject {
  type: string;
  content: Buffer;
}

export function damaged(what: string): InputError {
  return new InputError(`${what} is damaged`);
}

/** An object is past the limit. */
export class TooLarge extends InputError {
  constructor() {
    super(`An object is larger than ${MAX_OBJECT_BYTES / MIB} MiB`);
  }
}

/** Bytes after the end of the compressed stream are ignored. */
export function inflate(bytes: Uint8Array): Buffer {
  try {
    return inflateSync(bytes, { maxOutputLength: MAX_OBJECT_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? new TooLarge() : damaged(`An object (${messageOf(error)})`);
  }
}

/** Reads bytes in order, and fails rather than read past their end. */
export class Cursor {
  position = 0;

  constructor(readonly bytes: Uint8Array) {}

  byte(): number {
    return this.take(1)[0];
  }

  take(length: number): Uint8Array {
    if (this.position + length > this.bytes.length) throw damaged("An object");
    return this.bytes.subarray(this.position, this.position += length);
  }

  /** Seven bits to a byte, lowest first; the top bit says that more follow. */
  varint(): number {
    for (let value = 0, scale = 1;; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Seven bits to a byte, highest first, as distances in packs and lengths in the index are. */
  offset(): number {
    for (let value = -1;;) {
      const byte = this.byte();
      value = (value + 1) * 128 + (byte & 0x7f);
      if (byte < 0x80) return value;
    }
  }

  /** A little-endian number of which only the bytes flagged in `present` are stored. */
  sparse(present: number): number {
    let value = 0;
    for (let place = 0; present >> place; place++) {
      if (present & (1 << place)) value += this.byte() * 256 ** place;
    }
    return value;
  }
}

/** See "Deltified representation" in gitformat-pack(5). */
export function applyDelta(base: Uint8Array, delta: Uint8Array): Buffer {
  const cursor = new Cursor(delta);
  const [baseSize, size] = [cursor.varint(), cursor.varint()];
  if (baseSize !== base.length) throw damaged("A delta");
  if (!(size <= MAX_OBJECT_BYTES)) throw new TooLarge();
  const result = Buffer.alloc(size);
  let written = 0;
  while (cursor.position < delta.length) {
    const command = cursor.byte();
    const from = command & 0x80 ? cursor.sparse(command & 0x0f) : undefined;
    const piece = from === undefined
      ? cursor.take(command)
      : base.subarray(from, from + (cursor.sparse((command >> 4) & 0x07) || 0x10000));
    if (written + piece.length > size) throw damaged("A delta");
    result.set(piece, written);
    written += piece.length;
  }
  if (written !== size) throw damaged("A delta");
  return result;
}
