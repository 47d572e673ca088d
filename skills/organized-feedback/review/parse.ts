/** Reading a numbered review document, whose layout is known only loosely. */

import { InputError } from "../../../lib/errors.ts";
import type { Review, Unit } from "../types.ts";
import { readBelowLabel, readBesideLabel, readDetailLine } from "./_details.ts";
import type { Details } from "./_readings.ts";
import { findStarts, type Start } from "./_starts.ts";
import { type Stretch, stretchesOf } from "../../../lib/markdown/fences.ts";

const MAX_UNITS = 100_000;
const MAX_LINES = 2_000_000;
/** Several times what a forge accepts in one comment. */
const MAX_UNIT_LENGTH = 250_000;
const NEARLY_ALL = 0.8;

/** A byte order mark, and the colours in a document that was captured from a terminal. */
// deno-lint-ignore no-control-regex
const NOT_TEXT = /^\ufeff|\x1b\[[\d;]{0,20}m/g;
const RULE = /^\s*(?:-{3,}|={3,}|\*{3,}|_{3,})\s*$/;
const SECTION = /^#{1,6} +(?:reviews?|comments|replies|threads|conversation|评审|评论|回复)\s*$/i;

type ReadUnit = Unit & Pick<Details, "isPullAuthor">;

/** Options of {@link parseReview}. */
export interface ParseReviewOptions {
  /** What to call the document in messages. */
  name?: string;
}

/**
 * Reads a review document. A unit starts at a heading, bold line or list item that reads
 * `Review 42.1`, `Comment 42.1.1` or `Reply 42.1.1.1`, outside quotations and fenced code.
 *
 * @throws {InputError} If it has no units, uses a number twice, or is far beyond any real size.
 */
export function parseReview(markdown: string, options: ParseReviewOptions = {}): Review {
  try {
    return readReview(markdown.replace(NOT_TEXT, "").split(/\r\n?|\n/, MAX_LINES + 1));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Cannot use ${options.name ?? "the review"}: ${error.message}`);
  }
}

function readReview(lines: readonly string[]): Review {
  if (lines.length > MAX_LINES) throw new InputError(`it has more than ${MAX_LINES} lines`);
  const { starts, remarks } = findStarts(lines);
  if (starts.length === 0) {
    throw new InputError(
      'it has no units: expected a heading, bold line or list item such as "Comment 42.1.1", ' +
        "outside quotations and fenced code",
    );
  }
  if (starts.length > MAX_UNITS) throw new InputError(`it has more than ${MAX_UNITS} units`);
  const header = readHeader(lines.slice(0, starts[0].line));
  const units = readUnits(lines, starts).map(({ isPullAuthor, ...unit }) => {
    if (unit.text.length > MAX_UNIT_LENGTH) {
      throw new InputError(`${unit.ref.slice(1)} is longer than ${MAX_UNIT_LENGTH} characters`);
    }
    if (isPullAuthor) header.author ??= unit.author;
    return unit;
  });
  return { ...header, units, remarks };
}

/** In one unit `> NAME` could be a quoted word. Where nearly all open so, it is the layout. */
function readUnits(lines: readonly string[], starts: readonly Start[]): ReadUnit[] {
  const readAll = (bareNames: boolean): ReadUnit[] =>
    starts.map((start, index) => {
      const below = lines.slice(start.line + 1, starts[index + 1]?.line);
      return readUnit(start, { below, bareNames });
    });
  const areNamed = (units: ReadUnit[]): boolean =>
    units.filter(({ author }) => author).length >= units.length * NEARLY_ALL;
  const units = readAll(false);
  if (areNamed(units)) return units;
  const named = readAll(true);
  const hasWords = named.some(({ text }, index) => text && text !== units[index].text);
  return hasWords && areNamed(named) ? named : units;
}

function readHeader(lines: readonly string[]): Omit<Review, "units"> {
  const titleAt = lines.findIndex((line) => /^#\s/.test(line));
  const details: Details = {};
  let end = titleAt + 1;
  for (; end < lines.length && /^\s*(?:$|>|(?:- )?\**(?:pr )?author\b)/i.test(lines[end]); end++) {
    if (/author|作者/i.test(lines[end])) readDetailLine(lines[end], { details });
  }
  const description = lines.slice(end).filter((line) => !/^#+ +(description|描述)\s*$/i.test(line));
  return {
    title: lines[titleAt]?.slice(1).trim(),
    author: details.author,
    description: wordsOf(description) || undefined,
  };
}

function readUnit(
  start: Start,
  { below, bareNames }: { below: string[]; bareNames: boolean },
): ReadUnit {
  const details: Details = {};
  const lines = dedent(RULE.test(below[0] ?? "") ? below.slice(1) : below);
  const hasBody = start.style !== "item" && lines.some((line) => line.trim() !== "");
  const beside = readBesideLabel(start.rest, { details, hasBody });
  const body = dedent(lines.slice(readBelowLabel(lines, { details, bareNames })));
  const { hunk, words } = apartFromHunk(body);
  if (details.isPullAuthor) details.author ??= "author";
  const { line, location, ...known } = details;
  return {
    ref: `R${start.number}`,
    level: start.level,
    ...known,
    ...location && { location: line && !/:\d/.test(location) ? `${location}:${line}` : location },
    ...hunk && { hunk },
    text: [beside, wordsOf(words, { unquote: beside === "" })].filter(Boolean).join("\n"),
  };
}

/** A hunk above a body that is quoted whole is the code under review, which the document supplies. */
function apartFromHunk(body: string[]): { hunk?: string; words: string[] } {
  const start = body.findIndex((line) => line.trim() !== "");
  if (!/^`{3,}diff\s*$/.test(body[start] ?? "")) return { words: body };
  const [{ lines }] = stretchesOf(body.slice(start).join("\n"));
  const words = body.slice(start + lines.length + 2);
  const isQuoted = words.every((line) => /^(?:>|\s*$)/.test(line));
  return isQuoted && lines[0]?.startsWith("@@")
    ? { hunk: lines.join("\n"), words }
    : { words: body };
}

/** The text of a body, without what belongs to the document around it. */
function wordsOf(lines: readonly string[], { unquote = true } = {}): string {
  const last = lines.findLastIndex((line) =>
    line.trim() && !RULE.test(line) && !SECTION.test(line)
  );
  const text = lines.slice(0, last + 1).map((line) => line.trimEnd()).join("\n");
  // Some layouts quote every comment whole, perhaps below the hunk that it is about.
  const stretches = stretchesOf(text);
  const isQuoted = unquote &&
    stretches.every(({ fence, lines }) =>
      fence ? fence.info === "diff" : lines.every((line) => line === "" || line.startsWith(">"))
    );
  const unquoted = ({ fence, raw }: Stretch): string => fence ? raw : raw.replace(/^> ?/gm, "");
  return (isQuoted ? stretches.map(unquoted).join("") : text).trim();
}

function dedent(lines: readonly string[]): string[] {
  const depths = lines.map((line) => line.search(/\S/)).filter((depth) => depth >= 0);
  const indent = depths.reduce((least, depth) => Math.min(least, depth), Infinity);
  return lines.map((line) => line.slice(indent));
}
