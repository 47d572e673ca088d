/**
 * The `lorekit` command. It is trusted: it works out what a skill may do, then starts the skill in
 * a process that can do nothing else.
 *
 * @module
 */

import { processIo } from "../lib/terminal/io.ts";
import { tellingOfDownloads } from "./downloads.ts";
import { frontDoor } from "./front_door.ts";
import { scriptOf } from "./deno_command.ts";
import { runInSubprocess } from "./subprocess_launcher.ts";

if (import.meta.main) {
  const io = processIo();
  const work = frontDoor(
    Deno.args,
    (launch) => runInSubprocess(scriptOf(launch.skill), launch),
    io,
  );
  Deno.exit(await tellingOfDownloads(work, io));
}
