/** The evidence of a visit in words: Markdown for the reports, and plain logs. */

import { escapeLine } from "../../../lib/markdown/write.ts";
import { printable } from "../../../lib/terminal/text.ts";
import { bullets, quoted, reference } from "../local/report/phrases.ts";
import { withoutSecretsInUrls } from "../secrets.ts";
import type { Entry, Evidence, Frame } from "./evidence.ts";
import { hypothesisFor } from "./hypotheses.ts";
import type { SourceLocation } from "./locate.ts";

const MAX_FAULTS = 20;

/** An entry that is a fault, with where in the project it points. */
export interface Fault extends Entry {
  places: SourceLocation[];
}

const LOGS: Record<string, Entry["kind"][]> = {
  "console.txt": ["message", "error", "exception"],
  "errors.txt": ["exception", "error", "layout"],
  "failed-requests.txt": ["request"],
};

/** By file name, the text of each log. */
export function logsOf({ entries }: Evidence): [string, string][] {
  const logged = ({ viewports, text, frames: [frame] }: Entry): string => {
    const place = frame && !/\n\s+at /.test(text) ? `\n    at ${addressOf(frame)}` : "";
    return printable(`[${viewports.join(", ")}] ${text}${place}\n`);
  };
  return Object.entries(LOGS).map(([name, kinds]) => [
    name,
    entries.filter(({ kind }) => kinds.includes(kind)).map(logged).join(""),
  ]);
}

/** The steps, faults and artifacts as blocks under headings that start with `marks`. */
export function describeVisit(
  evidence: Evidence,
  { faults, artifacts, marks }: { faults: Fault[]; artifacts: string[]; marks: string },
): string[] {
  const { steps, limitations } = evidence;
  const rest = faults.length - MAX_FAULTS;
  return [
    ...limitations.map((text) => `Limitation: ${escapeLine(printable(text))}`),
    `${marks} Steps`,
    steps.map((step, index) => `${index + 1}. ${escapeLine(printable(step))}`).join("\n"),
    `${marks} Faults, suspected source files and hypotheses`,
    faults.slice(0, MAX_FAULTS).map(describeFault).join("\n") ||
    "No error, failed request or overflow was seen. Nothing was clicked or typed, so a fault " +
      "that needs that has not been reproduced.",
    ...rest > 0 ? [`${rest} more are in the logs.`] : [],
    `${marks} Evidence`,
    bullets(artifacts.map((path) => reference(path))),
  ];
}

function describeFault({ text, frames, viewports, places }: Fault): string {
  const hypothesis = hypothesisFor(text);
  const sources = places.map(({ path, line, basis }) => `${reference(path, line)} (${basis})`);
  const unplaced = frames.slice(0, 1).map((it) =>
    `none in the project for ${quoted(addressOf(it))}`
  );
  return [
    `- ${quoted(text.split("\n")[0])} (${viewports.join(" and ")})`,
    ...(sources.length > 0 ? sources : unplaced).map((source) => `  - Source: ${source}`),
    ...hypothesis ? [`  - Hypothesis: ${hypothesis}`] : [],
  ].join("\n");
}

function addressOf({ url, line, column }: Frame): string {
  return [withoutSecretsInUrls(url), line, column].filter((part) => part !== undefined).join(":");
}
