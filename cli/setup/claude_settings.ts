/** lorekit's entries in Claude Code's settings and its list of MCP servers. */

import { SUBSCRIPTIONS } from "../../skills/knowl/hook/subscriptions.ts";
import { asObject, type JsonObject } from "./planned_file.ts";

const SERVER_NAME = "lorekit";
const HOOK_TIMEOUT_SECONDS = 30;
/** Any way that this or an earlier install, perhaps at another path, starts the hook. */
const OUR_HOOK = /skills[\\/]knowl[\\/]hook\.ts'?$|lorekit[^\s/\\]* knowl hook$/;
const OUR_SCRIPT = /skills[\\/]knowl[\\/]main\.ts$/;

/** Makes `command` lorekit's one hook for each event, and leaves every other hook where it is. */
export function addHooks(settings: JsonObject, command: string): void {
  const hooks = asObject(settings.hooks ??= {}, '"hooks"');
  const isOurs = (hook: unknown): boolean => {
    const theirs = (hook as JsonObject | null)?.command;
    return theirs === command || OUR_HOOK.test(String(theirs));
  };
  for (const [event, tools] of SUBSCRIPTIONS) {
    const groups: unknown = hooks[event] ?? [];
    if (!Array.isArray(groups)) throw new Error(`"hooks.${event}" is not a list`);
    const matcher = tools?.join("|");
    const holders = groups.filter((group) =>
      Array.isArray(group?.hooks) && group.hooks.some(isOurs)
    );
    const found = holders.flatMap((group) => group.hooks.filter(isOurs));
    if (found.length === 1 && holders[0].matcher === matcher) {
      found[0].command = command;
      continue;
    }
    for (const group of holders) group.hooks = group.hooks.filter((hook: unknown) => !isOurs(hook));
    hooks[event] = [
      ...groups.filter((group) => !holders.includes(group) || group.hooks.length > 0),
      { matcher, hooks: [{ type: "command", command, timeout: HOOK_TIMEOUT_SECONDS }] },
    ];
  }
}

/**
 * Adds the server, and says whether `argv` is what starts it. An entry of that name stays, unless
 * it holds the paths of an earlier install.
 */
export function addServer(config: JsonObject, [command, ...args]: readonly string[]): boolean {
  const servers = asObject(config.mcpServers ??= {}, '"mcpServers"');
  const entry = asObject(servers[SERVER_NAME] ?? {}, `"mcpServers.${SERVER_NAME}"`);
  const isByPath = Array.isArray(entry.args) &&
    (entry.args.some((arg) => OUR_SCRIPT.test(String(arg))) ||
      (entry.args.join(" ") === "knowl serve" && /[\\/]/.test(String(entry.command))));
  if (SERVER_NAME in servers && !isByPath) return false;
  servers[SERVER_NAME] = { ...entry, command, args };
  return true;
}
