/** The entry of the compiled binary: the same front door, with each skill in a Worker. */

import { frontDoor } from "./front_door.ts";
import { runInWorker } from "./worker_launcher.ts";

const WORKER = new URL("./skill_worker.ts", import.meta.url);

if (import.meta.main) {
  const code = await frontDoor(
    Deno.args,
    ({ grant, skill, args }) => runInWorker(WORKER, { grant, message: { skill, args } }),
  );
  Deno.exit(code);
}
