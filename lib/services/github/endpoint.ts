/** GitHub's two addresses: one for REST and one for GraphQL. */

import { hostOf } from "../../sandbox/grant.ts";
import type { Env } from "../../terminal/io.ts";
import {
  addressFrom,
  addressOf,
  type Endpoint,
  endpointOf,
  isLoopback,
  serviceAccess,
} from "../endpoints.ts";

const GRAPHQL_VARIABLE = "GITHUB_GRAPHQL_URL";

/** How to reach GitHub. */
export interface GitHubEndpoint extends Endpoint {
  /** The GraphQL address. Left out, it is derived from `url`. */
  graphqlUrl?: string;
}

/** The endpoint that the environment configures. */
export function githubEndpoint(env: Env): GitHubEndpoint {
  return { ...endpointOf("github", env), graphqlUrl: addressFrom(GRAPHQL_VARIABLE, env) };
}

/** The variables and hosts that a grant needs for {@link githubEndpoint}. */
export function githubAccess(env: Env): { env: string[]; net: string[] } {
  const rest = serviceAccess(["github"], env);
  const graphql = addressFrom(GRAPHQL_VARIABLE, env);
  return {
    env: [...rest.env, GRAPHQL_VARIABLE],
    net: graphql ? [...rest.net, hostOf(graphql)] : rest.net,
  };
}

/**
 * Whether the API at `endpoint` has the repositories of the website at `host`. The same owner and
 * name on another GitHub would be somebody else's repository.
 */
export function servesHost(endpoint: Endpoint | undefined, host: string): boolean {
  const api = new URL(addressOf("github", endpoint));
  const site = api.pathname === "/api/v3" ? api.host : /^api\.(.+)/.exec(api.host)?.[1];
  // An address that names no website, or is on this machine, is a proxy or a stand-in.
  const isStandIn = site === undefined || isLoopback(api);
  return host === site || (isStandIn && host === "github.com");
}

/** Enterprise Server keeps REST under `/api/v3` and GraphQL beside it. */
export function derivedGraphqlUrl(restUrl: string): string {
  return `${restUrl.replace(/\/api\/v3$/, "/api")}/graphql`;
}
