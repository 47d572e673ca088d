import { reportFormatOf } from "../../../lib/report/format_flag.ts";
import type { Entry, Report } from "../../../lib/report/report.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { counted, oneLine } from "../../../lib/terminal/text.ts";
import { GIT_VARIABLES, type Handler } from "../commands/subcommand.ts";
import { failsReview } from "../drift/gates.ts";
import { checkDrift, type DriftReport } from "../drift/pr.ts";
import { reviewSections, reviewTallies } from "../drift/sections.ts";
import { problemLine, remark, required, withStore } from "./session.ts";

export const pr: Handler = async (invocation, io) => {
  const since = required(invocation, "since");
  const dryRun = invocation.has("dry-run");
  const format = invocation.has("json") ? "json" : reportFormatOf(invocation);
  const options = { dryRun, gitEnv: gitEnvOf(io) };
  const report = await withStore(io, (store) => checkDrift(store, since, options), {
    readOnly: dryRun,
    quiet: true,
  });
  if (format === "json") {
    for (const problem of report.problems) remark(io, problemLine(problem));
    printJson(io, report);
  } else {
    const { render } = await import("../../../lib/report/render.ts");
    const shown = reportOf(report, { unfolded: format !== "markdown" });
    const text = render(shown, { format, colour: io.colour, base: report.prefix });
    // Beside `check`, a second verdict among the annotations would be noise, so it goes to the log.
    io.out(format === "github" ? `${text.slice(text.indexOf("\n") + 1)}${shown.headline}\n` : text);
  }
  const gates = [...invocation.values("fail-on"), ...invocation.has("check") ? ["possible"] : []];
  return failsReview(report, gates) ? 1 : 0;
};

/** The variables that git is started with. */
export function gitEnvOf(io: Io): Record<string, string> {
  return Object.fromEntries(
    GIT_VARIABLES.map((name) => [name, io.env(name)]).filter(([, value]) => value !== undefined),
  );
}

/** Only a page can be opened, so elsewhere a folded section is shown, last. */
function reportOf(report: DriftReport, { unfolded }: { unfolded: boolean }): Report {
  const moves = report.moved.map(({ id, from, to }): Entry => ({
    level: "notice",
    rule: { id: "moved-evidence", description: "Evidence has moved with its meaning intact" },
    id: `${id} ${from}`,
    title: "Moved",
    sentence: `\`${id}\`: ${from} has moved to ${to}`,
    locations: [],
  }));
  const sections = [...reviewSections(report), { title: "Moved", folded: true, entries: moves }];
  return {
    tool: "lorekit knowl pr",
    headline: verdict(report),
    sections: unfolded ? sections.map((section) => ({ ...section, folded: false })) : sections,
  };
}

function verdict(report: DriftReport): string {
  const { candidates, checked, moved, since, dryRun } = report;
  const need = candidates.length === 1 ? "needs" : "need";
  const tallies = reviewTallies(report).join(", ");
  const counts = `${candidates.length} of ${counted(checked, "atom")} ${need} a review`;
  const moves = dryRun ? " Run without --dry-run to follow the moves." : " Moves were followed.";
  return `${counts} since ${oneLine(since)}${tallies && `: ${tallies}`}.${
    moved.length > 0 ? moves : ""
  }`;
}
