/** A loopback server that records what it is sent, and can be slow, throttle and fail. */

import { sleep } from "../../lib/sleep.ts";

export interface Recorded {
  method: string;
  url: URL;
  path: string;
  headers: Headers;
  body: string;
  /** Its place among all the requests to this server, from 0. */
  index: number;
}

export type Handler = (request: Recorded) => Response | Promise<Response>;
/** A string matches any path that contains it. */
export type Matcher = string | RegExp | ((request: Recorded) => boolean);

export function json(body: unknown, status = 200, headers: Record<string, string> = {}) {
  return Response.json(body, { status, headers });
}

/** A body that never ends. */
export function endless(headers: Record<string, string> = {}) {
  const chunk = new Uint8Array(64 * 1024).fill(32);
  return new Response(new ReadableStream({ pull: (stream) => stream.enqueue(chunk) }), { headers });
}

/** Use with `await using`. A fake service extends it and overrides `handle`. */
export class FakeServer {
  readonly requests: Recorded[] = [];
  /** `http://127.0.0.1:PORT` */
  readonly origin: string;
  readonly port: number;
  /** Added to every reply. */
  delayMs = 0;
  /** The most requests that were ever waiting for a reply at once. */
  peakConcurrency = 0;

  readonly #server: Deno.HttpServer<Deno.NetAddr>;
  readonly #closing = new AbortController();
  readonly #overrides: { matcher: Matcher; reply: Handler; times: number }[] = [];
  readonly #handler?: Handler;
  #inFlight = 0;

  constructor(handler?: Handler) {
    this.#handler = handler;
    this.#server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      (request) => this.#serve(request),
    );
    this.port = this.#server.addr.port;
    this.origin = `http://127.0.0.1:${this.port}`;
  }

  protected handle(request: Recorded): Response | Promise<Response> {
    return this.#handler?.(request) ?? json({ message: "Not Found" }, 404);
  }

  /** Answers matching requests with `reply` instead, `times` times. The latest override wins. */
  override(matcher: Matcher, reply: Handler, times = Infinity) {
    this.#overrides.unshift({ matcher, reply, times });
  }

  fail(matcher: Matcher, status = 500, times = Infinity) {
    this.override(matcher, () => json({ message: `Failure ${status}` }, status), times);
  }

  throttle(matcher: Matcher, { seconds = 0, times = Infinity } = {}) {
    this.override(matcher, () => this.throttled(seconds), times);
  }

  /** Serves `budget` matching requests, and then asks for a pause of `seconds` before any more. */
  ration(matcher: Matcher, { budget, seconds }: { budget: number; seconds: number }) {
    let [left, refillAt] = [budget, Infinity];
    this.override(matcher, (request) => {
      if (performance.now() >= refillAt) [left, refillAt] = [budget, Infinity];
      if (left-- > 0) return this.handle(request);
      refillAt = Math.min(refillAt, performance.now() + seconds * 1000);
      return this.throttled(seconds);
    });
  }

  /** Leaves matching requests unanswered until the server closes. */
  hang(matcher: Matcher) {
    this.override(matcher, async () => {
      await this.#pause(2 ** 30);
      return json({}, 504);
    });
  }

  /** How this service says "too many requests". */
  protected throttled(seconds: number) {
    return json({ message: "Too many requests" }, 429, { "retry-after": String(seconds) });
  }

  received(matcher: Matcher) {
    return this.requests.filter((request) => matches(matcher, request));
  }

  /** Whether `secret` arrived in any address, header or body. */
  saw(secret: string) {
    return this.requests.some(({ url, headers, body }) =>
      [url.href, body, ...headers.values()].some((text) => text.includes(secret))
    );
  }

  async #serve(incoming: Request) {
    const { method } = incoming;
    const url = new URL(incoming.url);
    const headers = new Headers(incoming.headers);
    const body = await incoming.text().catch(() => "");
    const request = { method, url, path: url.pathname, headers, body, index: this.requests.length };
    this.requests.push(request);
    this.peakConcurrency = Math.max(this.peakConcurrency, ++this.#inFlight);
    try {
      if (this.delayMs > 0) await this.#pause(this.delayMs);
      const override = this.#overrides.find((o) => o.times > 0 && matches(o.matcher, request));
      if (!override) return await this.handle(request);
      override.times--;
      return await override.reply(request);
    } finally {
      this.#inFlight--;
    }
  }

  #pause(ms: number) {
    return sleep(ms, this.#closing.signal).catch(() => {});
  }

  async [Symbol.asyncDispose]() {
    this.#closing.abort();
    await this.#server.shutdown();
  }
}

function matches(matcher: Matcher, request: Recorded) {
  if (typeof matcher === "function") return matcher(request);
  return typeof matcher === "string" ? request.path.includes(matcher) : matcher.test(request.path);
}
