/** What a review bot found, apart from all else that it prints. */

import type { Necessity, Unit } from "../types.ts";
import { type Line, linesOf, summariesOf, textOf } from "./markup.ts";
import { COUNTED, linkedPlace, mentionedPlace, placeOn } from "./places.ts";
import { statedNecessity } from "./severity.ts";

/** One finding. */
export interface BotFinding {
  text: string;
  /** Set where the finding names a place of its own. */
  location?: string;
  necessity?: Necessity;
}

/** A bot's review summary or comment in the conversation. */
export interface BotReport {
  findings: BotFinding[];
  /** The rest that is shown unfolded: a walkthrough, counts, a status. */
  context: string;
}

/** GraphQL, Gitea and pasted documents give these names without `[bot]`. */
const BOT_NAME =
  /\[bot\]$|^(?:coderabbit|copilot|greptile|sourcery-ai|gemini-code-assist|chatgpt-codex|qodo|cubic-dev)/i;
/** Folds that hold instructions for agents, the bot's own workings, or its approval. */
const NOT_FOR_PEOPLE =
  /\bprompts?\b|\bfix with ai\b|analysis chain|learnings|\btools$|context used|walkthrough|🔇|not posted/i;
/** A request for a reaction, and the mark of an alert, whose WARNING is no severity. */
const DECORATION = /^\W*(?:useful|was this helpful|did we get this right)\? |^(?:> ?)?\[!\w+\]/i;

/** A heading, or a line in bold or ending in a colon that serves as one. */
const HEADING = /^(?:(#{1,6}) .*|\*\*[^*]{1,200}\*\*:?|[^\s*-].{0,99}:)$/;
const LISTS_FINDINGS =
  /\b(?:issues?|bugs?|problems?|concerns?|findings?|feedback|suggestions|recommendations|nit(?:pick)?s|blockers?|(?:must|should) fix)\b/i;
const LISTS_NONE =
  /\b(?:summary|overview|strengths|positive|good|resolved|addressed|fixed|linked|related|assessment|no (?:\w+ )?(?:issues|concerns|bugs))\b/i;
const ITEM = /^(?:[-*+]|\d{1,3}\.) /;

/** Whether a program wrote the unit. */
export function isFromBot({ author = "" }: Pick<Unit, "author">): boolean {
  return BOT_NAME.test(author);
}

/** A bot's comment on the diff or reply, which is one point however long it is. */
export function readBotComment(markdown: string): BotFinding {
  const text = textOf(linesForPeople(markdown));
  return { text, necessity: statedNecessity(text) };
}

/** Nothing if the text is plain prose, which is then read like anybody's. */
export function readBotReport(markdown: string): BotReport | undefined {
  const lines = linesForPeople(markdown);
  const drafts: Draft[] = [];
  const context: Line[] = [];
  let open: Draft | undefined;
  let sections: Section[] = [];
  let linked: string | undefined;
  for (const line of lines) {
    // A permalink stands above a title, or below an item of a list.
    const place = line.fold ? undefined : linkedPlace(line.text);
    if (place && open?.isItem) open.location ??= place;
    else linked = place ?? linked;
    if (place) continue;
    if (open && hasEnded(open, line)) open = undefined;
    const level = open ? undefined : headingLevel(line);
    if (level) sections = sections.filter((section) => section.level < level);
    const own = level ? sectionOf(line.text, { level, outer: sections.at(-1) }) : undefined;
    const section = sections.at(-1)?.listsFindings ? sections.at(-1) : undefined;
    const started = own ? undefined : draftAt(line, { open, section });
    if (own) sections.push(own);
    if (started) {
      drafts.push(open = { ...started, location: started.location ?? linked });
      linked = undefined;
    } else if (open) open.lines.push(line);
    else if (!line.fold) context.push(line);
  }
  const findings = drafts.map(toFinding).filter(({ text }) => text !== "");
  context.push(...unreadFolds(lines, drafts));
  const isLaidOut = /^#{1,6} |^\|.*\||<!--|<details|<h\d>|!\[/m.test(markdown);
  return findings.length > 0 || isLaidOut ? { findings, context: textOf(context) } : undefined;
}

/** A finding whose lines are being gathered. */
interface Draft {
  lines: Line[];
  location?: string;
  /** The level of its own heading; a list item or a place counts as the lowest. */
  level: number;
  isItem: boolean;
  /** What its section or fold says of all that is in it. */
  necessity?: Necessity;
}

/** The part under a heading. */
interface Section {
  level: number;
  /** Whether its items and subheadings are findings, as under "Issues". */
  listsFindings: boolean;
  necessity?: Necessity;
}

const BOLD_LEVEL = 7;
const LEAD_IN_LEVEL = 8;
const MAX_SECTION_WORDS = 6;

/** Names each fold that gave no finding, so that the reader knows that there is more to open. */
function unreadFolds(lines: readonly Line[], drafts: readonly Draft[]): Line[] {
  const outermost = (line: Line): string => summariesOf(line).at(-1) ?? "";
  const read = new Set(["", ...drafts.flatMap((draft) => draft.lines.map(outermost))]);
  return [...new Set(lines.map(outermost)).difference(read)]
    .flatMap((summary) => ["", `Folded: ${summary}`]).map((text) => ({ text, isCode: false }));
}

/** A badge and then words, as in `**[P1] Keep the hold**`. */
function isRatedTitle(text: string): boolean {
  return /^[*# ]{2,8}\[[^\]]{1,30}\]\s+\S/.test(text) && statedNecessity(text) !== undefined;
}

function linesForPeople(markdown: string): Line[] {
  return linesOf(markdown).filter((line) =>
    !DECORATION.test(line.text) && !summariesOf(line).some(isNotForPeople)
  );
}

/** A fold that is named for a file or for a finding's place may mention anything. */
function isNotForPeople(summary: string): boolean {
  return NOT_FOR_PEOPLE.test(summary) && !/[\w-]\.\w{1,9}(?::\d|\S* \(\d)/.test(summary);
}

function headingLevel({ text, isCode, fold }: Line): number | undefined {
  const match = isCode || fold ? null : HEADING.exec(text.trimEnd());
  if (!match) return undefined;
  return match[1]?.length ?? (text.startsWith("**") ? BOLD_LEVEL : LEAD_IN_LEVEL);
}

/** The section that a heading opens. Nothing if the heading is the title of a finding. */
function sectionOf(
  heading: string,
  { level, outer }: { level: number; outer?: Section },
): Section | undefined {
  const isTitle = /^\W*\d+\. |: \S/.test(heading) ||
    heading.split(/\s+/).length > MAX_SECTION_WORDS;
  if (
    placeOn(heading, []) || isRatedTitle(heading) ||
    (outer?.listsFindings && isTitle && level < LEAD_IN_LEVEL)
  ) {
    return undefined;
  }
  if (LISTS_NONE.test(heading)) return { level, listsFindings: false };
  const necessity = statedNecessity(heading);
  if (necessity || LISTS_FINDINGS.test(heading)) {
    return { level, listsFindings: true, necessity: necessity ?? outer?.necessity };
  }
  return outer?.listsFindings ? undefined : { level, listsFindings: false };
}

function hasEnded({ lines: [first], level, isItem }: Draft, line: Line): boolean {
  if (first.fold) {
    const isNextItem = isItem && line.fold === first.fold && !line.isCode && ITEM.test(line.text);
    return isNextItem || (line.fold?.depth ?? 0) < first.fold.depth || isBeside(first, line);
  }
  if (isItem) {
    return line.fold
      ? line.fold.depth === 1 && COUNTED.test(line.fold.summary)
      : !line.isCode && /^\S/.test(line.text);
  }
  return (headingLevel(line) ?? Infinity) <= level || /^-{3,}$/.test(line.text);
}

function isBeside({ fold }: Line, other: Line): boolean {
  return other.fold?.depth === fold?.depth && other.fold !== fold;
}

function draftAt(
  line: Line,
  { open, section }: { open?: Draft; section?: Section },
): Draft | undefined {
  if (line.isCode) return undefined;
  const summaries = summariesOf(line);
  const necessity = summaries.map(statedNecessity).find(Boolean) ?? section?.necessity;
  const isItem = ITEM.test(line.text);
  const own = headingLevel(line);
  const draft = { level: Math.min(own ?? BOLD_LEVEL, BOLD_LEVEL), isItem, necessity };
  const place = placeOn(line.text, summaries);
  // A list of places within a finding is its evidence.
  const isWithin = open && (open.lines[0].fold !== line.fold || isItem !== open.isItem);
  if (place && !isWithin && (line.fold ? summaries.some(listsFindings) : section || own)) {
    return { ...draft, lines: [{ ...line, text: place.rest }], location: place.location };
  }
  if (open) return undefined;
  const [summary = ""] = summaries;
  const starts = line.fold
    ? isItem && LISTS_FINDINGS.test(summary) && !LISTS_NONE.test(summary)
    : isRatedTitle(line.text) || (section && (isItem || (own && own < LEAD_IN_LEVEL)));
  if (!starts) return undefined;
  return { ...draft, lines: [{ ...line, text: line.text.replace(ITEM, "") }] };
}

function listsFindings(summary: string): boolean {
  return /\bcomments?\b/i.test(summary) || LISTS_FINDINGS.test(summary) || /:\d+\S*$/.test(summary);
}

function toFinding({ lines, location, necessity, isItem }: Draft): BotFinding {
  const written = textOf(lines);
  // Copilot sets each finding as a list of one.
  const text = (isItem ? written.replace(/^ {1,3}/gm, "") : written).replace(/^\* /, "");
  return {
    text,
    location: location ?? mentionedPlace(text),
    necessity: statedNecessity(text) ?? necessity,
  };
}
