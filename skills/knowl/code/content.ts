/** Hashing a file's content so that line ends do not count, and in some formats comments and layout. */

import { decodeText } from "../../../lib/files/text.ts";
import { essenceOf } from "../../../lib/text/essence.ts";
import { sha256 } from "../../../lib/hash.ts";

const BYTES_SCHEME = "b1";
const TOKENS_SCHEME = "t1";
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

/** The fingerprint of a file whose comments and layout can be told from the rest without a parser. */
export async function tokensFingerprint(path: string, text: string): Promise<string | undefined> {
  const essence = await essenceOf(path, text);
  return essence === undefined ? undefined : `${TOKENS_SCHEME}:${sha256(essence, 16)}`;
}

/** Whether it is the fingerprint of a file without an outline, by its bytes or its tokens. */
export function isContentFingerprint(fingerprint: string): boolean {
  return isBytesFingerprint(fingerprint) || fingerprint.startsWith(`${TOKENS_SCHEME}:`);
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
