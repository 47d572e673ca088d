/** The requests of a tab: which failed, and when they have died down. */

import { sleep } from "../../../lib/sleep.ts";
import type { Session } from "./connection.ts";
import { framesOf, type Recorder } from "./console.ts";
import type { Events } from "./protocol.ts";

const QUIET_MS = 500;
const POLL_MS = 50;

export class Network {
  readonly #open = new Map<string, Events["Network.requestWillBeSent"]>();
  #lastActive = performance.now();

  constructor(tab: Session, record: Recorder) {
    const fail = (id: string, why: string): void => {
      const open = this.#open.get(id);
      if (!open) return;
      const { request: { method, url }, initiator, type } = open;
      // The browser asks for this by itself; the page never did.
      if (type === "Other" && url.endsWith("/favicon.ico")) return;
      const frames = framesOf(initiator.stack, initiator);
      record({ kind: "request", text: `${why}: ${method} ${url}`, frames });
    };
    tab.on("Network.requestWillBeSent", (event) => {
      this.#open.set(event.requestId, event);
    });
    tab.on("Network.responseReceived", ({ requestId, response: { status } }) => {
      if (status >= 400) fail(requestId, `HTTP ${status}`);
      // An event stream stays open for good.
      if (status >= 400 || this.#open.get(requestId)?.type === "EventSource") this.#end(requestId);
    });
    tab.on("Network.loadingFailed", (event) => {
      const { requestId, errorText, canceled, blockedReason, corsErrorStatus } = event;
      const reason = corsErrorStatus ? `CORS ${corsErrorStatus.corsError}` : blockedReason;
      if (!canceled) fail(requestId, [errorText, reason].filter(Boolean).join(" "));
      this.#end(requestId);
    });
    tab.on("Network.loadingFinished", ({ requestId }) => this.#end(requestId));
  }

  /** Waits until nothing has been under way for half a second. Gives the URLs still open after `ms`. */
  async settle(ms: number, signal?: AbortSignal): Promise<string[]> {
    const start = this.#lastActive = performance.now();
    while (this.#open.size > 0 || performance.now() - this.#lastActive < QUIET_MS) {
      if (signal?.aborted || performance.now() - start > ms) break;
      await sleep(POLL_MS);
    }
    return [...this.#open.values()].map(({ request }) => request.url);
  }

  #end(id: string): void {
    if (this.#open.delete(id)) this.#lastActive = performance.now();
  }
}
