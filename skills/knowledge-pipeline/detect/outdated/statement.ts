/** The sentence in which a document writes a value, and what that sentence is about. */

import { type Block, plainText } from "../../../../lib/documents/blocks.ts";
import { contentStems } from "../../extract/claims/grammar.ts";
import { isComment } from "./context.ts";
import type { Mention } from "./spellings.ts";

/** A mention in its surroundings. */
export interface Statement {
  block: Block;
  mention: Mention;
  /** The sentence, or the cell, up to the value and from its end. */
  before: string;
  after: string;
  /** The heading of its column, in a table. */
  column: string;
  /** The text of the block, and of the items or rows next to it. */
  list: string;
  /** The texts that may say what it is about, nearest first, each with how much it counts. */
  scopes: { text: string; nearness: number }[];
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?]\s+(?=[^a-z\d])/g;
/** No sentence that people write reaches further from a value. */
const REACH = 400;

/** The statement round a mention in the document at `path`. */
export function statementOf(
  mention: Mention,
  { blocks, index, path }: { blocks: readonly Block[]; index: number; path: string },
): Statement {
  const block = blocks[index];
  const { text, kind, columns, leads, headings } = block;
  const lead = text.slice(Math.max(0, mention.start - REACH), mention.start);
  const tail = text.slice(mention.end, mention.end + REACH);
  const end = kind === "row" ? /\|/g : SENTENCE_END;
  const [before, after] = [lead.split(end).at(-1)!, tail.split(end)[0]].map((it) =>
    it.replaceAll("\n", " ")
  );
  const column = columns?.[text.slice(0, mention.start).split("|").length - 1] ?? "";
  const sentence = `${before} ${text.slice(mention.start, mention.end)} ${after}`;
  const label = kind === "row" ? `${text.split("|")[0]} | ${column}` : "";
  // "They expire after an hour" is about whatever was named last.
  const refersBack = /^\W*(it|they|this|these)\b/i.test(before);
  const scopes = [
    { text: `${label} ${sentence}`, nearness: 1 },
    { text: `${lead} ${tail}`, nearness: kind === "row" || refersBack ? 0.9 : 0.7 },
    { text: companionOf(blocks, index), nearness: 0.7 },
    ...leads.map((text, at) => ({ text, nearness: at === 0 ? 0.7 : 0.5 })),
    ...headings.toReversed().map((text, at) => ({
      text,
      nearness: at > 0 ? 0.45 : refersBack ? 0.9 : 0.75,
    })),
    { text: path.split("/").slice(-2).join(" ").replace(/\.\w+$/, ""), nearness: 0.4 },
  ];
  const isEntry = (it: Block): boolean =>
    kind !== "paragraph" && it.kind === kind && it.headings.at(-1) === headings.at(-1);
  const list = blocks.slice(Math.max(0, index - 12), index + 13)
    .filter((it) => it === block || isEntry(it)).map((it) => it.text).join("\n");
  return { block, mention, before, after, column, list, scopes };
}

/** The line of code that a sentence or a comment introduces. */
function companionOf(blocks: readonly Block[], index: number): string {
  const [{ kind, text }, next] = [blocks[index], blocks.at(index + 1)];
  const introduces = kind === "code" ? isComment(text) : /:\s*$/.test(text);
  return introduces && next?.kind === "code" ? next.text : "";
}

/** How near to a statement each stem stands, from 0 to 1, with those that its form implies. */
export function stemsNear(statement: Statement): Map<string, number> {
  const near = new Map<string, number>();
  const implied = { text: impliedWords(statement), nearness: 1 };
  for (const { text, nearness } of [implied, ...statement.scopes]) {
    for (const stem of contentStems(plainText(text))) {
      near.set(stem, Math.max(near.get(stem) ?? 0, nearness));
    }
  }
  return near;
}

function impliedWords(statement: Statement): string {
  const { before, after, mention, block } = statement;
  const text = `${before}\0${after}`;
  const dimension = mention.unit?.dimension;
  return [
    /(\w:|\s:|-p )\0|\0:\d/.test(text) && !mention.unit && "port",
    /up to|at most|more than|exceed|limit|\bcap|max|\b(first|last|over)\b/i.test(text) &&
    "max limit",
    /at least|(fewer|less|shorter) than|\bmin/i.test(text) && "min",
    /\b(every|once|each)\b/i.test(before) && dimension === "duration" && "interval",
    /\b(for|after|within)\b/i.test(before) && dimension === "duration" && "duration",
    (dimension === "bytes" || dimension === "length") && "size length",
    dimension === "money" && "price",
    isRate(statement) && "rate limit throttle",
    /\b(in the (last|past) 24 hours|(each|a|per) day)\b/i.test(after) && "daily",
    /per page|paginat|number of (results|items|records)/i.test(block.text) && "page size",
  ].filter(Boolean).join(" ");
}

/** "100 requests", "5 per minute", "200 req/hr". */
export function isRate({ mention, after }: Statement): boolean {
  return !mention.unit &&
    /^[`*]*( (\w+ )?(requests|calls)\b|( [\w`*]+){0,2} ?(per |\/ ?|an |every )(\d+ )?(sec|min|h))/i
      .test(after);
}

/** Whether the value is given as a default: "Default: `5`", "5 by default", or in that column. */
export function isGivenAsDefault({ before, after, column, block }: Statement): boolean {
  if (/default/i.test(column)) return before.length < 20;
  const rest = /(?:default|fall(?:s|ing)? back)(?!.*default)(.*)/i.exec(before)?.[1];
  // In "defaults to `a`; set it to `b`" another value stands between.
  const isNext = rest !== undefined && rest.length < 70 &&
    !/\b(set|use|change|if|but|unless)\b|;|(?:^|to|is|:) +(?:`[^`]+`|\d)/i.test(
      rest.replace(/^\w*/, ""),
    );
  return isNext ||
    /^[^\d,;]{0,35}?(\((the )?default\b(?!:| is| [\d`])|by default|is the default)/i.test(after) ||
    (/^\W*$/.test(before) && /^\W*default( value)?\W*$/i.test(block.leads[0] ?? ""));
}

/** Whether the value is an example, a suggestion, or a setting that the reader may choose. */
export function isHypothetical({ before, block }: Statement): boolean {
  return /\b(e\.g|for (example|instance)|examples?|such as|say|suppose|(?<!-|you )like|recommend\w*|try)\b[^;)]*$/i
    .test(before) ||
    /\b(set(ting)?|chang(e|ing)|increas\w+|rais\w+|lower\w*|pass)\b(?<!is set|are set)[^.;]{0,50} (to|as) \W*$/i
      .test(before) ||
    /\bexamples?\b/i.test(block.headings.at(-1) ?? "");
}

/** Whether the value is told of as past. */
export function isPast({ before }: Statement): boolean {
  return /\b((?<!(is|are|be) )used to (be|have|last|expire|default|allow)|previously|formerly|originally|prior to|(up|down|changed|raised|lowered) from|old(er)? (default|limit|versions?))\b|\b(was|were) \W*$/i
    .test(before);
}
