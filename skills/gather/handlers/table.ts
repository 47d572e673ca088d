/** Every URL handler, most specific first. */

import { generic } from "./generic.ts";
import { github } from "./github.ts";
import { google } from "./google.ts";
import type { Handler, Routing } from "./handler.ts";
import { notion } from "./notion.ts";
import { slack } from "./slack.ts";

export const HANDLERS: readonly Handler[] = [google, slack, notion, github, generic];

/** A link's handler, and the key that all links to the same content share. */
export interface Route {
  handler: Handler;
  identity: string;
}

/** Finds the handler of a link. The last one takes whatever the others leave. */
export function routeOf(url: URL, routing: Routing): Route {
  const isWeb = url.protocol === "https:" || url.protocol === "http:";
  for (const handler of isWeb ? HANDLERS : [generic]) {
    const key = handler.identify(url, routing);
    if (key !== undefined) return { handler, identity: `${handler.name}:${key}` };
  }
  throw new RangeError(`No handler takes "${url.href}"`);
}
