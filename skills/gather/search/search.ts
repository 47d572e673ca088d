/** Searching the web or code. */

import type { Services } from "../services.ts";
import type { Connection } from "./call.ts";
import { searchExa } from "./exa.ts";
import { type RouteOptions, routeQuery, type SearchRoute } from "./route.ts";
import { searchTavily } from "./tavily.ts";

/** The options of {@link search}. */
export interface SearchOptions extends RouteOptions {
  /** The key of `tavily`, of `exa`, or of both. */
  services: Services;
  /** Default: 30 seconds. */
  timeoutMs?: number;
  /** Default: the global one. */
  fetch?: typeof fetch;
  /** The clock, which tells whether a year in the query is the present one. */
  now?: () => Date;
}

/** One page that a search found. */
export interface SearchHit {
  /** Empty if the page has none. */
  title: string;
  /** The page's address. */
  url: string;
  /** The part that bears on the query. */
  content: string;
  /** The whole page as Markdown, in a deep search. */
  page?: string;
}

/** What a search found. */
export interface SearchResult {
  /** Where the query went. */
  route: SearchRoute;
  /** Tavily's own summary. */
  answer?: string;
  /** Best first. */
  results: SearchHit[];
}

/**
 * Sends a query to Tavily or, if it is about code or starts with `code`, to Exa.
 *
 * @throws {InputError} If the query is empty or the options contradict each other.
 * @throws {ServiceError} If the service has no key, refuses or cannot be reached.
 */
export async function search(query: string, options: SearchOptions): Promise<SearchResult> {
  const { services, timeoutMs } = options;
  const now = options.now?.() ?? new Date();
  const transport = { fetch: options.fetch ?? fetch, timeoutMs };
  return await followRoute(routeQuery(query, options, now), { services, transport }, now);
}

/** Carries out a search whose route is decided. */
export function followRoute(route: SearchRoute, via: Connection, now: Date): Promise<SearchResult> {
  return route.backend === "exa" ? searchExa(route, via, now) : searchTavily(route, via);
}
