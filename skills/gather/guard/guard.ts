/** The precheck together with the URLs that a person has confirmed. */

import { withoutSecrets } from "../secrets.ts";
import { withoutCredentials } from "../urls.ts";
import { checkUrl, type Resolver, type UrlVerdict } from "./precheck.ts";

/** A {@link UrlVerdict} and what follows from it. */
export interface Clearance extends UrlVerdict {
  status: "passed" | "blocked" | "overridden";
}

/** Decides whether a URL may be fetched, and from which addresses. */
export type Guard = (url: URL) => Promise<Clearance>;

/** A guard that lets through public URLs, and of the others exactly those in `confirmed`. */
export function createGuard(resolve: Resolver, confirmed: readonly string[]): Guard {
  const overridden = new Set(confirmed.map((url) => requestOf(new URL(url))));
  return async (url) => {
    const verdict = await checkUrl(url, resolve);
    if (!verdict.reason) return { ...verdict, status: "passed" };
    const isOverridden = verdict.reason !== "non_http_scheme" && overridden.has(requestOf(url));
    return { ...verdict, status: isOverridden ? "overridden" : "blocked" };
  };
}

/** Why `url` was not fetched, and how to fetch it all the same. */
export function explainBlock(url: URL, { reason }: UrlVerdict): string {
  if (reason === "non_http_scheme") {
    return `Blocked (${reason}): only http and https URLs can be gathered`;
  }
  if (withoutSecrets(url) !== withoutCredentials(url)) {
    return `Blocked (${reason}): it is not a public address. If you trust it, add --allow-private with the whole URL`;
  }
  const quoted = `'${requestOf(url).replaceAll("'", "'\\''")}'`;
  return `Blocked (${reason}): it is not a public address. If you trust it, add --allow-private ${quoted}`;
}

/** The part of a URL that decides which request is made. */
export function requestOf(url: URL): string {
  return withoutCredentials(url).split("#")[0];
}
