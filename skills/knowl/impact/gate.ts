/** Whether a reader may edit a file. */

import { type Finding, findingLines } from "./finding.ts";
import { findingsWhere, markFinding } from "./finding_rows.ts";
import { describeSpans, union } from "./lines.ts";
import { kinOf, type Reader } from "./readers.ts";
import { loadTracked, type TrackedFile } from "./tracked_files.ts";

export interface Denial {
  reason: string;
  findings: Finding[];
}

/**
 * Why the edit is denied, if it is. Sweep first. `creates` says that the edit needs no existing
 * file. A denial tells its findings.
 */
export function denialFor(
  reader: Reader,
  path: string,
  { creates }: { creates: boolean },
): Denial | undefined {
  const file = knowledgeOf(reader, path);
  if (!file) return undefined;
  const ids = file.gone ? [file.gone] : file.unread.map(({ finding }) => finding);
  if (ids.length === 0) return undefined;
  const findings = findingsWhere(
    reader.store,
    "id IN (SELECT value FROM json_each(?)) AND tier = 'certain' AND resolution IS NULL",
    JSON.stringify(ids),
  );
  // What has gone cannot be read again, so being told must be enough to create it anew.
  if (findings.every(({ told }) => file.gone && creates && told)) return undefined;
  for (const { id, agent = "" } of findings) {
    if (agent === reader.agent || file.gone) markFinding(reader, id, "told");
  }
  const lines = union(
    file.unread.filter(({ finding }) => findings.some(({ id }) => id === finding))
      .flatMap(({ lines }) => lines),
  );
  const advice = file.gone
    ? `${path} was removed after you read it. If it should exist, write it anew.`
    : `${path} has changed since you read it. Read it again (at least ${
      describeSpans(lines)
    }), then edit.`;
  return { reason: [`lorekit: ${advice}`, ...findingLines(findings)].join("\n"), findings };
}

/** A subagent that has not read the file works from what the main agent told it. */
function knowledgeOf(reader: Reader, path: string): TrackedFile | undefined {
  const own = loadTracked(reader, path);
  if (reader.agent === "" || own?.seen.length) return own;
  const main = kinOf(reader).find(({ agent }) => agent === "");
  return main ? loadTracked(main, path) : own;
}
