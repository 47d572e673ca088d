/** Which coding agents a project uses, and whether their settings start lorekit's hook. */

import { join } from "node:path";
import { lstatIfPresent } from "../../../../lib/files/paths.ts";
import { MIB, readTextIfPresent } from "../../../../lib/files/text.ts";
import type { Host } from "./host.ts";
import { HOSTS } from "./table.ts";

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

/** The hosts that a project shows signs of, by the names that `lorekit setup` takes. */
export function hostsUsedIn(root: string): string[] {
  const has = (path: string): boolean => lstatIfPresent(join(root, path)) !== undefined;
  const names = [...HOSTS.values()].filter(({ signs }) => signs.some(has)).map(({ name }) => name);
  // Many hosts read AGENTS.md, but it is all that a project on Codex needs to have.
  return names.length === 0 && has("AGENTS.md") ? ["codex"] : names;
}
