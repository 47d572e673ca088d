/** The collection from start to end. Every request starts as soon as it is known to be needed. */

import { ServiceError } from "../../lib/http/errors.ts";
import { GitHubClient } from "../../lib/services/github/client.ts";
import type { ItemName } from "../../lib/services/github/types.ts";
import { assembleBundle } from "./assemble.ts";
import type { Evidence, EvidenceBundle, EvidenceResult, MementoEvidence } from "./bundle.ts";
import { readClosedIssues } from "./closed_issues.ts";
import { discoverManifest } from "./manifest/discover.ts";
import { findManifest, type FoundManifest, IGNORED } from "./manifest/find.ts";
import type { CollectEvidenceOptions } from "./options.ts";
import {
  type PullData,
  type PullRequestContext,
  readConversation,
  readPullRequest,
  readThreadStates,
} from "./pull_request.ts";
import { Insufficient, Run } from "./run.ts";
import { type Repository, Session } from "./session.ts";
import { Sources } from "./sources.ts";
import { resolveTarget } from "./target.ts";

interface Context extends PullRequestContext, Repository {
  sources: Sources;
  discover: boolean;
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
  using session = new Session(options);
  return await collectOne(resolveTarget(pull, { ...options, clone: session.clone }), session);
}

/** The result for one pull request of a session. */
export async function collectOne(name: ItemName, session: Session): Promise<EvidenceResult> {
  const { options, options: { discover = false } } = session;
  const run = new Run();
  const transport = session.transport(run.signal);
  const github = new GitHubClient({ ...options.github, ...transport });
  const sources = new Sources(options, { transport, run });
  try {
    return await collect({ name, github, sources, discover, run, ...session.repository(name) });
  } catch (error) {
    if (error instanceof Insufficient) return { sufficiency: error.sufficiency };
    throw error;
  } finally {
    run.stop();
  }
}

async function collect(context: Context): Promise<EvidenceBundle> {
  const { name, github, run } = context;
  const conversation = readConversation(context);
  const reading = readPullRequest(conversation, context);
  const finding = conversation.then((comments) => manifestOf(comments, reading, context));
  const [data, threads, issues, found, optional] = await Promise.all([
    reading,
    readThreadStates(context),
    readClosedIssues(reading, context),
    finding,
    finding.then((found) => readOptional(found, reading, context)),
  ]);
  // A token that lacks one permission is survived; one that has expired would leave the bundle
  // short for good, where a later run would have it whole. A required call tells which it is.
  if (run.tokenInDoubt) await run.required(github.pullRequest(name));
  return assembleBundle({ number: name.number, data, threads, issues, found, optional }, run);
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
): Promise<Pick<Evidence, "linear" | "slack" | "notion" | "memento">> {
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
  { notes, run }: Context,
): Promise<MementoEvidence[]> {
  if (identifiers.memento.length === 0) return [];
  const { collectNotes } = await import("./notes/collect.ts");
  return await collectNotes(identifiers.memento, {
    sources: await notes(),
    commits: [...commits.map(({ sha }) => sha), ...pull.mergeSha ? [pull.mergeSha] : []],
    mergeSha: pull.mergeSha,
    expected: origin.method !== "discovered",
    run,
  });
}
