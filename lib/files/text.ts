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

/** The encoding that a byte order mark declares, or else UTF-8. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** Text without its byte order mark, and with lines that end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, "\n");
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
