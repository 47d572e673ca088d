/** The collection from start to end. Every request starts as soon as it is known to be needed. */

import { ServiceError } from "../../lib/http/errors.ts";
import type { Endpoint } from "../../lib/services/endpoints.ts";
import { GitHubClient } from "../../lib/services/github/client.ts";
import type { GitHubEndpoint } from "../../lib/services/github/endpoint.ts";
import type { ItemName } from "../../lib/services/github/types.ts";
import { assembleBundle } from "./assemble.ts";
import type { EvidenceBundle, EvidenceResult, MementoEvidence } from "./bundle.ts";
import { type GitLocation, locateGit } from "../../lib/git/location.ts";
import { discoverManifest } from "./manifest/discover.ts";
import { findManifest, type FoundManifest, IGNORED } from "./manifest/find.ts";
import { type PullData, readPullRequest, readThreadStates } from "./pull_request.ts";
import { Insufficient, Run } from "./run.ts";
import { Sources } from "./sources.ts";
import { resolveTarget } from "./target.ts";

/** GitHub itself gives up on a request after ten seconds. */
const TIMEOUT_MS = 15_000;

/** Options of {@link collectEvidence}. A service without a token is not asked, GitHub aside. */
export interface CollectEvidenceOptions {
  /** `owner/repo`. Default: the one in the URL, else the `origin` remote of `directory`. */
  repo?: string;
  /** Any folder of a clone, whose notes are then read as well as GitHub's. */
  directory?: string;
  /** Whether to build the manifest from the pull request when no comment holds one. */
  discover?: boolean;
  /** GitHub's token and address. Without a token, only public repositories can be read. */
  github?: GitHubEndpoint;
  /** Linear's key and address. */
  linear?: Endpoint;
  /** Slack's token and address. */
  slack?: Endpoint;
  /** Notion's token and address. */
  notion?: Endpoint;
  /** Makes every request. Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** The longest that one request may take, in milliseconds. Default: 15,000. */
  timeoutMs?: number;
  /** How often a throttled or failed request is tried again. Default: 2. */
  retries?: number;
}

interface Context {
  name: ItemName;
  github: GitHubClient;
  sources: Sources;
  clone?: GitLocation;
  discover: boolean;
  run: Run;
}

/**
 * Collects the evidence for a pull request, given by its number or URL. It only reads. A service
 * that fails shows in the result and does not throw.
 *
 * @throws {Error} An `InputError` if the pull request or its repository cannot be told.
 */
export async function collectEvidence(
  pull: number | string,
  options: CollectEvidenceOptions = {},
): Promise<EvidenceResult> {
  const { directory, discover = false, timeoutMs = TIMEOUT_MS, retries } = options;
  const clone = directory === undefined ? undefined : locateGit(directory);
  const name = resolveTarget(pull, { ...options, clone });
  const run = new Run();
  const transport = { fetch: options.fetch ?? fetch, timeoutMs, retries, signal: run.signal };
  const github = new GitHubClient({ ...options.github, ...transport });
  const sources = new Sources(options, { transport, run });
  try {
    return await collect({ name, github, sources, clone, discover, run });
  } catch (error) {
    if (error instanceof Insufficient) return { sufficiency: error.sufficiency };
    throw error;
  } finally {
    run.stop();
  }
}

async function collect(context: Context): Promise<EvidenceBundle> {
  const { name, github, run } = context;
  const conversation = run.required(github.comments(name));
  const reading = readPullRequest(conversation, context);
  const finding = conversation.then((comments) => manifestOf(comments, reading, context));
  const [data, threads, found, optional] = await Promise.all([
    reading,
    readThreadStates(context),
    finding,
    finding.then((found) => readOptional(found, reading, context)),
  ]);
  // A token that lacks one permission is survived; one that has expired would leave the bundle
  // short for good, where a later run would have it whole. A required call tells which it is.
  if (run.tokenInDoubt) await run.required(github.pullRequest(name));
  return assembleBundle({ number: name.number, data, threads, found, optional }, run);
}

async function manifestOf(
  comments: PullData["comments"] | ServiceError,
  reading: Promise<PullData>,
  { name: { number }, sources, discover, run }: Context,
): Promise<FoundManifest> {
  const { warn } = run;
  const found = comments instanceof ServiceError
    ? undefined
    : findManifest(comments, { number, warn });
  if (found) return found;
  const passedOver = run.warnings.filter((warning) => warning.startsWith(IGNORED));
  // If GitHub failed, or the number is not a pull request's, that is the better reason.
  const data = await reading;
  if (discover) {
    const manifest = await discoverManifest(data, { sources, warn });
    return { manifest, origin: { method: "discovered" }, comments: [] };
  }
  const sentences = [
    `No Evidence Bundle Manifest comment found on PR #${number}`,
    ...passedOver,
    "Run again with --discover to build one from the pull request itself.",
  ];
  throw new Insufficient("manifest", sentences.join(". "));
}

async function readOptional(
  found: FoundManifest,
  reading: Promise<PullData>,
  context: Context,
): Promise<Omit<EvidenceBundle["evidence"], "pr" | "greptile">> {
  const { sources } = context;
  const { identifiers } = found.manifest;
  const [linear, slack, notion, memento] = await Promise.all([
    Promise.all(identifiers.linear.map((issue) => sources.linear(issue))),
    Promise.all(identifiers.slack.map((thread) => sources.slack(thread))),
    Promise.all(identifiers.notion.map((page) => sources.notion(page))),
    reading.then((data) => readNotes(found, data, context)),
  ]);
  return { linear, slack, notion, memento };
}

async function readNotes(
  { manifest: { identifiers }, origin }: FoundManifest,
  { pull, commits }: PullData,
  { name, github, clone, run }: Context,
): Promise<MementoEvidence[]> {
  if (identifiers.memento.length === 0) return [];
  const { collectNotes } = await import("./notes/collect.ts");
  return await collectNotes(identifiers.memento, {
    github: { api: github.api, repo: name },
    clone,
    commits: [...commits.map(({ sha }) => sha), ...pull.mergeSha ? [pull.mergeSha] : []],
    mergeSha: pull.mergeSha,
    expected: origin.method !== "discovered",
    run,
  });
}
