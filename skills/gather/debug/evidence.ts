/** What a visit to a page has seen so far. It is kept when the visit is cut short. */

import { withoutSecretsInUrls } from "../secrets.ts";

/** A page that logs in a loop would otherwise fill the memory. */
const MAX_ENTRIES = 1000;
const MAX_TEXT_LENGTH = 4000;

/** A place in something that the browser loaded. */
export interface Frame {
  url: string;
  /** From 1. */
  line?: number;
  /** From 1. */
  column?: number;
}

/** One thing that the page said or that happened to it. */
export interface Entry {
  /** Only `message` is no fault: it is console output below the level of an error. */
  kind: "exception" | "error" | "request" | "layout" | "message";
  text: string;
  /** Innermost first. */
  frames: Frame[];
  /** The viewports in which it happened. */
  viewports: string[];
}

export class Evidence {
  readonly steps: string[] = [];
  readonly limitations: string[] = [];
  /** By name, the screenshots and snapshots. */
  readonly files = new Map<string, Uint8Array | string>();
  /** By a script's URL, its source map's URL and text. */
  readonly sourceMaps = new Map<string, { url: string; text: string }>();
  readonly #entries = new Map<string, Entry>();
  readonly #counts = new Map<Entry["kind"], number>();

  /** In order of first occurrence. */
  get entries(): Entry[] {
    return [...this.#entries.values()];
  }

  /** Records an entry once, however often it happens. */
  add(viewport: string, { kind, text, frames }: Omit<Entry, "viewports">): void {
    const shortened = withoutSecretsInUrls(text.slice(0, MAX_TEXT_LENGTH));
    const key = JSON.stringify([kind, shortened, frames[0]]);
    const known = this.#entries.get(key);
    if (known) {
      if (!known.viewports.includes(viewport)) known.viewports.push(viewport);
      return;
    }
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    if (count <= MAX_ENTRIES) {
      this.#entries.set(key, { kind, text: shortened, frames, viewports: [viewport] });
    } else if (count === MAX_ENTRIES + 1) {
      this.limitations.push(
        `Only the first ${MAX_ENTRIES} entries of the kind "${kind}" were kept.`,
      );
    }
  }
}
