/** What a machine offers lorekit: programs, and tokens in the environment. */

import { messageOf } from "../../lib/errors.ts";
import { findProgram } from "../../lib/files/programs.ts";
import { endpointOf, type ServiceName, SERVICES } from "../../lib/services/endpoints.ts";
import type { Surroundings } from "../../lib/skill.ts";
import type { Env } from "../../lib/terminal/io.ts";
import { BROWSER_VARIABLE, findBrowser } from "../../skills/gather/debug/find_browser.ts";
import type { Check } from "./check.ts";

const PURPOSES: readonly [ServiceName, label: string, purpose: string][] = [
  ["github", "GitHub", "read private repositories and get a higher rate limit"],
  ["gitea", "Gitea", "read private reviews on Gitea or Forgejo"],
  ["linear", "Linear", "add Linear issues to evidence"],
  ["slack", "Slack", "read Slack threads"],
  ["notion", "Notion", "read Notion pages that are not published"],
  ["tavily", "Tavily", "search the web"],
  ["exa", "Exa", "search for code"],
  ["jira", "Jira", "compare tickets with the code"],
  ["confluence", "Confluence", "compare Confluence pages with the code"],
  ["openai", "Model", "classify feedback with --model"],
];

/** Which services are configured. It sends nothing, and never shows a token. */
export function checkTokens(env: Env): Check[] {
  return PURPOSES.map(([service, name, purpose]) => (
    { group: "tokens", name, ...stateOf(service, purpose, env) }
  ));
}

function stateOf(service: ServiceName, purpose: string, env: Env): Omit<Check, "group" | "name"> {
  const { tokens, addressVariable, defaultAddress } = SERVICES[service];
  let url: string | undefined;
  try {
    ({ url } = endpointOf(service, env));
  } catch (error) {
    return { state: "broken", detail: messageOf(error), remedy: `Correct ${addressVariable}` };
  }
  const variable = tokens.find((name) => env(name)?.trim());
  if (!variable) {
    const needed = defaultAddress ? tokens[0] : `${tokens[0]} and ${addressVariable}`;
    return { state: "absent", detail: "no token", remedy: `Set ${needed} to ${purpose}` };
  }
  if (url) return { state: "ok", detail: `${variable}, for ${new URL(url).host}` };
  const detail = `${variable} is set, but no address to send it to`;
  return { state: "broken", detail, remedy: `Set ${addressVariable}` };
}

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
