import { runStandalone } from "../../lib/skill.ts";
import { skill } from "./command.ts";

await runStandalone(skill);
