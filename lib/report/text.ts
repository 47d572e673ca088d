/** A report for a terminal. The headline comes last, where the eye is when a command ends. */

import { oneLine, type Paint, painter } from "../terminal/text.ts";
import {
  type Entry,
  filled,
  foremost,
  locationText,
  plainSentence,
  quotedLines,
  type RenderOptions,
  type Report,
  type Section,
} from "./report.ts";

const MAX_ENTRIES = 20;
const MAX_CONSEQUENCES = 10;
const REST = "--json and --html have all";

/** With nothing to tell, it is one line. */
export function textOf({ headline, sections }: Report, options: RenderOptions): string {
  const paint = painter(options.colour ?? false);
  const blocks = textBlocks(sections, paint);
  const hint = filled(sections).filter(({ folded }) => folded)
    .map(({ title, entries }) => `${title.toLowerCase()} (${entries.length})`).join(", ");
  const last = paint("bold", oneLine(headline)) +
    (hint && paint("dim", ` Not shown: ${hint}; ${REST}.`));
  return `${[...blocks.map((lines) => lines.join("\n")), last].join("\n\n")}\n`;
}

/** The lines of each section that is not folded. */
export function textBlocks(sections: readonly Section[], paint: Paint): string[][] {
  return filled(sections).filter(({ folded }) => !folded).map(({ title, advice, entries }) => {
    const [shown, rest] = foremost(entries, MAX_ENTRIES);
    return [
      `${paint("bold", title.toUpperCase())} (${entries.length})${advice ? `: ${advice}` : ""}`,
      ...indented([...shown.flatMap((entry) => entryLines(entry, paint)), ...more(rest.length)]),
    ];
  });
}

function entryLines(entry: Entry, paint: Paint): string[] {
  const { locations, consequences = [] } = entry;
  return [
    plainSentence(entry),
    ...indented([
      ...locations.map((location) => paint("cyan", oneLine(locationText(location)))),
      ...quotedLines(entry)
        .map(({ sign, text }) => paint(sign === "-" ? "red" : "green", `${sign} ${text}`)),
      ...consequences.slice(0, MAX_CONSEQUENCES).flatMap((next) => entryLines(next, paint)),
      ...more(consequences.length - MAX_CONSEQUENCES),
    ]),
  ];
}

function more(count: number): string[] {
  return count > 0 ? [`... and ${count} more; ${REST}`] : [];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
