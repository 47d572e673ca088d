/** The entry of the compiled binary: the same front door, with each skill in a Worker. */

import { frontDoor } from "./front_door.ts";
import { runInWorker } from "./worker_launcher.ts";

if (import.meta.main) {
  const scriptOf = (skill: string): URL => new URL(`../skills/${skill}/main.ts`, import.meta.url);
  Deno.exit(await frontDoor(Deno.args, (launch) => runInWorker(scriptOf(launch.skill), launch)));
}
