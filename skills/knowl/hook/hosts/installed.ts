/** Telling lorekit's hook among a project's settings. */

import { join } from "node:path";
import { MIB, readTextIfPresent } from "../../../../lib/files/text.ts";
import type { Host } from "./host.ts";

/** Any way that this or an earlier install, perhaps at another path, starts the hook. */
const OUR_HOOK = /skills[\\/]+knowl[\\/]+hook\.ts|lorekit[^\s/\\]*\W+(args\W+)?knowl\W+hook\b/;

/** Whether some settings, as text or as JSON, start lorekit's hook. */
export function startsOurHook(settings: string): boolean {
  return OUR_HOOK.test(settings);
}

export function isInstalled({ hooks: { path } }: Host, root: string): boolean {
  const text = readTextIfPresent(join(root, path), { maxBytes: 4 * MIB, label: path });
  return startsOurHook(text ?? "");
}
