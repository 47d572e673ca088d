import { printJson } from "../../../lib/terminal/io.ts";
import { painter } from "../../../lib/terminal/text.ts";
import { GIT_VARIABLES, type Handler } from "../commands/subcommand.ts";
import { checkDrift } from "../drift/pr.ts";
import { DRIFT_FORMATS } from "./pr_formats.ts";
import { printLines, problemLine, remark, required, withStore } from "./session.ts";

export const pr: Handler = async (invocation, io) => {
  const since = required(invocation, "since");
  const dryRun = invocation.has("dry-run");
  const gitEnv = Object.fromEntries(
    GIT_VARIABLES.map((name) => [name, io.env(name)]).filter(([, value]) => value !== undefined),
  );
  const report = await withStore(io, (store) => checkDrift(store, since, { dryRun, gitEnv }), {
    readOnly: dryRun,
    quiet: true,
  });
  if (invocation.has("json")) {
    for (const problem of report.problems) remark(io, problemLine(problem));
    printJson(io, report);
  } else {
    printLines(io, DRIFT_FORMATS[invocation.value("format") ?? "text"](report, painter(io.colour)));
  }
  const isClean = report.candidates.length + report.problems.length === 0;
  return invocation.has("check") && !isClean ? 1 : 0;
};
