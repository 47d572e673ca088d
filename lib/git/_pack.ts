/** Single objects out of a pack, by reads at known places: a pack can be gigabytes long. */

import { Buffer } from "node:buffer";
import { MIB } from "../files/text.ts";
import {
  applyDelta,
  Cursor,
  damaged,
  type GitObject,
  inflate,
  MAX_OBJECT_BYTES,
  TooLarge,
} from "./_encoding.ts";

const INDEX_V2 = "ff744f6300000002";
const FAN_OUT = 8;
const NAMES = FAN_OUT + 256 * 4;
const LARGE_OFFSET = 0x8000_0000;
const TYPES = ["", "commit", "tree", "blob", "tag"];
const OFFSET_DELTA = 6;
const REF_DELTA = 7;
/** git refuses to write a longer chain. */
const MAX_CHAIN = 4095;
const PAGE_BYTES = 32 * 1024;
const CACHE_BYTES = 24 * MIB;

/** One pack and its index. The format is gitformat-pack(5). */
export class Pack {
  readonly #index: PagedFile;
  readonly #pack: PagedFile;
  /** Neighbouring revisions of a tree or file share most of their chains of deltas. */
  readonly #bases = new ByteCache<GitObject>();

  constructor(indexPath: string, readonly idBytes: number) {
    this.#index = new PagedFile(indexPath);
    this.#pack = new PagedFile(indexPath.replace(/\.idx$/, ".pack"));
    if (this.#index.read(0, FAN_OUT).toString("hex") !== INDEX_V2) throw damaged("An index");
  }

  /** The object `id`, if this pack has it. */
  read(id: string): GitObject | undefined {
    let offset = this.#offsetOf(id);
    if (offset === undefined) return undefined;
    const deltas: { offset: number; delta: Buffer }[] = [];
    let held = 0;
    while (offset && offset > 0 && deltas.length <= MAX_CHAIN && held <= MAX_OBJECT_BYTES) {
      const entry: Entry = this.#bases.get(offset) ?? this.#entryAt(offset);
      if (entry.base === undefined) {
        if (deltas.length > 0) this.#bases.set(offset, entry, entry.content.length);
        return deltas.reduceRight<GitObject>(({ type, content }, step) => {
          const object = { type, content: applyDelta(content, step.delta) };
          return this.#bases.set(step.offset, object, object.content.length);
        }, entry);
      }
      deltas.push({ offset, delta: entry.content });
      held += entry.content.length;
      offset = typeof entry.base === "string" ? this.#offsetOf(entry.base) : entry.base;
    }
    throw damaged(`The chain of deltas for ${id}`);
  }

  /** The first two ids that start with `prefix`: enough to tell whether it is ambiguous. */
  idsStartingWith(prefix: string): string[] {
    const first = this.#positionOf(prefix);
    return [first, first + 1].filter((position) => position < this.#countUpTo(255))
      .map((position) => this.#idAt(position)).filter((id) => id.startsWith(prefix));
  }

  #offsetOf(id: string): number | undefined {
    const [position, total] = [this.#positionOf(id), this.#countUpTo(255)];
    if (position >= total || this.#idAt(position) !== id) return undefined;
    // After the names come a checksum and an offset for each, then offsets past 2 GiB.
    const offsets = NAMES + total * (this.idBytes + 4);
    const offset = this.#numberAt(offsets + position * 4, 4);
    if (offset < LARGE_OFFSET) return offset;
    return this.#numberAt(offsets + total * 4 + (offset - LARGE_OFFSET) * 8, 8);
  }

  /** Where the first id that is not below `prefix` stands. */
  #positionOf(prefix: string): number {
    const byte = parseInt(prefix.slice(0, 2), 16);
    let [low, high] = [byte === 0 ? 0 : this.#countUpTo(byte - 1), this.#countUpTo(byte)];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.#idAt(middle) < prefix) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #countUpTo(byte: number): number {
    return this.#numberAt(FAN_OUT + byte * 4, 4);
  }

  #idAt(position: number): string {
    return this.#index.read(NAMES + position * this.idBytes, this.idBytes).toString("hex");
  }

  #numberAt(position: number, length: number): number {
    const bytes = this.#index.read(position, length);
    if (bytes.length < length) throw damaged("An index");
    return bytes.reduce((value, byte) => value * 256 + byte, 0);
  }

  #entryAt(offset: number): Entry {
    const header = new Cursor(this.#pack.read(offset, 64));
    const first = header.byte();
    const type = (first >> 4) & 0x07;
    const size = (first & 0x0f) + (first & 0x80 ? header.varint() * 16 : 0);
    if (size > MAX_OBJECT_BYTES) throw new TooLarge();
    let base: Entry["base"];
    if (type === REF_DELTA) base = Buffer.from(header.take(this.idBytes)).toString("hex");
    if (type === OFFSET_DELTA) base = offset - header.offset();
    // The compressed length is not recorded; zlib never grows data by as much as this.
    const content = inflate(this.#pack.read(offset + header.position, size + (size >> 3) + 128));
    if (content.length !== size) throw damaged("An object");
    return { type: TYPES[type] ?? "", content, base };
  }
}

/** A whole object, or a delta with its base: an offset in this pack, or an id. */
interface Entry extends GitObject {
  base?: number | string;
}

/** Keeps pages rather than a handle, so that nobody has to close a repository. */
class PagedFile {
  readonly #pages = new ByteCache<Buffer>();

  constructor(readonly path: string) {}

  /** Fewer bytes than asked for at the end of the file. */
  read(position: number, length: number): Buffer {
    if (!Number.isSafeInteger(position)) throw damaged("An index");
    const within = position % PAGE_BYTES;
    if (within + length > PAGE_BYTES) return this.#load(position, length);
    const start = position - within;
    const page = this.#pages.get(start) ??
      this.#pages.set(start, this.#load(start, PAGE_BYTES), PAGE_BYTES);
    return page.subarray(within, within + length);
  }

  #load(position: number, length: number): Buffer {
    using file = Deno.openSync(this.path);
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
}

/** Values by offset. It starts afresh when full, which suits reads that move through a file. */
class ByteCache<Value> {
  readonly #values = new Map<number, Value>();
  #bytes = 0;

  get(offset: number): Value | undefined {
    return this.#values.get(offset);
  }

  set(offset: number, value: Value, bytes: number): Value {
    if (this.#values.has(offset)) return value;
    if ((this.#bytes += bytes) > CACHE_BYTES) {
      this.#values.clear();
      this.#bytes = bytes;
    }
    this.#values.set(offset, value);
    return value;
  }
}
