/** Finding the script that keeps a tab from answering. */

import type { Session } from "./connection.ts";
import { framesOf } from "./console.ts";
import { isDoneWithin } from "./deadline.ts";
import type { Frame } from "./evidence.ts";

export class HangFinder {
  readonly #tab: Session;
  readonly #urls = new Map<string, string>();

  constructor(tab: Session) {
    this.#tab = tab;
    tab.on("Debugger.scriptParsed", ({ scriptId, url }) => url && this.#urls.set(scriptId, url));
  }

  /** Where the tab is busy, or `undefined` if it answers within `ms`. */
  async find(ms: number): Promise<Frame[] | undefined> {
    const tab = this.#tab;
    // An error is an answer too, as when the page has just moved on to another.
    const answer = tab.send("Runtime.evaluate", { expression: "0" }).catch(() => {});
    if (await isDoneWithin(ms, answer)) return undefined;
    let frames: Frame[] = [];
    const paused = new Promise((resolve) =>
      tab.on("Debugger.paused", ({ callFrames }) => {
        const located = callFrames
          .map(({ location }) => ({ ...location, url: this.#urls.get(location.scriptId) }));
        resolve(frames = framesOf({ callFrames: located }));
      })
    );
    await isDoneWithin(ms, tab.send("Debugger.pause").then(() => paused));
    return frames;
  }
}
