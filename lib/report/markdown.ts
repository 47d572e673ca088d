/** A report for a pull request's comment or a job's summary. */

import { escapeInline, escapeLine, inlineCode, link } from "../markdown/write.ts";
import { oneLine, printable } from "../terminal/text.ts";
import {
  type Entry,
  filled,
  foremost,
  type Location,
  locationText,
  quotedLines,
  type RenderOptions,
  type Report,
  type Section,
  sentenceParts,
  urlOf,
} from "./report.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 60_000;
/** So many entries fit a screen. Each section shows its first few, whatever stands above it. */
const SCREENFUL = 12;
const MIN_SHOWN = 3;
const MAX_FOLDED = 40;
const MAX_CONSEQUENCES = 5;

/** GitHub-flavoured Markdown. */
export function markdownOf({ headline, sections }: Report, options: RenderOptions): string {
  return withinLimit([`**${escapeLine(headline)}**`, ...markdownBlocks(sections, options)]);
}

/** A screenful of entries, with the rest folded. */
export function markdownBlocks(sections: readonly Section[], options: RenderOptions): string[] {
  let room = SCREENFUL;
  return filled(sections).flatMap(({ title, advice, folded, entries }) => {
    const note = advice ? [`To settle: ${escapeLine(advice)}.`] : [];
    if (folded) return fold(`${title} (${entries.length})`, [...note, list(entries, options)]);
    const [shown, rest] = foremost(entries, Math.max(MIN_SHOWN, Math.ceil(room / 2)));
    room -= shown.length;
    return [
      `### ${title} (${entries.length})`,
      list(shown, options),
      ...rest.length > 0 ? [fold(`${rest.length} more`, [list(rest, options)])] : [],
      ...note,
    ];
  });
}

/** Joins as many whole blocks as a forge accepts, and says so if some are left out. */
export function withinLimit(blocks: readonly string[]): string {
  let length = 0;
  const kept = blocks.filter((block) => {
    const fits = length + block.length < MAX_LENGTH;
    if (fits) length += block.length + 2;
    return fits;
  });
  const note = kept.length < blocks.length ? ["Cut to fit a comment; `--json` has all."] : [];
  return printable(`${[...kept, ...note].join("\n\n")}\n`);
}

/** Blocks that the reader must open. `summary` is our own text. */
export function fold(summary: string, blocks: readonly string[]): string {
  return [`<details><summary>${summary}</summary>`, ...blocks, "</details>"].join("\n\n");
}

function list(entries: readonly Entry[], options: RenderOptions, limit = MAX_FOLDED): string {
  const rest = entries.length - limit;
  return [
    ...entries.slice(0, limit).map((entry) => item(entry, options)),
    ...rest > 0 ? [`- ... and ${rest} more`] : [],
  ].join("\n");
}

function item(entry: Entry, options: RenderOptions): string {
  const sentence = sentenceParts(entry.sentence).map(({ text, isCode }, index) => {
    if (isCode) return inlineCode(text);
    const prose = index === 0
      ? escapeLine(text) + (text.endsWith(" ") ? " " : "")
      : escapeInline(text);
    // A forge would notify whoever has that name, and no backslash stops it.
    return prose.replace(/(?<![\p{L}\p{N}])@(?=\w)/gu, "@&#8203;");
  });
  const places = entry.locations.map((location) => place(location, options)).join(", ");
  const quoted = quotedLines(entry).map(({ sign, text }) => `<br>\\${sign} ${inlineCode(text)}`);
  const below = entry.consequences?.length
    ? `\n${list(entry.consequences, options, MAX_CONSEQUENCES).replace(/^/gm, "  ")}`
    : "";
  return `- ${sentence.join("")}${places && ` (${places})`}${quoted.join("")}${below}`;
}

function place(location: Location, options: RenderOptions): string {
  const label = inlineCode(oneLine(locationText(location), 200));
  const url = urlOf(location, options);
  return url?.startsWith("http") ? link(label, url) : label;
}
