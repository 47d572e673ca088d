/** Quotes the code that differs, with enough round it to be understood. */
import type { Span } from "../../model/form.ts";
import { is } from "../../model/nodes.ts";
import { lineFinder } from "../../text/lines.ts";
import { isSecret, looksRandom, mask, maskCredentials } from "../../text/secrets.ts";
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
/** `password: "..."`, `token == '...'` and the like. */
const KEYED_TEXT = /(\w{1,80})["']?\]? ?(?::|[!=]?==?|=>) ?(["'])([^"'<]{4,300})\2/g;

/** Quotes `parts` of `site`. Without parts, it quotes the site as the other version's context. */
export function quote(site: Site, parts: readonly Part[]): Quote | undefined {
  const { source } = site.owner;
  const isOption = parts.length === 1 && parts[0].sort === "value" && site.parts.length > 2;
  const whole = (isOption ? [] : [site.span, site.condition?.span ?? site.span])
    .map((span) => excerpt(source, span)).find(({ length }) => length <= SHORT);
  const text = whole !== undefined
    ? concealed(whole, site.parts)
    : piecesOf(parts).join(" … ") || (site.condition && conditionOf(site, MAX_QUOTE));
  if (text === undefined) return undefined;
  const spans = parts.length > 0 ? parts.slice(0, MAX_PIECES).map(locate) : [site.span];
  return {
    path: source.path,
    line: lineAt(source, Math.min(...spans.map(({ start = 0 }) => start))),
    endLine: lineAt(source, Math.max(...spans.map(({ end = 0 }) => end))),
    text: shorten(text, MAX_QUOTE),
  };
}

/** The code of each of `parts`, with the keys round it that hold nothing else. */
export function piecesOf(all: readonly Part[]): string[] {
  const differing = new Set(all);
  const parts = (all.every(isShred) ? all : all.filter((it) => !isShred(it))).slice(0, MAX_PIECES);
  const spans = parts.map((part) => widest(part, differing));
  const pieces = spans.flatMap((span, index) => {
    const { text, site } = parts[index];
    const isHeld = spans.some((it) => it !== span && holds(it, span) && !holds(span, it));
    if (text === undefined && isHeld) return [];
    return concealed(text?.replace(/\s+/g, " ") ?? excerpt(site.owner.source, span), all);
  });
  return [...new Set(pieces)];
}

/** Of a query in SQL, the filters say the most, and the rest is often half an expression. */
export function isShred({ text, path }: Part): boolean {
  return text !== undefined && /^(select|join|on)$/.test(path[0]);
}

/** Two quotations cut to `limit`, from a little before the first word in which they differ. */
export function contrasted(old: string, now: string, limit: number): [string, string] {
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const isCutOff = Math.max(old.length, now.length) > limit && shared > limit / 2 && old !== now;
  const start = isCutOff
    ? shared - /\w{0,30}\W{0,5}\w{0,30}$/.exec(old.slice(0, shared).slice(-65))![0].length
    : 0;
  const cut = (text: string): string =>
    shorten((start > 0 ? "…" : "") + text.slice(start).toWellFormed(), limit);
  return [cut(old), cut(now)];
}

/** The largest short stretch round `part` in which everything differs. */
function widest(part: Part, differing: ReadonlySet<Part>): Span {
  const { span, parts, condition } = part.site;
  const isShort = ({ start = 0, end = 0 }: Span): boolean => end - start <= SHORT;
  const isWhole = !condition && part.text === undefined && isShort(span) && parts.length > 1 &&
    parts.every((it) => differing.has(it));
  if (isWhole) return span;
  const isAllNew = (entry: Span): boolean =>
    isShort(entry) && partsIn(part.site, entry).every((it) => differing.has(it));
  return part.entries?.find(isAllNew) ?? locate(part);
}

const entryParts = new WeakMap<Site, Map<Span, { part: Part }[]>>();

function partsIn(site: Site, entry: Span): Part[] {
  if (!entryParts.has(site)) {
    const all = site.parts.flatMap((part) => (part.entries ?? []).map((it) => ({ part, it })));
    entryParts.set(site, Map.groupBy(all, ({ it }) => it));
  }
  return entryParts.get(site)!.get(entry)!.map(({ part }) => part);
}

function holds(outer: Span, inner: Span): boolean {
  return outer.start! <= inner.start! && inner.end! <= outer.end!;
}

/** The condition of `site`. By default it is short enough to stand in a sentence. */
export function conditionOf(site: Site, limit = 100): string {
  const { text, span } = site.condition ?? { span: site.span };
  return shorten(concealed(text ?? excerpt(site.owner.source, span), site.parts), limit);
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
  const braces = /\{\s/.test(code) ? code.split("{").length - code.split("}").length : 0;
  return ("(".repeat(opening) + code + ")".repeat(closing) + " }".repeat(Math.max(0, braces)))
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

/** `text` with the secrets of `parts` masked, and any that a key beside them gives away. */
function concealed(text: string, parts: readonly Part[]): string {
  for (const { node, path, sort, isWhole, site } of parts.slice(0, 4 * MAX_PIECES)) {
    if (sort === "field") continue;
    const names = path.toReversed();
    // A constraint's own words are no secrets, while a generated value is one by any name round it.
    const isConstraint = isWhole && path.at(-1) !== "default";
    const isHidden = (it: string): boolean =>
      looksRandom(it)
        ? isConfidential([...names, site.owner.shortName], it)
        : !isConstraint && isConfidential(names, it);
    const all = descendants([node], 40);
    const keys = all.flatMap((it) => is(it, "table") ? it.entries.map(({ key }) => key) : []);
    for (const it of all) {
      // A key without quotes is the name of an option.
      const isShown = typeof it === "string" && it.length >= 4 && text.includes(it) &&
        (!keys.includes(it) || text.includes(`"${it}`) || text.includes(`'${it}`));
      if (isShown && isHidden(it)) text = text.replaceAll(it, mask(it));
    }
  }
  const beside = (all: string, name: string, _: string, value: string): string =>
    isSecret(name, value) ? all.replace(value, mask(value)) : all;
  // In `"password" => "required|min:8"` the text is the rule.
  const holdsRules = parts[0]?.site.kind === "validation";
  return maskCredentials(holdsRules ? text : text.replace(KEYED_TEXT, beside));
}

/** `text`, cut to `limit` characters. */
export function shorten(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
}

const lineFinders = new WeakMap<Source, (offset: number) => number>();

/** The line of an offset, from 1. */
export function lineAt(source: Source, offset: number): number {
  if (!lineFinders.has(source)) lineFinders.set(source, lineFinder(source.text));
  return lineFinders.get(source)!(offset);
}
