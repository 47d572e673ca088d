/** SHA-256 in hex, cut to `length` digits. */
export function sha256(data: string | Uint8Array, length = 64): string {
  // Loaded on first use: it takes as long as starting Deno, and many runs hash nothing.
  return globalThis.process.getBuiltinModule("node:crypto").hash("sha256", data).slice(0, length);
}

/** Six characters from the 32-bit FNV-1a hash of `text`. Stored ids hold it. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return ((hash >>> 0) % 36 ** 6).toString(36).padStart(6, "0");
}
