/** The `--search` mode. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { DecisionNeededError, type ExitCode } from "../../../lib/errors.ts";
import { orFailure, ServiceError } from "../../../lib/http/errors.ts";
import { endpointOf } from "../../../lib/services/endpoints.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { withProgress } from "../../../lib/terminal/progress.ts";
import { printable } from "../../../lib/terminal/text.ts";
import { BACKENDS } from "./call.ts";
import { renderSearch } from "./markdown.ts";
import { routeOfInvocation, type SearchRoute } from "./route.ts";
import { followRoute } from "./search.ts";

type Backend = (typeof BACKENDS)[SearchRoute["backend"]];

export async function runSearch(invocation: Invocation, io: Io): Promise<ExitCode> {
  const route = routeOfInvocation(invocation, io.now());
  const backend = BACKENDS[route.backend];
  const seconds = invocation.integer("timeout", 1);
  io.err(`Route: ${describe(route)}\n`);
  const endpoint = endpointOf(route.backend, io.env);
  const token = endpoint.token ?? await obtainKey(backend, invocation, io);
  if (!token) {
    io.err(`Search skipped: ${backend.variable} is not set\n`);
    if (invocation.has("json")) printJson(io, { route, results: [], skipped: true });
    return 0;
  }
  const result = await withProgress(io, (report) => {
    report(`Searching with ${backend.name}`);
    const services = { [route.backend]: { ...endpoint, token } };
    const transport = { fetch: io.fetch, timeoutMs: seconds && seconds * 1000 };
    return orFailure(followRoute(route, { services, transport }, io.now()));
  });
  if (result instanceof ServiceError) {
    const failure = { reason: result.kind, message: result.message };
    io.err(`lorekit: ${printable(failure.message)}\n`);
    if (invocation.has("json")) printJson(io, { route, results: [], failure });
    return 1;
  }
  if (invocation.has("json")) printJson(io, result);
  else io.out(printable(renderSearch(result)));
  return 0;
}

function describe({ backend, topic, timeRange, deep, tokens }: SearchRoute): string {
  return [
    BACKENDS[backend].name,
    deep && "advanced depth",
    topic && `topic ${topic}`,
    timeRange && `time range ${timeRange}`,
    tokens && `${tokens} tokens`,
  ].filter(Boolean).join(", ");
}

/** Gives a key for this one search, or nothing if the person does without. */
async function obtainKey(
  backend: Backend,
  invocation: Invocation,
  io: Io,
): Promise<string | undefined> {
  const { name, variable, site } = backend;
  const setUp = `Get a ${name} key at ${site}, then add this to your shell profile:\n` +
    `  export ${variable}="your-key"\n`;
  const given = invocation.value("if-no-key");
  if (!given && !io.ask) {
    throw new DecisionNeededError(
      `Cannot search: ${variable} is not set. ${setUp}To carry on without, add --if-no-key skip`,
    );
  }
  const choice = given ?? await io.ask?.(
    `${variable} is not set.\n  1. Configure now (recommended)\n  2. Skip search for now\n` +
      "  3. Show setup commands only\nChoose [1]:",
  ) ?? "skip";
  if (/^(2|skip)/i.test(choice)) return undefined;
  io.err(setUp);
  if (!/^(1|c|$)/i.test(choice)) return undefined;
  return await io.ask?.("Paste the key to search with it now (it shows, and is not saved):");
}
