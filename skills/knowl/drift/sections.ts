/** The result of `pr` as the sections of a report, which every format shows. */

import type { Entry, Section } from "../../../lib/report/report.ts";
import { counted, oneLine } from "../../../lib/terminal/text.ts";
import type { Cause } from "../causes/cause.ts";
import type { Candidate, DriftReport, Reminder } from "./pr.ts";

const MAX_CAUSES = 3;
const TITLE_WIDTH = 150;

/** The likely flags, the reminders and what could not be checked, then the possible flags, folded. */
export function reviewSections(report: DriftReport): Section[] {
  const { candidates, reminders, problems, warnings } = report;
  const { likely = [], possible = [] } = Object.groupBy(candidates, (it) => it.likelihood);
  const malformed = problems.map(({ file, line, message }): Entry => ({
    level: "error",
    rule: { id: "malformed-atom", description: "An atom cannot be read" },
    id: file,
    title: "Malformed atom",
    sentence: message,
    locations: [{ path: file, line }],
  }));
  const unwatched = warnings.map(({ id, file, message }): Entry => ({
    level: "notice",
    rule: { id: "dead-path", description: "An atom cites a path that matches no file" },
    id: `${id} ${message}`,
    title: "Dead path",
    sentence: message,
    locations: [{ path: file }],
  }));
  return [
    {
      title: "Atoms likely made untrue",
      advice: 'update or supersede what no longer holds, then run "lorekit knowl reviewed ID"',
      entries: likely.map(candidateEntry),
    },
    { title: "Malformed atoms", entries: malformed },
    { title: "Guidance for these files", entries: reminders.map(reminderEntry) },
    {
      title: "Atoms possibly affected",
      advice: 'if they hold, run "lorekit knowl reviewed --possible"',
      folded: true,
      entries: possible.map(candidateEntry),
    },
    { title: "Paths that match no file", folded: true, entries: unwatched },
  ];
}

/** What a reviewer must know of, counted. Empty for a quiet change. */
export function reviewTallies({ candidates, problems }: DriftReport): string[] {
  const likely = candidates.filter(({ likelihood }) => likelihood === "likely").length;
  const possible = candidates.length - likely;
  return [
    ...likely > 0 ? [`${counted(likely, "atom")} likely made untrue`] : [],
    ...possible > 0 ? [`${counted(possible, "atom")} possibly affected`] : [],
    ...problems.length > 0 ? [counted(problems.length, "malformed atom")] : [],
  ];
}

/** The atom with its likeliest cause, and below it the next few. */
export function candidateEntry(
  { id, title, likelihood, causes: [first, ...others] }: Candidate,
): Entry {
  const entryOf = ({ reason, path, line, removed, added }: Cause, lead: string): Entry => ({
    level: "warning",
    rule: { id: "undermined-atom", description: "The evidence of an atom has changed" },
    id,
    title: `Review: ${oneLine(title, TITLE_WIDTH)}`,
    sentence: `${lead} ${reason}`,
    locations: [{ path, line }],
    removed,
    added,
  });
  const shown = others.filter((it) => it.likelihood === likelihood).slice(0, MAX_CAUSES - 1);
  return {
    ...entryOf(first, `${oneLine(title, TITLE_WIDTH)} (\`${id}\`):`),
    consequences: shown.map((cause, index) => ({
      ...entryOf(cause, "Also,"),
      id: `${id} ${index}`,
    })),
  };
}

function reminderEntry({ id, title, content, paths }: Reminder): Entry {
  return {
    level: "notice",
    rule: { id: "guidance", description: "A convention applies to a changed file" },
    id,
    title: `Guidance: ${oneLine(title, TITLE_WIDTH)}`,
    sentence: `${oneLine(title, TITLE_WIDTH)} (\`${id}\`): ${content}`,
    locations: [{ path: paths[0] }],
  };
}
