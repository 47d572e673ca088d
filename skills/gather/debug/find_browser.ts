/** Finding the user's Chromium. */

import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { findProgram } from "../../../lib/files/programs.ts";
import type { Surroundings } from "../../../lib/skill.ts";

/** Holds the path or the name of the browser, where it is not one of the usual ones. */
export const BROWSER_VARIABLE = "LOREKIT_BROWSER";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** Where installers put a browser without adding it to PATH. */
const INSTALLED: Partial<Record<typeof Deno.build.os, string[]>> = {
  darwin: ["Chromium", "Google Chrome"]
    .map((name) => join("/Applications", `${name}.app`, "Contents/MacOS", name)),
  windows: ["C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe"],
};

/** The absolute path of the browser that the setting names, or else of the first usual one. */
export function findBrowser({ cwd, env }: Surroundings): string | undefined {
  // A relative folder on PATH would let the project supply the program.
  const searchPath = env("PATH")?.split(delimiter).filter(isAbsolute).join(delimiter);
  const setting = env(BROWSER_VARIABLE);
  if (setting === undefined) {
    return findProgram(NAMES, searchPath) ?? INSTALLED[Deno.build.os]?.find(isProgram);
  }
  if (basename(setting) === setting) return findProgram([setting], searchPath);
  return [resolve(cwd, setting)].find(isProgram);
}

function isProgram(path: string): boolean {
  return findProgram([basename(path, ".exe")], dirname(path)) !== undefined;
}
