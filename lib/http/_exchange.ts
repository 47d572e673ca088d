/** One attempt at a request: its redirects, its token and the reading of its reply. */

import { readBytes } from "../files/text.ts";
import { ServiceError } from "./errors.ts";
import type { HttpOptions } from "./client.ts";
import type { Reply } from "./retry.ts";

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const USER_AGENT = "lorekit";

/**
 * Sends a request and follows redirects by hand, deciding afresh at each hop who gets the token.
 */
export async function exchange(
  start: URL,
  request: RequestInit,
  options: HttpOptions & { maxBytes: number },
): Promise<Reply> {
  const { fetch, service, maxBytes, mayRedirect } = options;
  let url = start;
  let { method = "GET", body } = request;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    // The caller's own headers may hold a secret too, so they stay with the first origin.
    const headers = headersFor(url, url.origin === start.origin ? request.headers : {}, options);
    const response = await fetch(url.href, {
      ...request,
      method,
      body,
      headers,
      redirect: "manual",
    });
    const { status } = response;
    const location = REDIRECTS.has(status) && response.headers.get("location");
    if (!location) {
      const bytes = response.body
        ? await readBytes(response.body, { maxBytes, label: `the reply from ${service}` })
        : new Uint8Array();
      return { status, headers: response.headers, body: bytes, url: url.href };
    }
    await response.body?.cancel();
    const next = URL.parse(location, url);
    const isWeb = next?.protocol === "https:" || next?.protocol === "http:";
    if (!next || !isWeb || (next.origin !== start.origin && !mayRedirect?.(next))) {
      const where = next && isWeb ? `"${next.host}"` : "an unusable address";
      throw new ServiceError("unavailable", `${service} redirected to ${where}: not followed`);
    }
    if (status < 307 && method !== "HEAD") [method, body] = ["GET", undefined];
    url = next;
  }
  throw new ServiceError("unavailable", `${service} redirected more than ${MAX_REDIRECTS} times`);
}

function headersFor(url: URL, own: HeadersInit | undefined, options: HttpOptions): Headers {
  const headers = new Headers(own);
  if (!headers.has("user-agent")) headers.set("user-agent", USER_AGENT);
  const { token, origin, header = "authorization", scheme = "Bearer", alsoTo } = options.auth ?? {};
  if (!token || !origin || (new URL(origin).origin !== url.origin && !alsoTo?.(url))) {
    return headers;
  }
  if (/[^\x20-\x7e]/.test(token)) {
    const problem = "it holds a line break or a character outside ASCII";
    throw new ServiceError("auth", `Cannot use the token for ${options.service}: ${problem}`);
  }
  headers.set(header, scheme ? `${scheme} ${token}` : token);
  return headers;
}
