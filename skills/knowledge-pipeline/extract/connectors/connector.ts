/** What a connector is: a source of texts in an outside service. */

import type { Transport } from "../../../../lib/http/client.ts";
import type { Endpoint } from "../../../../lib/services/endpoints.ts";
import type { Settings } from "./settings.ts";

/** A ticket, thread or page. It is held only until its claims are lifted. */
export interface Text {
  title?: string;
  /** Markdown: the description and each comment, or each message. */
  parts: string[];
  /** Set on what was turned down. */
  retired?: boolean;
}

/** One text that exists now. */
export interface Item {
  link: string;
  /** Changes whenever the text does. Without one, it is read anew in every run. */
  version?: string;
  /** Left out if what was read earlier is still current. */
  text?: Text;
}

/** What an earlier run knew of a link. */
export interface Memory {
  version?: string;
  /** When its text was read, in milliseconds since 1970. */
  readAt: number;
  hasClaims: boolean;
  /** Whether the run that read it was cut short by a rate limit, so that this one goes on. */
  isFromUnfinishedRun?: boolean;
}

/** What a connector works with. */
export interface SyncContext {
  service: Endpoint & Transport;
  now: Date;
  /** By link. Empty in a first run. */
  memory: ReadonlyMap<string, Memory>;
  /** The links that the graph has claims from. */
  recorded: ReadonlySet<string>;
  /** Takes an item as soon as its text is read, so that a rate limit does not undo the work. */
  keep(item: Item): Item;
}

/**
 * Lists everything that the settings select, so that what is absent is known to be gone.
 *
 * @throws {ServiceError} If any part fails.
 */
export type Sync = (context: SyncContext) => Promise<Item[]>;

/**
 * A connector's module.
 *
 * To add one, list it in `table.ts`, and give it a client in `lib/services/` and an entry in
 * `endpoints.ts` there.
 */
export interface Connector {
  /** @throws {InputError} If the settings are wrong. */
  configure(settings: Settings): Sync;
}

/** Whether an item is as it was when its text was last read. */
export function isCurrent({ link, version }: Item, memory: SyncContext["memory"]): boolean {
  return version !== undefined && memory.get(link)?.version === version;
}
