/** Reading text as people save it, within a limit. */

import { InputError, messageOf, rethrowIfDenied } from "../errors.ts";

/** One mebibyte, the unit of every size limit. */
export const MIB = 1024 * 1024;

/** How much to read, and what to call the input in messages. */
export interface ReadOptions {
  maxBytes: number;
  /** Defaults to the path. */
  label?: string;
}

/** Decodes UTF-8, UTF-16 or, failing those, Windows-1252. No BOM remains; lines end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** The UTF-16 flavour of `bytes`, known by its BOM or by the zero bytes of its ASCII letters. */
export function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, 512);
  if (bytes.length % 2 !== 0 || !sample.includes(0)) return undefined;
  const zeros = [0, 0];
  sample.forEach((byte, index) => zeros[index % 2] += byte === 0 ? 1 : 0);
  const [even, odd] = zeros;
  if (Math.max(even, odd) < sample.length / 8) return undefined;
  if (odd > even * 10) return "utf-16le";
  return even > odd * 10 ? "utf-16be" : undefined;
}

function decode(bytes: Uint8Array): string {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // A few broken bytes among good UTF-8 are damage, not another encoding.
    const lenient = new TextDecoder().decode(bytes);
    const hasGoodSequence = /[\u0080-\ufffc]/.test(lenient);
    return hasGoodSequence ? lenient : new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Reads a text file, or gives `undefined` if there is none.
 *
 * @throws {InputError} If it is too large or cannot be read.
 */
export function readTextIfPresent(path: string, options: ReadOptions): string | undefined {
  const { maxBytes, label = path } = options;
  try {
    const info = Deno.statSync(path);
    if (info.isDirectory) throw new Error("it is a folder");
    if (info.isCharDevice || info.isBlockDevice) throw new Error("it is a device");
    if (info.size > maxBytes) throw new Error(overLimit(maxBytes));
    return decodeText(Deno.readFileSync(path));
  } catch (error) {
    rethrowIfDenied(error);
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw new InputError(`Cannot read "${label}": ${messageOf(error)}`, { cause: error });
  }
}

/** As {@link readTextIfPresent}, but a missing file is an error too. */
export function readText(path: string, options: ReadOptions): string {
  const text = readTextIfPresent(path, options);
  if (text !== undefined) return text;
  throw new InputError(`Cannot read "${options.label ?? path}": no such file`);
}

/**
 * Reads a stream to its end.
 *
 * @throws {InputError} As soon as it passes the limit.
 */
export async function readBytes(
  stream: AsyncIterable<Uint8Array>,
  { maxBytes, label }: Required<ReadOptions>,
): Promise<Uint8Array<ArrayBuffer>> {
  // Chunks are copied as they come: however short, each keeps a buffer of 64 KiB alive.
  let buffer = new ArrayBuffer(0);
  let size = 0;
  for await (const chunk of stream) {
    const end = size + chunk.length;
    if (end > maxBytes) throw new InputError(`Cannot read ${label}: ${overLimit(maxBytes)}`);
    if (end > buffer.byteLength) buffer = buffer.transfer(Math.min(end * 2, maxBytes));
    new Uint8Array(buffer).set(chunk, size);
    size = end;
  }
  return new Uint8Array(buffer.transfer(size));
}

function overLimit(maxBytes: number): string {
  return `it is larger than the limit of ${maxBytes / MIB} MiB`;
}
