/** One GET, sent to addresses that were checked and to no other. */

import { Buffer } from "node:buffer";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import { messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { ServiceError } from "../../../lib/http/errors.ts";
import { TargetError } from "../handlers/handler.ts";
import { withoutCredentials } from "../urls.ts";
import { readBody } from "./body.ts";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = {
  "user-agent": "Mozilla/5.0 (compatible; lorekit)",
  accept: "text/html,application/xhtml+xml,text/markdown;q=0.9,*/*;q=0.8",
  "accept-encoding": "gzip, br",
};

/** A reply. Only a successful one has its body read. */
export interface Reply {
  url: URL;
  status: number;
  contentType: string;
  /** Set on a redirect. */
  location?: string;
  /** Decompressed. */
  body: Uint8Array;
}

interface Pinning {
  addresses: string[];
  headers: Record<string, string>;
  signal: AbortSignal;
}

/** Requests `url`. `fetch` would resolve the name again, and could be given another address. */
export async function requestPinned(url: URL, pinning: Pinning): Promise<Reply> {
  const { addresses, headers, signal } = pinning;
  if (addresses.length === 0) {
    throw new ServiceError("unavailable", `Cannot find the address of "${url.hostname}"`);
  }
  const request = (url.protocol === "https:" ? https : http).get(withoutCredentials(url), {
    headers: { ...HEADERS, host: url.host, ...headers },
    createConnection: () => connect(url, addresses),
    signal,
  });
  try {
    const message = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on("response", resolve).on("error", reject);
      request.on("close", () => reject(new Error("the connection was closed")));
    });
    const { statusCode: status = 0, headers: { location, "content-type": type = "" } } = message;
    const reply = { url, status, contentType: type.toLowerCase(), body: new Uint8Array() };
    if (REDIRECTS.has(status) && location) return { ...reply, location: asUtf8(location) };
    const body = status < 300 ? await readBody(message) : reply.body;
    // A body of no stated length ends with its connection, also when the deadline closed that.
    signal.throwIfAborted();
    return { ...reply, body };
  } catch (error) {
    rethrowIfDenied(error);
    signal.throwIfAborted();
    if (error instanceof TargetError) throw error;
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new ServiceError("unavailable", `Cannot fetch from ${url.host}: ${messageOf(cause)}`);
  } finally {
    request.destroy();
  }
}

/**
 * No agent takes part: one could reuse a connection made for another check, and that of
 * `node:https` needs every `sys` permission wherever NODE_EXTRA_CA_CERTS is set.
 */
function connect(url: URL, addresses: string[]): net.Socket {
  const isSecure = url.protocol === "https:";
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port) || (isSecure ? 443 : 80);
  const options = { host, port, lookup: lookupAmong(addresses, (error) => socket.destroy(error)) };
  const socket: net.Socket = isSecure
    ? tls.connect({ ...options, servername: net.isIP(host) ? undefined : host })
    : net.connect(options);
  return socket;
}

function lookupAmong(addresses: string[], fail: (error: Error) => void): net.LookupFunction {
  const all = addresses.map((address) => ({ address, family: net.isIP(address) }));
  return (_host, options, answer) => {
    // Answering starts the connection, and throws if the sandbox denies the address.
    Promise.resolve()
      .then(() => options.all ? answer(null, all) : answer(null, all[0].address, all[0].family))
      .catch(fail);
  };
}

/** Header bytes arrive as Latin-1, while servers write paths in UTF-8. */
function asUtf8(header: string): string {
  return Buffer.from(header, "latin1").toString();
}
