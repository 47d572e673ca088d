/** The outside services that gather talks to. */

import { addressFrom, type Endpoint, endpointOf, SERVICES } from "../../lib/services/endpoints.ts";
import type { Env } from "../../lib/terminal/io.ts";

/** Addresses and tokens. A service that is left out has its public address and no token. */
export interface Services {
  /** Google's export links, which take no token. */
  google?: Endpoint;
  /** Slack's Web API. */
  slack?: Endpoint;
  /** Notion's official API. */
  notion?: Endpoint;
  /** The API behind published Notion pages, which takes no token. */
  notionPublic?: Endpoint;
  /** GitHub's REST API. */
  github?: Endpoint;
  /** Tavily, for web search and for extracting pages. */
  tavily?: Endpoint;
  /** Exa, for code search. */
  exa?: Endpoint;
}

/**
 * The services of the environment. A variable is read on use, as the sandbox grants only those
 * used.
 */
export function servicesOf(env: Env): Services {
  const names = ["google", "slack", "notion", "notionPublic", "github", "tavily", "exa"] as const;
  return Object.fromEntries(names.map((name) => [name, {
    get url(): string | undefined {
      return addressFrom(SERVICES[name].addressVariable, env);
    },
    get token(): string | undefined {
      return endpointOf(name, env).token;
    },
  }]));
}
