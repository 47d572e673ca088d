/**
 * The script that an agent's host runs round each tool call: `lorekit knowl hook` without the front
 * door and the command parser. Nothing that it imports statically may load an npm package.
 *
 * @module
 */

import { processIo } from "../../lib/terminal/io.ts";
import { runHook } from "./hook/run.ts";

const CHUNK_BYTES = 64 * 1024;

/** Loading the web streams behind `Deno.stdin.readable` would take an eighth of a whole run. */
async function* stdinChunks(): AsyncGenerator<Uint8Array> {
  while (true) {
    const chunk = new Uint8Array(CHUNK_BYTES);
    const length = await Deno.stdin.read(chunk);
    if (length === null) return;
    yield chunk.subarray(0, length);
  }
}

if (import.meta.main) {
  const io = processIo();
  Deno.exit(await runHook({ ...io, stdin: io.stdin && stdinChunks }, Deno.args));
}
