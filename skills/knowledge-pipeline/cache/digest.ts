/** The SHA-1 of `data` in hex. It guards against accidents, and is the fastest on offer. */
export async function digest(data: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  return new Uint8Array(await crypto.subtle.digest("SHA-1", bytes)).toHex();
}
