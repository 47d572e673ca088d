/** The graph's file, as bytes. */

import { join } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { MIB } from "../../../lib/files/text.ts";
import { assertConfined } from "../../../lib/files/write.ts";
import { GRAPH_FILE } from "../layout.ts";
import type { Project } from "../project.ts";

const MAX_GRAPH_BYTES = 200 * MIB;

/** Whether the project has a graph. */
export function hasGraph({ root }: Pick<Project, "root">): boolean {
  return lstatIfPresent(join(root, GRAPH_FILE)) !== undefined;
}

/** Reads without decoding, since the fast path only takes the digest. */
export function readGraphBytes({ root }: Project): Uint8Array<ArrayBuffer> | undefined {
  const path = join(root, GRAPH_FILE);
  assertConfined(root, path);
  const info = lstatIfPresent(path);
  if (!info) return undefined;
  if (!info.isFile || info.size > MAX_GRAPH_BYTES) {
    const limit = `${MAX_GRAPH_BYTES / MIB} MiB`;
    throw new InputError(`Cannot read "${GRAPH_FILE}": expected a file of at most ${limit}`);
  }
  return Deno.readFileSync(path);
}
