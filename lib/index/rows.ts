/** How an index is stored: a line of JSON that says what is where, then every part's JSON. */

import { Buffer } from "node:buffer";

const NEWLINE = 0x0a;
const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** JSON that is decoded when it is first asked for, and is otherwise saved as it was read. */
export class Part {
  #value: unknown;

  constructor(readonly stored: string | Uint8Array) {}

  get json(): string {
    return typeof this.stored === "string" ? this.stored : decoder.decode(this.stored);
  }

  get value(): unknown {
    return this.#value ??= JSON.parse(this.json);
  }
}

/** All that is known of one file. */
export interface Row {
  contentId?: string;
  notes: Map<string, Part>;
  results: Map<string, Part>;
  memo?: Part;
}

/** The length of each part in bytes. The parts follow in this order. */
type Lengths = Record<string, number>;
type Header = [path: string, contentId: string, notes: Lengths, results: Lengths, memo: number][];

/** The rows as bytes. */
export function encodeRows(rows: ReadonlyMap<string, Row>): Uint8Array {
  const chunks: Part["stored"][] = [];
  let size = 0;
  function add({ stored }: Part): number {
    const length = Buffer.byteLength(stored);
    chunks.push(stored);
    size += length;
    return length;
  }
  function addAll(parts: ReadonlyMap<string, Part>): Lengths {
    const lengths: Lengths = {};
    for (const [name, part] of parts) lengths[name] = add(part);
    return lengths;
  }
  const header: Header = [...rows].map(([path, { contentId = "", notes, results, memo }]) => {
    return [path, contentId, addAll(notes), addAll(results), memo ? add(memo) : 0];
  });
  const head = encoder.encode(`${JSON.stringify(header)}\n`);
  const bytes = Buffer.alloc(head.length + size);
  let offset = 0;
  for (const chunk of [head, ...chunks]) {
    if (typeof chunk === "string") offset += bytes.write(chunk, offset);
    else {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
  }
  return bytes;
}

/** The rows in what {@link encodeRows} gave. */
export function decodeRows(bytes: Uint8Array): Map<string, Row> {
  let offset = bytes.indexOf(NEWLINE) + 1;
  const header: Header = JSON.parse(decoder.decode(bytes.subarray(0, offset)));
  const take = (length: number): Part => new Part(bytes.subarray(offset, offset += length));
  function takeAll(lengths: Lengths): Map<string, Part> {
    const parts = new Map<string, Part>();
    for (const name in lengths) parts.set(name, take(lengths[name]));
    return parts;
  }
  return new Map(header.map(([path, contentId, notes, results, memo]) => [path, {
    contentId: contentId || undefined,
    notes: takeAll(notes),
    results: takeAll(results),
    memo: memo > 0 ? take(memo) : undefined,
  }]));
}
