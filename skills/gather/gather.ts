/** The library's way to gather and refresh. */

import { resolve } from "node:path";
import { createGuard } from "./guard/guard.ts";
import type { Resolver } from "./guard/precheck.ts";
import { systemResolver } from "./guard/resolver.ts";
import { type Skipped, storedIn } from "./output/stored.ts";
import type { GatherResult } from "./result.ts";
import type { Services } from "./services.ts";
import { gatherTargets, type Run } from "./targets.ts";

/** The options of {@link refresh}, and most of those of {@link gather}. */
export interface FetchOptions {
  /** Addresses and tokens. */
  services?: Services;
  /** URLs to fetch although they are private. Each covers itself alone, not where it redirects. */
  allowPrivate?: readonly string[];
  /** The time allowed for a page, or for one call to a service. Default: 30 seconds. */
  timeoutMs?: number;
  /** For calls to services. Other URLs are fetched over a connection to the checked address. */
  fetch?: typeof fetch;
  /** Default: the system's resolver. */
  resolve?: Resolver;
  /** The clock, for meta files. */
  now?: () => Date;
  /** Called at the start and whenever a target has been fetched. */
  onProgress?: (done: number, total: number) => void;
  /** Is given a line to show while a service that limits requests is waited for. */
  onStatus?: (status: string) => void;
}

/** The options of {@link gather}. */
export interface GatherOptions extends FetchOptions {
  /** The folder to write to, which is created if need be. */
  outputDir: string;
  /** The export format of Google files. */
  format?: string;
}

/** What {@link refresh} did. */
export interface RefreshReport {
  /** One result for each gathered file. */
  results: GatherResult[];
  /** Files that name a source but were not fetched. */
  skipped: Skipped[];
}

/**
 * Saves each URL as a file with a meta file beside it. A target that fails is a result, not an error.
 *
 * @returns One result for each distinct source, in the order given.
 * @throws {InputError} If one of `urls` is not an absolute URL.
 */
export function gather(urls: readonly string[], options: GatherOptions): Promise<GatherResult[]> {
  const targets = urls.map((url) => ({ url, format: options.format }));
  return gatherTargets(targets, createRun(options, () => resolve(options.outputDir)));
}

/** Fetches every gathered file in `folder` again. An unchanged source leaves its file untouched. */
export async function refresh(folder: string, options: FetchOptions = {}): Promise<RefreshReport> {
  const { sources, skipped } = storedIn(resolve(folder));
  return { results: await gatherTargets(sources, createRun(options, () => folder)), skipped };
}

/** Fills in the defaults of `options`. */
export function createRun(options: FetchOptions, folderOf: Run["folderOf"]): Run {
  const { services = {}, allowPrivate = [], timeoutMs, onProgress, onStatus } = options;
  return {
    services,
    transport: { fetch: options.fetch ?? fetch, timeoutMs, onStatus },
    guard: createGuard(options.resolve ?? systemResolver, allowPrivate),
    folderOf,
    now: options.now ?? (() => new Date()),
    onProgress,
  };
}
