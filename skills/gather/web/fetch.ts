/** Fetching a URL through its redirects, with the guard asked again at each. */

import { Buffer } from "node:buffer";
import { unescape } from "node:querystring";
import { kindOfStatus, ServiceError } from "../../../lib/http/errors.ts";
import { type Clearance, explainBlock } from "../guard/guard.ts";
import { type Context, TargetError } from "../handlers/handler.ts";
import { withoutSecrets } from "../secrets.ts";
import { withoutCredentials } from "../urls.ts";
import { type Reply, requestPinned } from "./request.ts";

const MAX_REDIRECTS = 10;
const DEFAULT_TIMEOUT_MS = 30_000;
/** A page this small that names another in a `refresh` tag is only a signpost. */
const LARGEST_SIGNPOST = 4096;

/**
 * Gives the successful reply at the end of the redirects from `start`, which is already cleared.
 */
export async function fetchGuarded(
  start: URL,
  clearance: Clearance,
  context: Context,
): Promise<Reply> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = context.transport;
  const deadline = new AbortController();
  const late = new ServiceError("unavailable", `No complete reply within ${timeoutMs / 1000} s`);
  const timer = setTimeout(() => deadline.abort(late), timeoutMs);
  try {
    let url = start;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const reply = await requestPinned(url, {
        addresses: clearance.addresses,
        headers: url.origin === start.origin ? credentialsOf(start) : {},
        signal: deadline.signal,
      });
      const next = redirectOf(reply);
      if (!next) return successful(reply);
      url = new URL(withoutCredentials(next));
      // The query of a redirect is often a signature, which does not belong in a repository.
      context.trail.finalUrl = withoutSecrets(url).split("?")[0];
      clearance = await clearRedirect(url, context);
    }
    throw new ServiceError("unavailable", `Redirected more than ${MAX_REDIRECTS} times`);
  } finally {
    clearTimeout(timer);
  }
}

async function clearRedirect(url: URL, { guard, trail }: Context): Promise<Clearance> {
  const clearance = await guard(url);
  if (clearance.status !== "passed") trail.precheck = clearance;
  if (clearance.status !== "blocked") return clearance;
  const message = `It redirects to ${url.href}. ${explainBlock(url, clearance)}`;
  throw new TargetError("url_safety_blocked", message);
}

function redirectOf(reply: Reply): URL | undefined {
  const location = reply.status === 200 ? signpostOf(reply) : reply.location;
  if (location === undefined) return undefined;
  const next = URL.parse(location, reply.url);
  if (!next) throw new ServiceError("unavailable", "It redirects to an unusable address");
  return reply.status === 200 && next.href === reply.url.href ? undefined : next;
}

function signpostOf({ body, contentType }: Reply): string | undefined {
  if (body.length > LARGEST_SIGNPOST || !contentType.includes("html")) return undefined;
  const shown = new TextDecoder().decode(body).replace(/<noscript>.*?<\/noscript>/gis, "");
  const tag = /<meta\s[^>]*http-equiv=["']?refresh[^>]*>/i.exec(shown)?.[0] ?? "";
  return /content=["']?\d\s*;\s*url=['"]?([^"'>\s]+)/i.exec(tag)?.[1].replaceAll("&amp;", "&");
}

function successful(reply: Reply): Reply {
  if (reply.status >= 200 && reply.status < 300) return reply;
  throw new ServiceError(kindOfStatus(reply.status), `The server answered HTTP ${reply.status}`);
}

function credentialsOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const pair = `${unescape(username)}:${unescape(password)}`;
  return { authorization: `Basic ${Buffer.from(pair).toString("base64")}` };
}
