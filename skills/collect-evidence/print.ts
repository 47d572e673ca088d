/** Runs a collection for the command line and prints its result. */

import type { Invocation } from "../../lib/command/invocation.ts";
import { type ExitCode, InputError } from "../../lib/errors.ts";
import { endpointOf } from "../../lib/services/endpoints.ts";
import { githubEndpoint } from "../../lib/services/github/endpoint.ts";
import { type Io, printJson } from "../../lib/terminal/io.ts";
import { withProgress } from "../../lib/terminal/progress.ts";
import { counted, oneLine } from "../../lib/terminal/text.ts";
import type { EvidenceResult } from "./bundle.ts";
import { collectEvidence } from "./collect.ts";
import { manifestComment, manifestJson } from "./manifest/comment.ts";
import type { CollectEvidenceOptions } from "./options.ts";
import { collectEachEvidence } from "./several.ts";

/** The result goes to stdout; what a person should know of it is repeated on stderr. */
export async function printEvidence(invocation: Invocation, io: Io): Promise<ExitCode> {
  const isSeveral = invocation.operands.length > 1 || invocation.has("merged-since");
  if (isSeveral) return await printSeveral(invocation, io);
  if (invocation.operands.length === 1) return await printOne(invocation, io);
  throw new InputError(
    "Cannot collect evidence without a pull request: give its number or URL, or --merged-since DATE",
  );
}

async function printOne(invocation: Invocation, io: Io): Promise<ExitCode> {
  const result = await withProgress(io, (report) => {
    let requests = 0;
    return collectEvidence(invocation.operands[0], {
      ...optionsOf(invocation, io),
      onStatus: report,
      fetch(input, init) {
        report(`Collecting evidence: ${counted(++requests, "request")}`);
        return io.fetch(input, init);
      },
    });
  });
  const asManifest = invocation.has("print-manifest");
  const asJson = invocation.has("json") || !asManifest;
  if (asManifest && result.evidence) {
    if (asJson) printJson(io, manifestJson(result, { now: io.now() }));
    else io.out(manifestComment(result, { now: io.now() }));
  } else if (asJson) {
    printJson(io, result);
  }
  for (const remark of remarksOn(result, asManifest)) io.err(`${oneLine(remark)}\n`);
  return result.sufficiency.verdict === "sufficient" ? 0 : 1;
}

async function printSeveral(invocation: Invocation, io: Io): Promise<ExitCode> {
  if (invocation.has("print-manifest")) {
    throw new InputError("Cannot use --print-manifest for more than one pull request");
  }
  const since = invocation.value("merged-since");
  const mergedSince = since === undefined ? undefined : dateOf(since);
  let [total, sufficient] = [0, 0];
  let isSufficient = true;
  await withProgress(io, async (report, clear) => {
    report("Listing the merged pull requests");
    const results = collectEachEvidence(invocation.operands, {
      ...optionsOf(invocation, io),
      mergedSince,
      fetch: io.fetch,
      onStatus: report,
      onProgress: (done, all) => report(`Collecting evidence: ${done} of ${total = all} done`),
    });
    for await (const result of results) {
      clear();
      io.out(`${JSON.stringify(result)}\n`);
      const prefix = result.pr_number ? `#${result.pr_number}: ` : "";
      for (const remark of remarksOn(result, false)) io.err(`${prefix}${oneLine(remark)}\n`);
      if (result.sufficiency.verdict === "sufficient") sufficient++;
      else isSufficient = false;
    }
  });
  io.err(`Sufficient evidence for ${sufficient} of ${counted(total, "pull request")}\n`);
  return isSufficient ? 0 : 1;
}

/** A time without a zone is UTC, so that a CI job and a laptop select the same pull requests. */
function dateOf(text: string): Date {
  const [, day, time = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/.exec(
      text.trim(),
    ) ?? [];
  const date = new Date(`${day}T${time}${zone}`);
  // The runtime would take 30 February for a day in March.
  if (!Number.isNaN(date.getTime()) && new Date(day).toISOString().startsWith(day)) return date;
  throw new InputError(
    `Cannot use --merged-since "${text}": expected a date such as 2026-01-31 or 2026-01-31T12:00Z`,
  );
}

function optionsOf(invocation: Invocation, { env, cwd }: Io): CollectEvidenceOptions {
  const areUrls = !invocation.has("merged-since") &&
    invocation.operands.every((pull) => pull.includes("/"));
  const asManifest = invocation.has("print-manifest");
  return {
    repo: invocation.value("repo") ?? (areUrls ? undefined : env("GITHUB_REPOSITORY")),
    directory: cwd,
    discover: asManifest || invocation.has("discover"),
    github: githubEndpoint(env),
    linear: endpointOf("linear", env),
    // A manifest lists threads and pages without reading them.
    ...!asManifest && { slack: endpointOf("slack", env), notion: endpointOf("notion", env) },
  };
}

function remarksOn(result: EvidenceResult, asManifest: boolean): string[] {
  const { verdict, reason } = result.sufficiency;
  const outcome = verdict === "sufficient" ? [] : [`Insufficient: ${reason}`];
  if (!result.evidence) return outcome;
  const { linear, slack, notion, github_issues = [] } = result.evidence;
  const issues = github_issues.map((issue) => ({
    ...issue,
    id: `${issue.repository}#${issue.number}`,
  }));
  const unread = [...linear, ...asManifest ? [] : [...slack, ...notion, ...issues]]
    .filter(({ retrieved }) => !retrieved)
    .map((entry) => `Not retrieved: ${"id" in entry ? entry.id : entry.url}: ${entry.reason}`);
  const isPosted = asManifest && result.manifest.method === "strict";
  return [
    ...result.warnings.map((warning) => `Warning: ${warning}`),
    ...unread,
    ...isPosted ? ["The pull request has this manifest already"] : [],
    ...outcome,
  ];
}
