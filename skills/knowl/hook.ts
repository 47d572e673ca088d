/**
 * The script that an agent's host runs round each tool call: `lorekit knowl hook` without the front
 * door and the command parser. Nothing that it imports statically may load an npm package.
 *
 * @module
 */

import { processIo } from "../../lib/terminal/io.ts";
import { runHook } from "./hook/run.ts";

if (import.meta.main) Deno.exit(await runHook(processIo(), Deno.args));
