/**
 * Author, state and location, wherever a layout puts them. Only what is recognised is taken, so
 * that no word of a comment is lost as metadata.
 */

import { conventionalLabel } from "../classify/conventions.ts";
import { BARE, type DetailPattern, type Details, KEYED, MARKED } from "./_readings.ts";

const SEPARATORS = /^(?:[\s,;，()\[\]（）|·•—–*`]|-(?=\s))+/;
const MARKUP = /\*+|`|(?<![\p{L}\p{N}])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;
const MAX_DETAILS_LENGTH = 600;
/** `- key: value` or `> key: value`, whatever the key. */
const FIELD = /^\s*([-*>]) +\**[a-z][\w -]{0,24}\**[:：]/i;
/** `name:` or `**name**`, alone on a line. */
const SPEAKER = /^(?:(\*\*)@?)?([a-z\d][\w.-]{0,63}(?:\[bot\])?)(?::\1|\1:|(?<=\*.*)\*\*)$/;

/** A name that links to its profile. */
const PROFILE_LINK = /\[@?([\w.-]{1,64})\]\(https?:[^\s()]{1,200}\/\1\/?\)/g;

/** What has been found so far, and how to read on. */
export interface LineOptions {
  details: Details;
  /** Whether the layout gives names without a key or an `@`, as in `> NAME`. */
  bareNames?: boolean;
}

/**
 * Reads what follows a label on its line, and gives back the part that is the comment's text.
 * `hasBody` says whether there is more text below.
 */
export function readBesideLabel(
  written: string,
  { details, hasBody }: { details: Details; hasBody: boolean },
): string {
  const rest = written.replace(PROFILE_LINK, "@$1");
  const head = plain(rest.slice(0, MAX_DETAILS_LENGTH));
  const colon = /^\s*[:：]/.exec(head)?.[0] ?? "";
  const found: Details = {};
  const left = consume(head.slice(colon.length), found, [...KEYED, ...MARKED, ...BARE]);
  // After a colon, "Done" or "Thanks, fixed" is the comment and no name.
  if (colon && !(hasBody && left === "") && !/^\s*[:：]/.test(left)) {
    return rest.replace(/^\s*[:：]\s*/, "");
  }
  Object.assign(details, found);
  const text = left.replace(/^[\s)\]）]*(?:[:：—–]|-(?=\s))?\s*/, "");
  return text === "" ? rest.slice(MAX_DETAILS_LENGTH) : originalTail(rest, { head, text });
}

/** Reads the lines of details at the top of `lines`, and gives the index of the first other one. */
export function readBelowLabel(lines: readonly string[], options: LineOptions): number {
  let isUnquoted = false;
  let end = 0;
  for (const [index, line] of lines.entries()) {
    if (/^\s*>?\s*$/.test(line)) continue;
    // Details are all quoted or all not, so a quotation below plain ones is the comment.
    const isQuoted = line.trimStart().startsWith(">");
    if (isQuoted && isUnquoted) break;
    if (readDetailLine(line, options)) end = index + 1;
    else if (!isFurtherField(line, lines[index - 1] ?? "", lines[index + 1] ?? "")) break;
    else if (end === index) end++;
    isUnquoted ||= !isQuoted;
  }
  return end;
}

/** Takes a line if it holds details and nothing else. */
export function readDetailLine(line: string, { details, bareNames }: LineOptions): boolean {
  if (line.length > MAX_DETAILS_LENGTH) return false;
  const speaker = SPEAKER.exec(line.trim())?.[2];
  if (speaker && !details.author && !conventionalLabel(`${speaker}:`)) {
    details.author = speaker;
    return true;
  }
  const text = plain(line.replace(PROFILE_LINK, "@$1")).replace(/^\s*(?:>\s*)?(?:[-+]\s+)?/, "")
    .trim();
  if (bareNames && !details.author && readByline(text, { details, line })) return true;
  // Alone on a line, "Resolved" or "Approved" is as likely to be all that the writer said.
  if (/^[A-Z]?[a-z]+$/.test(text) && !/^\s*[*_]/.test(line)) return false;
  const found: Details = {};
  const left = consume(text, found, [...KEYED, ...MARKED]);
  if (left === text || !/^[\s)\]）:：]*$/.test(left)) return false;
  if (Object.keys(found).some((key) => key in details) && !isKeyed(text)) return false;
  Object.assign(details, found);
  return true;
}

/** A bare name, if a quotation mark, emphasis or other details set it apart from a curt comment. */
function readByline(text: string, { details, line }: { details: Details; line: string }): boolean {
  const found: Details = {};
  const left = consume(text, found, [...KEYED, ...MARKED, ...BARE]);
  if (!found.author || !/^[\s)\]）:：]*$/.test(left)) return false;
  if (text === found.author && !/^\s*[>*_]/.test(line)) return false;
  Object.assign(details, found);
  return true;
}

/** A field with a key of its own, in a list with one that is known. */
function isFurtherField(line: string, ...neighbours: string[]): boolean {
  const mark = FIELD.exec(line)?.[1];
  const content = (field: string): string =>
    plain(field.trim().slice(1, MAX_DETAILS_LENGTH)).trim();
  return mark !== undefined && !conventionalLabel(content(line)) &&
    neighbours.some((other) => FIELD.exec(other)?.[1] === mark && isKeyed(content(other)));
}

function isKeyed(text: string): boolean {
  return KEYED.some(([pattern]) => pattern.test(text));
}

function consume(text: string, found: Details, readings: readonly DetailPattern[]): string {
  for (let rest = text;;) {
    const next = rest.replace(SEPARATORS, "");
    if (next === "") return "";
    if (conventionalLabel(next)) return rest;
    const [pattern, read] = readings.find(([pattern]) => pattern.test(next)) ?? [];
    const match = pattern?.exec(next);
    const detail = match && read?.(match);
    if (!match || !detail || Object.keys(detail).some((key) => key in found)) return rest;
    Object.assign(found, detail);
    rest = next.slice(match[0].length);
  }
}

function plain(text: string): string {
  return text.replace(MARKUP, "");
}

/** The end of `rest`, markup and all, that reads as `text` at the end of `head`. */
function originalTail(rest: string, { head, text }: { head: string; text: string }): string {
  let index = 0;
  for (const character of head.slice(0, head.length - text.length)) {
    index = rest.indexOf(character, index) + character.length;
  }
  return rest.slice(index).trim();
}
