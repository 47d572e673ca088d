import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import type { Host } from "./host.ts";
import { opencode } from "./opencode.ts";

/** Every host, by its name. Of those that recognise an event, the first is taken. */
export const HOSTS: ReadonlyMap<string, Host> = new Map(
  [claude, codex, cursor, copilot, gemini, opencode].map((host) => [host.name, host]),
);
