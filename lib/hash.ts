/** SHA-256 in hex, cut to `length` digits. */
export function sha256(data: string | Uint8Array, length = 64): string {
  // Loaded on first use: it takes as long as starting Deno, and many runs hash nothing.
  return globalThis.process.getBuiltinModule("node:crypto").hash("sha256", data).slice(0, length);
}
