/** Hashing a file's content so that line ends do not count. */

import { decodeText } from "../../../lib/files/text.ts";
import { sha256 } from "../../../lib/hash.ts";

const BYTES_SCHEME = "b1";
const CR = 0x0d;
const LF = 0x0a;

/** The hash of source code, once decoded. */
export function textHash(text: string): string {
  return sha256(text, 16);
}

/** The hash of any other file. In binary data a carriage return is data, and stays. */
export function bytesHash(bytes: Uint8Array): string {
  if (hasUtf16Mark(bytes)) return textHash(decodeText(bytes));
  const isText = bytes.includes(CR) && !bytes.includes(0);
  return sha256(isText ? withUnixLineEnds(bytes) : bytes, 16);
}

/** The fingerprint of a file that is compared by its content. */
export function bytesFingerprint(hash: string): string {
  return `${BYTES_SCHEME}:${hash}`;
}

export function isBytesFingerprint(fingerprint: string): boolean {
  return fingerprint.startsWith(`${BYTES_SCHEME}:`);
}

function withUnixLineEnds(bytes: Uint8Array): Uint8Array {
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    if (bytes[index] !== CR) kept[length++] = bytes[index];
    else if (bytes[index + 1] !== LF) kept[length++] = LF;
  }
  return kept.subarray(0, length);
}

function hasUtf16Mark([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}
