/** A report as plain data, so that several skills' results can be shown as one in any format. */

import { posix } from "node:path";
import { isLink } from "../files/paths.ts";
import { oneLine } from "../terminal/text.ts";

const SENTENCE_WIDTH = 400;
const QUOTE_WIDTH = 200;
const MAX_QUOTED_LINES = 8;

/** How loudly something is said. */
export type Level = "error" | "warning" | "notice";

/** A line of a project's file, a whole file, or a link to a ticket, thread or page. */
export interface Location {
  path: string;
  line?: number | null;
}

/** One thing to tell the reader. */
export interface Entry {
  level: Level;
  /** Its class, such as `breaking`, and what that means. Code scanning groups by it. */
  rule: { id: string; description: string; help?: string };
  /** The same from run to run. */
  id: string;
  /** A few words to head an annotation. */
  title: string;
  /** One sentence, with code in backticks. */
  sentence: string;
  /** Where it is, the main place first. */
  locations: Location[];
  /** Lines as they were, or as they should no longer be. */
  removed?: string[];
  /** Lines as they are, or should be. */
  added?: string[];
  /** What follows from it, such as the passages that a change made false. */
  consequences?: Entry[];
}

/** Entries of one sort. */
export interface Section {
  title: string;
  /** What to do about them. */
  advice?: string;
  /** Worth having, but not worth a reviewer's time unless they ask. */
  folded?: boolean;
  entries: Entry[];
}

/** What a run has to say, the most important first. */
export interface Report {
  /** The command that made it. */
  tool: string;
  /** The whole in one line. */
  headline: string;
  sections: Section[];
}

/** How a report is shown. */
export interface RenderOptions {
  colour?: boolean;
  /** The project's folder within its repository, which annotations put before paths. */
  base?: string;
  /** What a path is appended to for a link to its file. */
  sourceUrl?: string;
}

/** `path:line`, or the path alone where there is no line or it is a link. */
export function locationText({ path, line }: Location): string {
  return line && !isLink(path) ? `${path}:${line}` : path;
}

/** A path as a forge knows it, where the project is a folder of the repository. */
export function repositoryPath(path: string, base = ""): string {
  return posix.join(base, path);
}

/** A path as part of an address. */
export function encodePath(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** Where a reader can see the location, if that is known. */
export function urlOf({ path, line }: Location, { sourceUrl }: RenderOptions): string | undefined {
  if (isLink(path)) return /^https?:/.test(path) ? path : undefined;
  if (sourceUrl === undefined) return undefined;
  return `${sourceUrl}${encodePath(path)}${line ? `#L${line}` : ""}`;
}

/** A sentence on one line, as its runs of prose and of code. */
export function sentenceParts(sentence: string): { text: string; isCode: boolean }[] {
  const pieces = oneLine(sentence, SENTENCE_WIDTH).split(/(`+)(.+?)(?<!`)\1(?!`)/);
  // `split` gives prose, then the backticks and the code of each span, in turn.
  return pieces.flatMap((text, index) =>
    index % 3 === 1 || text === "" ? [] : { text, isCode: index % 3 === 2 }
  );
}

/** An entry's sentence on one line of bounded length. */
export function plainSentence({ sentence }: Entry): string {
  return oneLine(sentence, SENTENCE_WIDTH);
}

/** An entry's quoted lines, bounded, each with its sign. */
export function quotedLines(
  { removed = [], added = [] }: Entry,
): { sign: "-" | "+"; text: string }[] {
  const quote = (sign: "-" | "+", lines: string[]): ReturnType<typeof quotedLines> =>
    lines.slice(0, MAX_QUOTED_LINES).map((line) => ({ sign, text: oneLine(line, QUOTE_WIDTH) }));
  return [...quote("-", removed), ...quote("+", added)];
}

/** The entries, each followed by its consequences. */
export function withConsequences(entries: readonly Entry[]): Entry[] {
  return entries.flatMap((entry) => [entry, ...entry.consequences ?? []]);
}

/** The sections that have something to say. */
export function filled(sections: readonly Section[]): Section[] {
  return sections.filter(({ entries }) => entries.length > 0);
}

/** The first `limit` entries, and past those a few more that have consequences; then the rest. */
export function foremost(entries: readonly Entry[], limit: number): [Entry[], Entry[]] {
  const weighty = entries.slice(limit).filter(({ consequences }) => consequences?.length);
  const shown = new Set([...entries.slice(0, limit), ...weighty.slice(0, limit)]);
  return [[...shown], entries.filter((entry) => !shown.has(entry))];
}
