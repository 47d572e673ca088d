/** Where the sentence model comes from and where it is kept. The front door loads this. */

import { isAbsolute, join } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { hostOf } from "../../../lib/sandbox/grant.ts";
import type { Env } from "../../../lib/terminal/io.ts";

const HUB = "https://huggingface.co";
/** The hub redirects large files to storage hosts below this name, which differ by region. */
export const STORAGE_DOMAIN = "hf.co";

export const EMBED_VARIABLES = [
  "LOREKIT_CACHE_DIR",
  "XDG_CACHE_HOME",
  Deno.build.os === "windows" ? "LOCALAPPDATA" : "HOME",
  "HF_ENDPOINT",
];

/** The folder for models and their runtime, if the environment names a home for it. */
export function modelCache(env: Env): string | undefined {
  const below = (variable: string, ...names: string[]): string | undefined => {
    const folder = env(variable);
    return folder && isAbsolute(folder) ? join(folder, ...names, "models") : undefined;
  };
  return below("LOREKIT_CACHE_DIR") ?? below("XDG_CACHE_HOME", "lorekit") ??
    (Deno.build.os === "windows"
      ? below("LOCALAPPDATA", "lorekit")
      : below("HOME", ".cache", "lorekit"));
}

/** The hub's address, or that of the user's mirror, without a final slash. */
export function hubAddress(env: Env): string {
  const address = env("HF_ENDPOINT") ?? HUB;
  if (/^https?:$/.test(URL.parse(address)?.protocol ?? "")) return address.replace(/\/+$/, "");
  throw new InputError(`Cannot use HF_ENDPOINT "${address}": expected an http or https address`);
}

/** What a download must be allowed to reach. */
export function hubHosts(env: Env): string[] {
  return [hostOf(hubAddress(env)), `*.${STORAGE_DOMAIN}:443`];
}
