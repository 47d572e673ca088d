import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";
import { type RouteOptions, routeQuery, type SearchRoute } from "./route.ts";

/** The route of a `--search` command line. The clock affects only its time range. */
export function routeOfInvocation(invocation: Invocation, now = new Date()): SearchRoute {
  const topic = invocation.value("topic");
  if (invocation.has("news") && topic && topic !== "news") {
    throw new InputError(`Cannot use --news with --topic ${topic}`);
  }
  // The parser has checked each value against the flag's choices.
  const options = {
    backend: invocation.value("backend"),
    topic: invocation.has("news") ? "news" : topic,
    timeRange: invocation.value("time-range"),
    deep: invocation.has("deep"),
    tokens: invocation.integer("tokens"),
  } as RouteOptions;
  return routeQuery(invocation.operands.join(" "), options, now);
}
