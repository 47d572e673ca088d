/** The result of `pr` for a terminal, a pull request comment and GitHub Actions. */

import { escapeLine, inlineCode, table } from "../../../lib/markdown/write.ts";
import { counted, oneLine, type Paint } from "../../../lib/terminal/text.ts";
import { workflowCommand } from "../../../lib/terminal/workflow_command.ts";
import type { DriftReport } from "../drift/pr.ts";
import { indented } from "./atom_text.ts";
import { problemLine } from "./session.ts";

const NEXT_STEP = "Update or supersede what no longer holds, then run";
const REVIEW = "lorekit knowl reviewed <id>";

export const DRIFT_FORMATS: Record<string, (report: DriftReport, paint: Paint) => string[]> = {
  text,
  markdown,
  github,
};

function text(report: DriftReport, paint: Paint): string[] {
  const { candidates, moved, problems } = report;
  return [
    ...candidates.flatMap(({ id, title, reasons }) => [
      `${paint("yellow", id)}  ${oneLine(title)}`,
      ...reasons.map((reason) => indented(oneLine(reason))),
    ]),
    ...moved.map(({ id, from, to }) =>
      `${paint("cyan", id)}  ${oneLine(`moved: ${from} -> ${to}`)}`
    ),
    ...problems.map((problem) => `${paint("red", "Malformed")}: ${problemLine(problem)}`),
    verdict(report),
    ...candidates.length > 0 ? [`${NEXT_STEP} "${REVIEW}".`] : [],
  ];
}

function markdown(report: DriftReport): string[] {
  const { candidates, moved, problems } = report;
  const rows = candidates.map((
    { id, title, reasons },
  ) => [inlineCode(id), escapeLine(title), reasons.map(escapeLine).join("\n")]);
  const section = (heading: string, items: string[]): string[] =>
    items.length > 0 ? [`### ${heading}`, items.map((item) => `- ${item}`).join("\n")] : [];
  return [[
    "## Knowledge to review",
    escapeLine(verdict(report)),
    ...rows.length > 0
      ? [table(["Atom", "Title", "Why"], rows), `${NEXT_STEP} ${inlineCode(REVIEW)}.`]
      : [],
    ...section(
      "Moved",
      moved.map(({ id, from, to }) =>
        `${inlineCode(id)}: ${inlineCode(from)} to ${inlineCode(to)}`
      ),
    ),
    ...section("Malformed", problems.map((problem) => escapeLine(problemLine(problem)))),
  ].join("\n\n")];
}

/** Annotations name files from the top of the repository, which the project may be below. */
function github(report: DriftReport): string[] {
  const { candidates, moved, problems, prefix } = report;
  return [
    ...candidates.map(({ id, title, reasons, paths }) =>
      workflowCommand({
        level: "warning",
        file: prefix + paths[0],
        title: `Review: ${oneLine(title, 200)}`,
        message: [...reasons, `${NEXT_STEP} "lorekit knowl reviewed ${id}".`].join("\n"),
      })
    ),
    ...moved.map(({ id, from, to }) =>
      workflowCommand({ level: "notice", message: `${id}: ${from} has moved to ${to}` })
    ),
    ...problems.map(({ file, line, message }) =>
      workflowCommand({
        level: "error",
        file: prefix + file,
        line,
        title: "Malformed atom",
        message,
      })
    ),
    verdict(report),
  ].map((line) => line.trimEnd());
}

function verdict({ candidates, checked, moved, problems, since, dryRun }: DriftReport): string {
  const need = candidates.length === 1 ? "needs" : "need";
  return [
    `${candidates.length} of ${counted(checked, "atom")} ${need} a review since ${oneLine(since)}.`,
    problems.length > 0 && `${counted(problems.length, "file")} could not be checked.`,
    moved.length > 0 &&
    (dryRun ? "Run without --dry-run to follow the moves." : "Moves were followed."),
  ].filter(Boolean).join(" ");
}
