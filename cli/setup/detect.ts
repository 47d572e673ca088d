/** The coding agents that a project uses. */

import { join } from "node:path";
import { lstatIfPresent } from "../../lib/files/paths.ts";
import { HOSTS } from "../../skills/knowl/hook/hosts/table.ts";

/** Their names, as `lorekit setup` takes them. */
export function hostsUsedIn(root: string): string[] {
  const has = (path: string): boolean => lstatIfPresent(join(root, path)) !== undefined;
  const names = [...HOSTS.values()].filter(({ signs }) => signs.some(has)).map(({ name }) => name);
  // Many hosts read AGENTS.md, but it is all that a project on Codex needs to have.
  return names.length === 0 && has("AGENTS.md") ? ["codex"] : names;
}
