/** Quotes the code that differs, with enough round it to be understood. */
import type { Span } from "../../model/form.ts";
import { mask, maskCredentials } from "../../text/secrets.ts";
import { descendants } from "../expressions.ts";
import type { Part, Site, Source } from "../part.ts";
import { isConfidential } from "./values.ts";

/** Some code and where it stands. */
export interface Quote {
  path: string;
  line: number;
  endLine: number;
  /** On one line, shortened, and with secrets masked. */
  text: string;
}

/** A site up to this long is quoted whole. */
const SHORT = 200;
/** No quote is longer. */
export const MAX_QUOTE = 500;
const MAX_PIECES = 60;

/** Quotes `parts` of `site`. Without parts, it quotes the site as the other version's context. */
export function quote(site: Site, parts: readonly Part[]): Quote | undefined {
  const { source } = site.owner;
  const pieces = piecesOf(parts);
  const spans = parts.length > 0 ? parts.slice(0, MAX_PIECES).map(locate) : [site.span];
  const whole = [site.span, site.condition?.span].map((span) => span && excerpt(source, span))
    .find((text) => text !== undefined && text.length <= SHORT);
  const isOption = parts.length === 1 && parts[0].sort === "value" && site.parts.length > 2;
  if (whole === undefined && parts.length === 0 && !site.condition) return undefined;
  const text = whole !== undefined && !isOption
    ? whole
    : pieces.join(" … ") || excerpt(source, site.condition!.span);
  const starts = spans.map(({ start = 0 }) => start);
  const ends = spans.map(({ end = 0 }) => end);
  return {
    path: source.path,
    line: lineAt(source, starts.reduce((a, b) => Math.min(a, b))),
    endLine: lineAt(source, ends.reduce((a, b) => Math.max(a, b))),
    text: shorten(concealed(text, site), MAX_QUOTE),
  };
}

/** The code of each of `parts`, with the keys round it that hold nothing else. */
export function piecesOf(parts: readonly Part[]): string[] {
  const differing = new Set(parts);
  const spans = parts.slice(0, MAX_PIECES).map((part) => {
    const isAllItHolds = (entry: Span): boolean =>
      entry.end! - entry.start! < 2 * SHORT &&
      part.site.parts.every((it) => differing.has(it) || !it.entries?.includes(entry));
    const { span, parts: all, condition } = part.site;
    const isWhole = !condition && part.text === undefined && span.end! - span.start! <= SHORT &&
      all.length > 1 && all.every((it) => differing.has(it));
    return isWhole ? span : part.entries?.find(isAllItHolds) ?? locate(part);
  });
  const pieces = spans.flatMap((span, index) => {
    const { text, site } = parts[index];
    if (text !== undefined) return concealed(text.replace(/\s+/g, " "), site);
    const isHeld = spans.some(({ start, end }) =>
      start! <= span.start! && span.end! <= end! && end! - start! > span.end! - span.start!
    );
    return isHeld ? [] : concealed(excerpt(site.owner.source, span), site);
  });
  return [...new Set(pieces)];
}

/** The condition of `site`, fit to stand in a sentence. */
export function conditionOf(site: Site): string {
  const { text, span } = site.condition ?? { span: site.span };
  return shorten(concealed(text ?? excerpt(site.owner.source, span), site), 100);
}

/** A literal has no place of its own, so in a long list or string it is looked for. */
function locate({ span, node, text, site, sort }: Part): Span {
  const isLiteral = sort === "member" && typeof node !== "object";
  const sought = text?.split("\n")[0] ?? (isLiteral ? String(node) : "");
  if (sought === "" || span.start === undefined) return span;
  const code = site.owner.source.text.slice(span.start, span.end);
  const quoted = ['"', "'"].map((mark) => mark + sought + mark).find((it) => code.includes(it));
  const found = code.indexOf(quoted ?? sought);
  const start = span.start + found;
  return found < 0 ? span : { start, end: start + (quoted ?? sought).length };
}

function excerpt({ text }: Source, { start = 0, end = 0 }: Span): string {
  const code = text.slice(start, Math.min(end, start + 20 * MAX_QUOTE));
  const [opened, closed] = strayParentheses(code);
  // Parentheses leave no node, so those at either end of an expression lie outside its span.
  const opening = /\(\s*$/.test(text.slice(Math.max(0, start - 80), start)) ? opened : 0;
  const closing = /^\s*\)/.test(text.slice(end, end + 80)) ? closed : 0;
  return ("(".repeat(opening) + code + ")".repeat(closing))
    .replace(/^\s*(\/\/|# |\/?\*[* /]).*$/gm, "").replace(/\s+/g, " ")
    .replace(/ (?=\.\w|->\w|[)\]])|(?<=[([]) |,(?= ?[)\]}])/g, "").trim();
}

/** How many parentheses must open before `code`, and how many close after it. */
function strayParentheses(code: string): [number, number] {
  let [depth, lowest] = [0, 0];
  for (const [bracket] of code.matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    lowest = Math.min(lowest, depth);
  }
  return [-lowest, depth - lowest];
}

function concealed(text: string, { parts }: Site): string {
  for (const part of parts.slice(0, 200)) {
    for (const node of descendants([part.node], 40)) {
      if (typeof node !== "string" || node.length < 4 || !text.includes(node)) continue;
      if (part.sort !== "field" && !part.isWhole && isConfidential(part.path.toReversed(), node)) {
        text = text.replaceAll(node, mask(node));
      }
    }
  }
  return maskCredentials(text);
}

/** `text`, cut to `limit` characters. */
export function shorten(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
}

const lineStarts = new WeakMap<Source, number[]>();

/** The line of an offset, from 1. */
export function lineAt(source: Source, offset: number): number {
  if (!lineStarts.has(source)) {
    lineStarts.set(source, [0, ...[...source.text.matchAll(/\n/g)].map(({ index }) => index + 1)]);
  }
  const starts = lineStarts.get(source)!;
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}
