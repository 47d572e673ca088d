/** `gaps.md`: what is undocumented, by name. */

import { escapeLine, inlineCode, table } from "../../../../lib/markdown/write.ts";
import type { DomainGaps, PipelineResult } from "../../result.ts";

type Known = Pick<PipelineResult, "gaps" | "facts">;

/** The whole file. */
export function gapsDocument(known: Known): string {
  const blocks = [
    "# Knowledge gaps",
    "A gap is a route, validation rule or constant that no document, ticket or thread speaks of.",
    gapsTable(known.gaps),
    ...undocumentedLists(known, "##"),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** The counts of each domain, as a Markdown table. */
export function gapsTable(gaps: readonly DomainGaps[]): string {
  return table(
    ["Domain", "Entries", "Extracted", "Documented", "Gaps", "Grade"],
    gaps.map(({ domain, entries, extracted, documented, undocumented, grade }) =>
      [escapeLine(domain), entries, extracted, documented, undocumented.length, grade].map(String)
    ),
  );
}

/** For each domain with gaps, a heading with these marks and a list of them. */
export function undocumentedLists({ gaps, facts }: Known, marks: string): string[] {
  const factsById = new Map(facts.map((fact) => [fact.id, fact]));
  return gaps.filter(({ undocumented }) => undocumented.length > 0).map((row) => {
    const items = row.undocumented.map((id) => {
      const { name, path, line } = factsById.get(id)!;
      return `- ${inlineCode(name)} in ${inlineCode(`${path}:${line}`)}`;
    });
    return `${marks} ${escapeLine(row.domain)}\n\n${items.join("\n")}`;
  });
}
