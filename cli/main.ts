/**
 * The `lorekit` command. It is trusted: it works out what a skill may do, then starts the skill in
 * a process that can do nothing else.
 *
 * @module
 */

import { frontDoor } from "./front_door.ts";
import { scriptOf } from "./deno_command.ts";
import { runInSubprocess } from "./subprocess_launcher.ts";

if (import.meta.main) {
  Deno.exit(
    await frontDoor(Deno.args, (launch) => runInSubprocess(scriptOf(launch.skill), launch)),
  );
}
