/** Reading and decompressing the body of a reply, within limits. */

import { Buffer } from "node:buffer";
import type { IncomingMessage } from "node:http";
import zlib from "node:zlib";
import pLimit from "p-limit";
import { MIB } from "../../../lib/files/text.ts";
import { TargetError } from "../handlers/handler.ts";

const MAX_TEXT_BYTES = 16 * MIB;
const MAX_PDF_BYTES = 50 * MIB;
/** Past this size replies take turns, as dozens at their limit would exhaust memory. */
const LARGE_BYTES = 4 * MIB;
const inTurn = pLimit(6);

/** The whole body, decompressed. */
export async function readBody(message: IncomingMessage): Promise<Uint8Array> {
  const { headers } = message;
  const mayBePdf = /pdf|octet-stream/i.test(headers["content-type"] ?? "");
  const limit = mayBePdf ? MAX_PDF_BYTES : MAX_TEXT_BYTES;
  const tooLarge = new TargetError(
    "too_large",
    `It is larger than the limit of ${limit / MIB} MiB`,
  );
  if (Number(headers["content-length"]) > limit) throw tooLarge;

  const source: AsyncIterator<Uint8Array> = message[Symbol.asyncIterator]();
  const chunks: Uint8Array[] = [];
  let size = 0;
  async function endsWithin(bytes: number): Promise<boolean> {
    while (size <= bytes) {
      const { done, value } = await source.next();
      if (done) return true;
      size += value.length;
      chunks.push(value);
    }
    return false;
  }

  const isWhole = await endsWithin(LARGE_BYTES) || await inTurn(() => endsWithin(limit));
  if (!isWhole) throw tooLarge;
  try {
    return decompress(Buffer.concat(chunks), headers["content-encoding"], limit);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge : error;
  }
}

function decompress(bytes: Buffer, encoding = "", maxOutputLength: number): Uint8Array {
  if (bytes.length === 0) return bytes;
  if (/^br$/i.test(encoding)) return zlib.brotliDecompressSync(bytes, { maxOutputLength });
  if (!/^((x-)?gzip|deflate)$/i.test(encoding)) return bytes;
  const hasHeader = bytes[0] === 0x1f || (bytes[0] & 0x0f) === 8;
  return (hasHeader ? zlib.unzipSync : zlib.inflateRawSync)(bytes, { maxOutputLength });
}
