/**
 * collect-evidence as a standalone script. `lorekit permissions collect-evidence` prints its flags.
 *
 * @module
 */

import { runStandalone } from "../../lib/skill.ts";
import { skill } from "./command.ts";

await runStandalone(skill);
