import { findProgram } from "../../lib/files/programs.ts";
import type { Surroundings } from "../../lib/skill.ts";
import { BROWSER_VARIABLE, findBrowser } from "../../skills/gather/debug/find_browser.ts";
import type { Check } from "./check.ts";

/** Looks for the programs that lorekit may start, without starting them. */
export function checkPrograms(at: Surroundings): Check[] {
  return [
    { group: "programs", name: "Deno", state: "ok", detail: Deno.version.deno },
    programCheck("git", findProgram(["git"], at.env("PATH")), 'Install it for "knowl pr"'),
    programCheck(
      "Chromium",
      findBrowser(at),
      `Install it for "gather --local --page", or set ${BROWSER_VARIABLE} to its path`,
    ),
  ];
}

function programCheck(name: string, path: string | undefined, remedy: string): Check {
  if (path) return { group: "programs", name, state: "ok", detail: path };
  return { group: "programs", name, state: "absent", detail: "not found", remedy };
}
