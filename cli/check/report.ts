/** One report from what both skills found. */

import { posix } from "node:path";
import { projectPath } from "../../lib/files/paths.ts";
import type { GitLocation } from "../../lib/git/location.ts";
import { render, type RenderedFormat } from "../../lib/report/render.ts";
import type { Entry, Section } from "../../lib/report/report.ts";
import { sourceUrlOf } from "../../lib/report/source_url.ts";
import { reviewSections, reviewTallies } from "../../skills/knowl/drift/sections.ts";
import type { DriftReport } from "../../skills/knowl/mod.ts";
import type { PipelineResult } from "../../skills/knowledge-pipeline/mod.ts";
import {
  changeSections,
  gateSections,
  headline,
  sarifOptions,
  tallies,
  unreadableSection,
} from "../../skills/knowledge-pipeline/report/sections.ts";

/** What each skill gave. knowl runs only where it is set up. */
export interface Checked {
  pipeline: PipelineResult;
  knowl?: DriftReport;
}

interface CheckReportOptions {
  format: RenderedFormat;
  root: string;
  git: GitLocation;
  colour?: boolean;
  /** The file that the report is saved as. */
  page?: string;
}

/** What `--json` prints. */
export function jsonOf({ pipeline, knowl }: Checked): Record<string, unknown> {
  const { since, changes = [], outdated = [], findings, graphPresent, unreadable, unread } =
    pipeline;
  const { candidates = [], reminders = [], moved = [], problems = [], warnings = [] } = knowl ?? {};
  return {
    since,
    changes,
    outdated,
    candidates,
    reminders,
    findings,
    graphPresent,
    moved,
    unreadable,
    unread,
    problems,
    warnings,
  };
}

/** The report in any other format. */
export function reportOf({ pipeline, knowl }: Checked, options: CheckReportOptions): string {
  const { format, root, git, colour, page } = options;
  const base = projectPath(git.workTree, root);
  const all = [
    ...changeSections(pipeline),
    ...knowl ? rebased(reviewSections(knowl), posix.relative(`/${base}`, `/${knowl.prefix}`)) : [],
    ...gateSections(pipeline, format !== "sarif"),
    ...format === "sarif" ? [] : [unreadableSection(pipeline)],
  ];
  const sections = all.toSorted((a, b) => Number(a.folded ?? false) - Number(b.folded ?? false));
  const counts = [...tallies(pipeline), ...knowl ? reviewTallies(knowl) : []];
  const report = { tool: "lorekit check", headline: headline(pipeline, counts), sections };
  const sourceUrl = sourceUrlOf(root, format === "html" ? page : undefined);
  return render(report, { format, colour, base, sourceUrl, ...sarifOptions(pipeline) });
}

/** Atoms may be kept in a folder above the project, and their paths start there. */
function rebased(sections: readonly Section[], folder: string): Section[] {
  const moved = (entry: Entry): Entry => ({
    ...entry,
    locations: entry.locations.map((it) => ({ ...it, path: posix.join(folder, it.path) })),
    consequences: entry.consequences?.map(moved),
  });
  return sections.map((section) => ({ ...section, entries: section.entries.map(moved) }));
}
