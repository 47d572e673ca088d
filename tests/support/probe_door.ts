/** The real front door and launchers, with the probe started in place of the skill. */

import { fileURLToPath } from "node:url";
import { frontDoor } from "../../cli/front_door.ts";
import { runInSubprocess } from "../../cli/subprocess_launcher.ts";
import { runInWorker } from "../../cli/worker_launcher.ts";

const PROBE = new URL("./probe.ts", import.meta.url);
const [launcher, attempts, ...argv] = Deno.args;

Deno.exit(
  await frontDoor(
    argv,
    ({ grant }) =>
      launcher === "worker"
        ? runInWorker(PROBE, { grant, args: [attempts] })
        : runInSubprocess(fileURLToPath(PROBE), { grant, args: [attempts] }),
  ),
);
