/** What a URL handler is. */

import type { Transport } from "../../../lib/http/client.ts";
import type { Env } from "../../../lib/terminal/io.ts";
import type { Clearance, Guard } from "../guard/guard.ts";
import type { Services } from "../services.ts";

/**
 * Turns the links of one service into files. The front door loads it, so `read` imports lazily.
 *
 * To add a source, write one in this folder and list it in `table.ts`, before `generic`.
 */
export interface Handler {
  /** The `handler` of the meta file. */
  name: string;
  /** The variable that names an output folder for this service alone. */
  folderVariable?: string;
  /** What the sandbox must grant. */
  access(env: Env): { env: string[]; net: string[] | "any" };
  /** A key shared by all links to the same content; `undefined` if the link is not its own. */
  identify(url: URL, routing: Routing): string | undefined;
  /** Fetches the content. Whatever it throws fails this one target. */
  read(url: URL, context: Context): Promise<Content>;
}

/** What decides, besides a link itself, whose it is and what content it stands for. */
export type Routing = Pick<Context, "services" | "format">;

/** What a handler is handed for one target. */
export interface Context {
  services: Services;
  transport: Transport;
  guard: Guard;
  /** The export format that was asked for. */
  format?: string;
  /** Filled in as the work goes, so that a failure is on record too. */
  trail: Trail;
}

/** How a target was fetched. */
export interface Trail {
  method?: string;
  format?: string;
  precheck?: Clearance;
  /** Where the redirects ended, if elsewhere. */
  finalUrl?: string;
  /** What was left out or done another way, for the person to know. */
  notes: string[];
}

/** What a handler fetched. */
export type Content = Page | Download;

/** Markdown, which is saved under a title and a `> Source:` line. */
export interface Page {
  /** The wished-for file name, without an extension. */
  name: string;
  /** Plain text. */
  title: string;
  /** A function where it links to attachments, whose names are known only on saving. */
  markdown: string | ((attach: Attach) => string);
  /** Plain lines to quote above and below the source. */
  preface?: { above: string; below: string };
}

/** Saves a file beside the page and gives the path by which to link to it, if there is a copy. */
export type Attach = (attachment: Attachment) => string | undefined;

/** A file that comes with a page. */
export interface Attachment {
  /** The service's id for it, which stands for the same content for good; empty if it has none. */
  id: string;
  name: string;
  /** Absent if it could not be downloaded this time. */
  bytes?: Uint8Array;
}

/** A file that is saved as it is. */
export interface Download {
  name: string;
  extension: string;
  bytes: Uint8Array;
}

/** A failure with a `failure_reason` of its own. */
export class TargetError extends Error {
  constructor(readonly reason: string, message: string) {
    super(message);
  }
}
