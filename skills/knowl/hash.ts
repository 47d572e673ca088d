/**
 * SHA-256. Loading `node:crypto` takes longer than starting Deno, which the hook cannot afford, and
 * Web Crypto is asynchronous. So a process hashes here until it has hashed enough to repay the load.
 */

import { portableSha256 } from "./portable_sha256.ts";

const BYTES_WORTH_LOADING_FOR = 1024 * 1024;
/** What one call costs besides its bytes, counted in bytes. */
const CALL_COST = 512;

let hashed = 0;
let native: typeof import("node:crypto") | undefined;

/** SHA-256 in hex, cut to `length` digits. */
export function sha256(data: string | Uint8Array, length = 64): string {
  hashed += data.length + CALL_COST;
  if (hashed > BYTES_WORTH_LOADING_FOR) {
    native ??= globalThis.process.getBuiltinModule("node:crypto");
    return native.hash("sha256", data).slice(0, length);
  }
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  return portableSha256(bytes).slice(0, length);
}
