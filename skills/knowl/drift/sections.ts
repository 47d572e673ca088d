/** The result of `pr` as the sections of a report, which every format shows. */

import type { Entry, Section } from "../../../lib/report/report.ts";
import { counted } from "../../../lib/terminal/text.ts";
import type { Candidate, DriftReport } from "./pr.ts";

/** The atoms to review, and those that could not be read. */
export function reviewSections({ candidates, problems }: DriftReport): Section[] {
  const malformed = problems.map(({ file, line, message }): Entry => ({
    level: "error",
    rule: { id: "malformed-atom", description: "An atom cannot be read" },
    id: file,
    title: "Malformed atom",
    sentence: message,
    locations: [{ path: file, line }],
  }));
  return [
    {
      title: "Atoms to review",
      advice: 'update or supersede what no longer holds, then run "lorekit knowl reviewed ID"',
      entries: candidates.map(candidateEntry),
    },
    { title: "Malformed atoms", entries: malformed },
  ];
}

/** What a reviewer must know of, counted. Empty for a quiet change. */
export function reviewTallies({ candidates, problems }: DriftReport): string[] {
  return [
    ...candidates.length > 0 ? [`${counted(candidates.length, "atom")} to review`] : [],
    ...problems.length > 0 ? [counted(problems.length, "malformed atom")] : [],
  ];
}

function candidateEntry({ id, title, reasons, paths }: Candidate): Entry {
  return {
    level: "warning",
    rule: { id: "undermined-atom", description: "The evidence of an atom has changed" },
    id,
    title: `Review: ${title}`,
    sentence: `${title} (\`${id}\`): ${reasons.join("; ")}`,
    locations: paths.slice(0, 1).map((path) => ({ path })),
  };
}
