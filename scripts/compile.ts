/**
 * Builds the single binary, by default as `dist/lorekit`. Arguments go on to `deno compile`.
 *
 *     deno task compile [--target TRIPLE] [--output FILE]
 * @module
 */

import { fileURLToPath } from "node:url";
import { walkProject } from "../lib/files/walk.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** What no literal import leads to: commands, workers, and the instructions that `setup` copies. */
const LOADED_BY_URL = /^cli\/.*\.ts$|^(?:lib|skills)\/.*(?:worker\.ts|\/main\.ts|\/SKILL\.md)$/;

const { files } = walkProject(ROOT, { include: (path) => LOADED_BY_URL.test(path) });
const { code } = await new Deno.Command(Deno.execPath(), {
  args: [
    "compile",
    // The front door is trusted; each skill runs in a Worker that holds only its grant.
    "--allow-all",
    "--no-prompt",
    "--exclude-unused-npm",
    ...files.flatMap(({ path }) => ["--include", path]),
    ...Deno.args.includes("--output") ? [] : ["--output", "dist/lorekit"],
    ...Deno.args,
    "cli/binary.ts",
  ],
  cwd: ROOT,
}).spawn().status;
Deno.exit(code);
