/** Brings the claims of every configured connector up to date. No text is stored, only claims. */

import { isServiceError } from "../../../../lib/http/errors.ts";
import { digest, loadCached, saveCached } from "../../cache/store.ts";
import type { RawFact } from "../../fact.ts";
import type { Graph } from "../../graph/graph.ts";
import { compareText } from "../../reconcile/identity/slug.ts";
import type { Project } from "../../project.ts";
import type { Harvest } from "../source.ts";
import { claimsOf } from "./claims.ts";
import type { Item, Memory, Sync } from "./connector.ts";
import { Settings } from "./settings.ts";
import { type ConnectorName, CONNECTORS, isConnector } from "./table.ts";

/** Part of the cache's key, so that a change to {@link Synced} starts afresh. */
const STATE_VERSION = 1;

/** What is kept of one ticket, thread or page. */
interface Synced extends Omit<Memory, "hasClaims"> {
  link: string;
  claims: RawFact[];
}

interface Run {
  project: Project;
  graph: Graph;
  /** Changes with lorekit, whose next version may find other claims in the same text. */
  engineKey: string;
}

/**
 * One harvest for each configured connector.
 *
 * @throws {InputError} For a wrong setting, before anything is sent.
 */
export async function syncConnectors(run: Run): Promise<Harvest[]> {
  const sections = Object.entries(run.project.config.connectors);
  const ready = await Promise.all(sections.map(async ([name, values]) => {
    if (!isConnector(name)) return () => unknownConnector(name);
    const settings = new Settings(name, values);
    const sync = (await CONNECTORS[name]()).configure(settings);
    return async () => ({ ...await harvest(name, { ...run, sync }), remarks: settings.remarks() });
  }));
  return await Promise.all(ready.map((start) => start()));
}

function unknownConnector(name: string): Harvest {
  const known = Object.keys(CONNECTORS).join(", ");
  const remark = `Ignored the setting "graph.connectors.${name}": expected one of ${known}`;
  return { facts: [], unreadable: [], remarks: [remark] };
}

async function harvest(
  name: ConnectorName,
  run: Run & { sync: Sync },
): Promise<Omit<Harvest, "remarks">> {
  const failed = new AbortController();
  try {
    const synced = await refresh(name, { ...run, signal: failed.signal });
    return { facts: synced.flatMap(({ claims }) => claims), unreadable: [] };
  } catch (error) {
    // Requests that are still waiting would only hold up the run.
    failed.abort(error);
    if (!isServiceError(error)) throw error;
    return { facts: [], unreadable: [{ path: name, reason: error.message }] };
  }
}

async function refresh(
  name: ConnectorName,
  { project, graph, engineKey, sync, signal }: Run & { sync: Sync; signal: AbortSignal },
): Promise<Synced[]> {
  const { now, services } = project;
  const endpoint = services.connectors?.[name] ?? {};
  const slot = { name, key: await digest([STATE_VERSION, engineKey, endpoint.url].join()) };
  const earlier = new Map(
    loadCached<Synced[]>(project, slot)?.map((one) => [one.link, one]),
  );
  const memory = new Map(
    earlier.values().map(({ link, claims, ...known }) => [
      link,
      { ...known, hasClaims: claims.length > 0 },
    ]),
  );
  const own = graph.entries.values().filter(({ source }) => source === name);
  project.onProgress?.(`Syncing ${name}`);
  const syncedOf = ({ link, version, text }: Item): Synced =>
    text
      ? {
        link,
        version,
        readAt: now.getTime(),
        claims: claimsOf(text, { source: name, path: link }),
      }
      : { ...earlier.get(link)!, isFromUnfinishedRun: undefined };
  const read: Item[] = [];
  try {
    const items = await sync({
      service: {
        ...endpoint,
        fetch: services.fetch ?? fetch,
        signal,
        onStatus: project.onProgress,
      },
      now,
      memory,
      recorded: new Set(own.map(({ path }) => path)),
      keep(item) {
        read.push(item);
        return item;
      },
    });
    const synced = items.map(syncedOf).sort((a, b) => compareText(a.link, b.link));
    saveCached(project, slot, synced);
    return synced;
  } catch (error) {
    if (isServiceError(error, "rate_limit") && read.length > 0) {
      for (const item of read) {
        earlier.set(item.link, { ...syncedOf(item), isFromUnfinishedRun: true });
      }
      saveCached(project, slot, [...earlier.values()]);
    }
    throw error;
  }
}
