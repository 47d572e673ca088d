/** Asking a person about private URLs. */

import { confirm, type Io } from "../../../lib/terminal/io.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { createGuard, requestOf } from "../guard/guard.ts";
import { systemResolver } from "../guard/resolver.ts";
import { generic } from "../handlers/generic.ts";
import { routeOf } from "../handlers/table.ts";
import { servicesOf } from "../services.ts";
import type { Target } from "../targets.ts";

/** The blocked URLs, beyond those already `confirmed`, that the person lets through. */
export async function confirmPrivate(
  targets: readonly Target[],
  confirmed: readonly string[],
  { ask, env }: Io,
): Promise<string[]> {
  if (!ask) return [];
  const urls = targets.map(({ url }) => new URL(url))
    .filter((url) => routeOf(url, { services: servicesOf(env) }).handler === generic)
    .map(requestOf);
  const guard = createGuard(systemResolver, confirmed);
  const checked = await Promise.all(
    [...new Set(urls)].map(async (url) => ({ url, ...await guard(new URL(url)) })),
  );
  const answers: string[] = [];
  for (const { url, status, reason, addresses } of checked) {
    if (status !== "blocked" || reason === "non_http_scheme") continue;
    const finding = `${oneLine(url)} is not public (${reason}: ${addresses.join(", ")}).`;
    if (await confirm(ask, `${finding} Override once and fetch it?`)) answers.push(url);
  }
  return answers;
}
