/**
 * Where each outside service is and which token opens it. Both come from the environment alone,
 * never from a project file, which a pull request could edit to send a token elsewhere.
 */

import { InputError } from "../errors.ts";
import { hostOf } from "../sandbox/grant.ts";
import type { Env } from "../terminal/io.ts";

interface Service {
  /** Variables that may hold the token; the first one set wins. */
  tokens: readonly string[];
  addressVariable: string;
  defaultAddress?: string;
}

/** Every service that a skill can talk to. */
export const SERVICES = {
  github: service(["GITHUB_TOKEN", "GH_TOKEN"], "GITHUB_API_URL", "https://api.github.com"),
  gitea: service(["GITEA_TOKEN"], "GITEA_URL"),
  linear: service(["LINEAR_API_KEY"], "LINEAR_API_URL", "https://api.linear.app/graphql"),
  slack: service(["SLACK_BOT_TOKEN", "SLACK_API_KEY"], "SLACK_API_URL", "https://slack.com/api"),
  notion: service(["NOTION_API_KEY", "NOTION_TOKEN"], "NOTION_API_URL", "https://api.notion.com"),
  notionPublic: service([], "NOTION_PUBLIC_API_URL", "https://app.notion.com/api/v3"),
  google: service([], "GOOGLE_DOCS_URL", "https://docs.google.com"),
  tavily: service(["TAVILY_API_KEY"], "TAVILY_API_URL", "https://api.tavily.com"),
  exa: service(["EXA_API_KEY"], "EXA_API_URL", "https://api.exa.ai"),
  jira: service(["JIRA_API_KEY"], "JIRA_BASE_URL"),
  confluence: service(["CONFLUENCE_API_KEY"], "CONFLUENCE_BASE_URL"),
  openai: service(["OPENAI_API_KEY"], "OPENAI_BASE_URL", "https://api.openai.com/v1"),
} as const;

/** A key of {@link SERVICES}. */
export type ServiceName = keyof typeof SERVICES;

/** How to reach one service. */
export interface Endpoint {
  /** The base address. Left out, it is the service's public one. */
  url?: string;
  /** The token, which is sent to that address and nowhere else. */
  token?: string;
}

function service(tokens: string[], addressVariable: string, defaultAddress?: string): Service {
  return { tokens, addressVariable, defaultAddress };
}

/** The endpoint that the environment configures. Its address has no trailing slash. */
export function endpointOf(name: ServiceName, env: Env): Endpoint {
  const { tokens, addressVariable, defaultAddress } = SERVICES[name];
  return {
    url: addressFrom(addressVariable, env) ?? defaultAddress,
    token: tokens.map((variable) => env(variable)?.trim()).find(Boolean),
  };
}

/** The endpoint's address, else the service's public one, without a trailing slash. */
export function addressOf(name: ServiceName, { url }: Endpoint = {}): string {
  const { addressVariable, defaultAddress } = SERVICES[name];
  const address = url ?? defaultAddress;
  if (!address) throw new InputError(`Cannot reach ${name}: set ${addressVariable}`);
  return address.replace(/\/+$/, "");
}

/** The address in an environment variable, checked and without a trailing slash. */
export function addressFrom(variable: string, env: Env): string | undefined {
  const address = env(variable)?.trim();
  if (!address) return undefined;
  if (!/^https?:$/.test(URL.parse(address)?.protocol ?? "")) {
    throw new InputError(`Cannot use ${variable}: expected an http or https address`);
  }
  return address.replace(/\/+$/, "");
}

/** Whether `url` is on the loopback interface, as a proxy or a stand-in for a service may be. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** The variables and hosts that a grant needs for these services. */
export function serviceAccess(
  names: readonly ServiceName[],
  env: Env,
): { env: string[]; net: string[] } {
  return {
    env: names.flatMap((name) => [...SERVICES[name].tokens, SERVICES[name].addressVariable]),
    net: names.flatMap((name) => endpointOf(name, env).url ?? []).map(hostOf),
  };
}
