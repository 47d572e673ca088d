/** From flags to a run, and from its result to the terminal. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { type ExitCode, InputError } from "../../../lib/errors.ts";
import { isWithin, projectPath } from "../../../lib/files/paths.ts";
import { writeAtomic } from "../../../lib/files/write.ts";
import { reportFormatOf } from "../../../lib/report/format_flag.ts";
import { sourceUrlOf } from "../../../lib/report/source_url.ts";
import { endpointOf } from "../../../lib/services/endpoints.ts";
import type { Io } from "../../../lib/terminal/io.ts";
import { withProgress } from "../../../lib/terminal/progress.ts";
import { configuredConnectors } from "../extract/connectors/table.ts";
import { fails, lacksGraph, NO_GRAPH } from "../gates.ts";
import { namedPaths } from "../grant.ts";
import type { PipelineOptions, Ruling } from "../options.ts";
import { runKnowledgePipeline } from "../pipeline.ts";
import { formatReport } from "../report/format.ts";
import { terminalReviewer } from "./reviewer.ts";
import { warnings } from "./warnings.ts";

/** The work of the command. */
export async function run(invocation: Invocation, io: Io): Promise<ExitCode> {
  const { folder, config, html } = namedPaths(invocation, io.cwd);
  const format = reportFormatOf(invocation);
  assertGatesCanFail(invocation);
  const connectors = Object.fromEntries(
    configuredConnectors({ folder, config }).map((name) => [name, endpointOf(name, io.env)]),
  );
  const options = { ...optionsOf(invocation), config, now: io.now(), connectors, fetch: io.fetch };
  if (html !== undefined && !options.write) {
    throw new InputError("Cannot use --html with --no-write, which allows no file to be written");
  }
  const result = await withProgress(io, (report) => {
    // The status line and a question would overwrite each other.
    const ask = options.fix && !invocation.has("ci") ? io.ask : undefined;
    const interaction = ask
      ? { reviewer: terminalReviewer({ ...io, ask }) }
      : { onProgress: report };
    return runKnowledgePipeline(folder, { ...options, ...interaction });
  });

  io.out(formatReport(result, {
    format,
    colour: io.colour,
    coverage: invocation.has("coverage"),
    disagreements: invocation.has("check-contradictions"),
    base: isWithin(io.cwd, folder) ? projectPath(io.cwd, folder) : "",
    sourceUrl: format === "markdown" ? sourceUrlOf(folder) : undefined,
  }));
  io.err(warnings(result, { hasLog: format === "text" }));
  if (html !== undefined) {
    const sourceUrl = sourceUrlOf(folder, html);
    writeAtomic(html, formatReport(result, { format: "html", sourceUrl }));
  }

  const failOn = [
    ...invocation.values("fail-on"),
    ...invocation.has("drift-check") ? ["drift"] : [],
  ];
  if (lacksGraph(result, failOn)) io.err(NO_GRAPH);
  return fails(result, failOn) ? 1 : 0;
}

/** A gate that has nothing to look at would never fail. */
function assertGatesCanFail(invocation: Invocation): void {
  const blind = invocation.values("fail-on").find((gate) => gate === "breaking" || gate === "rule");
  if (blind === undefined || invocation.has("since")) return;
  throw new InputError(
    `Cannot use --fail-on ${blind} without --since: there is no change to judge`,
  );
}

function optionsOf(invocation: Invocation): PipelineOptions {
  return {
    fix: invocation.has("fix"),
    accept: invocation.values("accept").flatMap((ids) => ids.split(",")).map((id) => id.trim()),
    rulings: [
      ...invocation.values("prefer").map(rulingOf),
      ...invocation.values("unrelated").map((finding) => ({ finding, source: "unrelated" })),
    ],
    importHarness: invocation.has("import-harness"),
    since: invocation.value("since"),
    checkReferences: invocation.has("check-references"),
    domain: invocation.value("domain"),
    write: !invocation.has("no-write"),
  };
}

function rulingOf(text: string): Ruling {
  const [, finding, source] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (source) return { finding, source };
  throw new InputError(`Cannot use --prefer "${text}": expected FINDING=SOURCE, such as ID=code`);
}
