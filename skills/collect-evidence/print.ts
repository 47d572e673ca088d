/** Runs a collection for the command line and prints its result. */

import type { Invocation } from "../../lib/command/invocation.ts";
import type { ExitCode } from "../../lib/errors.ts";
import { endpointOf } from "../../lib/services/endpoints.ts";
import { githubEndpoint } from "../../lib/services/github/endpoint.ts";
import { type Io, printJson } from "../../lib/terminal/io.ts";
import { withProgress } from "../../lib/terminal/progress.ts";
import { counted, oneLine } from "../../lib/terminal/text.ts";
import type { EvidenceResult } from "./bundle.ts";
import { collectEvidence, type CollectEvidenceOptions } from "./collect.ts";
import { manifestComment, manifestJson } from "./manifest/comment.ts";

/** The result goes to stdout; what a person should know of it is repeated on stderr. */
export async function printEvidence(invocation: Invocation, io: Io): Promise<ExitCode> {
  const result = await withProgress(io, (report) => {
    let requests = 0;
    return collectEvidence(invocation.operands[0], {
      ...optionsOf(invocation, io),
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

function optionsOf(invocation: Invocation, { env, cwd }: Io): CollectEvidenceOptions {
  const isUrl = invocation.operands[0].includes("/");
  const asManifest = invocation.has("print-manifest");
  return {
    repo: invocation.value("repo") ?? (isUrl ? undefined : env("GITHUB_REPOSITORY")),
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
  const { linear, slack, notion } = result.evidence;
  const unread = [...linear, ...asManifest ? [] : [...slack, ...notion]]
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
