/**
 * Times `gather --local` through the front door against `rg` and empty runs of Deno.
 *
 *     deno run -A scripts/bench/gather_local.ts TREE [QUERY]
 *
 * TREE should be a real project of at least 3,000 files. It is only read, and no index is stored.
 * @module
 */

import { exitWithUsage, scratchFolder } from "../_script.ts";
import {
  emptyDenoRun,
  measure,
  reportMemory,
  reportRatio,
  timeCommand,
  timeLorekit,
} from "./_harness.ts";

const [tree, query = "refund a captured payment"] = Deno.args;
if (!tree) exitWithUsage("gather_local.ts TREE [QUERY]");
const words = query.split(/\s+/).filter((word) => word.length > 2).flatMap((word) => ["-e", word]);
using folder = scratchFolder();
const { local, rg, empty } = await measure({
  local: () =>
    timeLorekit(["gather", "--local", query, "--output-dir", folder.path], { cwd: tree }),
  rg: () => timeCommand(["rg", "-i", "-w", ...words, "."], { cwd: tree }),
  empty: emptyDenoRun,
});
reportRatio("gather --local", {
  cost: local,
  baseline: { ms: 3 * rg.ms + 25 * empty.ms },
  baselineName: `3 rg searches of ${rg.ms.toFixed(0)} ms and 25 empty runs`,
  target: 1,
});
reportMemory("gather --local, peak memory", local, 500);
