import { findProgram } from "../../lib/files/programs.ts";
import type { Env } from "../../lib/terminal/io.ts";
import type { Check } from "./check.ts";

/** Looks for the programs that lorekit may start, without starting them. */
export function checkPrograms(env: Env): Check[] {
  return [
    { group: "programs", name: "Deno", state: "ok", detail: Deno.version.deno },
    programCheck("git", findProgram(["git"], env("PATH")), 'Install it for "knowl pr"'),
  ];
}

function programCheck(name: string, path: string | undefined, remedy: string): Check {
  if (path) return { group: "programs", name, state: "ok", detail: path };
  return { group: "programs", name, state: "absent", detail: "not found", remedy };
}
