import { runStandalone } from "../../lib/skill.ts";
import { skill } from "./command.ts";

if (import.meta.main) await runStandalone(skill);
