/** A report as annotations of GitHub Actions. */

import { isLink } from "../files/paths.ts";
import { type Annotation, workflowCommand } from "../terminal/workflow_command.ts";
import {
  type Entry,
  plainSentence,
  quotedLines,
  type RenderOptions,
  type Report,
  repositoryPath,
  withConsequences,
} from "./report.ts";

/** GitHub shows ten of a level; the rest are only in the log. */
const MAX_ANNOTATIONS = 100;

/** The verdict comes first, so that it is among the ten. Folded sections get no annotation. */
export function annotationsOf(
  { tool, headline, sections }: Report,
  { base }: RenderOptions,
): string {
  const entries = withConsequences(
    sections.flatMap(({ folded, entries }) => folded ? [] : entries),
  );
  const all = entries.flatMap((entry) => annotate(entry, base));
  const rest = all.length - MAX_ANNOTATIONS;
  const cut = rest > 0 ? `\n${rest} annotations are left out; --json has all` : "";
  const verdict: Annotation = { level: "notice", title: tool, message: headline + cut };
  return [verdict, ...all.slice(0, MAX_ANNOTATIONS)].map(workflowCommand).join("");
}

/** One for each place, since a pull request shows only the files that it changes. */
function annotate(entry: Entry, base: string | undefined): Annotation[] {
  const { level, title, locations } = entry;
  const quoted = quotedLines(entry).map(({ sign, text }) => `${sign} ${text}`);
  const message = [plainSentence(entry), ...quoted].join("\n");
  if (locations.length === 0) return [{ level, title, message }];
  return locations.map(({ path, line }) => ({
    ...isLink(path) ? {} : { file: repositoryPath(path, base), line: line ?? undefined },
    level,
    title,
    message,
  }));
}
