/** Gathering many targets at once. */

import pLimit from "p-limit";
import { InputError, messageOf, rethrowIfDenied } from "../../lib/errors.ts";
import type { Transport } from "../../lib/http/client.ts";
import { ServiceError } from "../../lib/http/errors.ts";
import type { Guard } from "./guard/guard.ts";
import {
  type Content,
  type Handler,
  type Page,
  TargetError,
  type Trail,
} from "./handlers/handler.ts";
import { routeOf } from "./handlers/table.ts";
import { Catalogue } from "./output/catalogue.ts";
import { createFolder } from "./output/folder.ts";
import { type Attempt, saveContent, saveFailure } from "./output/save.ts";
import { LACKS_CREDENTIAL, type Stored } from "./output/stored.ts";
import type { GatherResult } from "./result.ts";
import {
  isRedacted,
  withoutSecrets,
  withoutSecretsInPage,
  withoutSecretsInUrls,
} from "./secrets.ts";
import type { Services } from "./services.ts";

const CONCURRENCY = 64;
const REDACTED_NOTE = "Credentials in the addresses on the page are saved as REDACTED";

/** A URL to gather, or a gathered file to fetch again. */
export type Target = { url: string; format?: string } | Stored;

/** What the targets of a run share. */
export interface Run {
  services: Services;
  transport: Transport;
  guard: Guard;
  folderOf(handler: Handler): string;
  now(): Date;
  onProgress?(done: number, total: number): void;
}

interface Job {
  url: URL;
  format?: string;
  handler: Handler;
  identity: string;
  folder: string;
  stored?: Stored;
}

type Failure = NonNullable<GatherResult["failure"]>;
type Fetched = { attempt: Attempt } & ({ content: Content } | { failure: Failure });

/** Gives one result for each distinct source, in order. Only a missing permission is thrown. */
export async function gatherTargets(targets: readonly Target[], run: Run): Promise<GatherResult[]> {
  const jobs = planJobs(targets, run);
  const limit = pLimit(CONCURRENCY);
  let done = 0;
  run.onProgress?.(done, jobs.length);
  const pending = jobs.map((job) =>
    limit(() => fetchJob(job, run)).finally(() => run.onProgress?.(++done, jobs.length))
  );
  // Each is awaited in its turn below; until then a rejection must not count as unhandled.
  for (const fetching of pending) fetching.catch(() => {});

  const catalogues = new Map(
    jobs.map(({ folder }) => [folder, new Catalogue(folder, run.services)]),
  );
  const results: GatherResult[] = [];
  // Saving in the order given makes the names of equal titles independent of who answers first.
  for (const { folder } of jobs) {
    results.push(await save(catalogues.get(folder)!, await pending.shift()!));
  }
  return results;
}

function planJobs(targets: readonly Target[], { folderOf, services }: Run): Job[] {
  const jobs = new Map<string, Job>();
  for (const target of targets) {
    const url = URL.parse(target.url);
    if (!url) throw new InputError(`Cannot gather "${target.url}": expected an absolute URL`);
    const { format } = target;
    const { handler, identity } = routeOf(url, { format, services });
    const stored = "stem" in target ? target : undefined;
    const folder = stored?.folder ?? folderOf(handler);
    const key = `${folder}\0${stored?.stem ?? identity}`;
    if (!jobs.has(key)) jobs.set(key, { url, format, handler, identity, folder, stored });
  }
  return [...jobs.values()];
}

async function fetchJob(job: Job, { services, transport, guard, now }: Run): Promise<Fetched> {
  const { url, format, handler, identity, stored } = job;
  const trail: Trail = { notes: [] };
  const source = withoutSecrets(url);
  const attempt = { url: source, handler: handler.name, identity, trail, time: now(), stored };
  try {
    createFolder(job.folder);
    // The page that answers a stand-in, such as a login form, must not replace the good copy.
    if (stored && isRedacted(url.href)) {
      throw new TargetError("auth", `Cannot fetch it: ${LACKS_CREDENTIAL}`);
    }
    const content = await handler.read(url, { services, transport, guard, format, trail });
    if (isRedacted(source)) trail.notes.push(`A refresh will pass over it: ${LACKS_CREDENTIAL}`);
    return { attempt, content: "markdown" in content ? redactPage(content, url, trail) : content };
  } catch (error) {
    return { attempt, failure: failureOf(error, "unreadable") };
  }
}

function redactPage(page: Page, source: URL, { notes }: Trail): Page {
  const redact = (text: string): string => {
    const redacted = withoutSecretsInPage(text, source);
    if (redacted !== text && !notes.includes(REDACTED_NOTE)) notes.push(REDACTED_NOTE);
    return redacted;
  };
  const { title, markdown } = page;
  return {
    ...page,
    title: redact(title),
    markdown: (attach) => redact(typeof markdown === "string" ? markdown : markdown(attach)),
  };
}

async function save(catalogue: Catalogue, fetched: Fetched): Promise<GatherResult> {
  const { attempt } = fetched;
  try {
    return await catalogue.exclusively(() =>
      "content" in fetched
        ? saveContent(catalogue, attempt, fetched.content)
        : saveFailure(catalogue, attempt, fetched.failure)
    );
  } catch (error) {
    const failure = failureOf(error, "write_failed");
    if ("content" in fetched) return await save(catalogue, { attempt, failure });
    const { url, handler, trail: { notes } } = attempt;
    return { url, handler, status: "failed", failure: fetched.failure, notes };
  }
}

function failureOf(error: unknown, otherwise: string): Failure {
  rethrowIfDenied(error);
  const message = withoutSecretsInUrls(messageOf(error));
  if (error instanceof TargetError) return { reason: error.reason, message };
  return { reason: error instanceof ServiceError ? error.kind : otherwise, message };
}
