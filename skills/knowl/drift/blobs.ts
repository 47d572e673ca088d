/** Reading file contents out of git. */

import { createHash } from "node:crypto";
import { MIB } from "../../../lib/files/text.ts";
import { MAX_FILE_BYTES } from "../code/project_files.ts";
import type { Git } from "./git.ts";

const BYTES_PER_CALL = 32 * MIB;
const SHA1_DIGITS = 40;

/** Whether git would store `bytes` as this object. */
export function isBlob(bytes: Uint8Array, object: string): boolean {
  const hash = createHash(object.length === SHA1_DIGITS ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === object;
}

/** Each of these objects with its content, leaving out those that are missing or too large. */
export async function* readBlobs(
  git: Git,
  objects: readonly string[],
): AsyncGenerator<[object: string, content: Uint8Array]> {
  if (objects.length === 0) return;
  const sizes = await git.run(["cat-file", "--batch-check"], `${objects.join("\n")}\n`);
  let batch: [object: string, size: number][] = [];
  let total = 0;
  for (const [object, type, size] of sizes.text().split("\n").map((line) => line.split(" "))) {
    if (type !== "blob" || Number(size) > MAX_FILE_BYTES) continue;
    batch.push([object, Number(size)]);
    total += Number(size);
    if (total < BYTES_PER_CALL) continue;
    yield* await readBatch(git, batch);
    [batch, total] = [[], 0];
  }
  if (batch.length > 0) yield* await readBatch(git, batch);
}

async function readBatch(git: Git, batch: [string, number][]): Promise<[string, Uint8Array][]> {
  const request = batch.map(([object]) => `${object}\n`).join("");
  const { success, stdout } = await git.run(["cat-file", "--batch"], request);
  let end = -1;
  return !success ? [] : batch.map(([object, size]) => {
    const start = end + 1 + `${object} blob ${size}\n`.length;
    end = start + size;
    return [object, stdout.subarray(start, end)];
  });
}
