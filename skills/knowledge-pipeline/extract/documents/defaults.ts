/** What a settings reference says: the default that it gives each setting that it names. */

import { type Block, lineAt, plainText } from "../../../../lib/documents/blocks.ts";
import { isSecretName } from "../../../../lib/text/secrets.ts";

/** One documented default. */
export interface DocumentedDefault {
  name: string;
  /** The cell, or the rest of the sentence, that gives it. */
  text: string;
  line: number;
}

const MAX_TEXT = 200;
/** `SMTP_PORT` anywhere; `DEBUG` and `server.port` only where they are marked as code. */
const SETTING =
  /\b[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+\b|(?<=`)(?:[A-Z]{2,}|[a-z]\w*(?:[.-]\w+)+)(?=[`=])/g;
const DEFAULT = /\bdefaults?(?: value)?[*_]*(?: is| to| ?[:=])[*_]*\s+(?=\S)/gi;
const SENTENCE_END = /[.!?](?:\s+|$)|\|/;

/** The defaults in a document's tables, in the entries under its headings, and in its sentences. */
export function defaultsIn(blocks: readonly Block[]): DocumentedDefault[] {
  return blocks.flatMap((block) => inTable(block) ?? inText(block))
    .filter(({ name, text }) => text !== "" && !isSecretName(name))
    .map((found) => ({ ...found, text: found.text.replace(/\s+/g, " ").slice(0, MAX_TEXT) }));
}

function inTable({ text, columns = [], line }: Block): DocumentedDefault[] | undefined {
  const column = columns.findIndex((it) => /^\W*default( value)?\W*$/i.test(it));
  if (column < 0) return undefined;
  const cells = text.split("|").map((cell) => cell.trim());
  const names = cells.slice(0, Math.min(column, 2)).flatMap((cell) => settingLeading(cell) ?? []);
  return cells.length === columns.length
    ? names.map((name) => ({ name, text: cells[column], line }))
    : [];
}

function inText(block: Block): DocumentedDefault[] {
  const { text, kind, headings, leads } = block;
  if (kind === "code" && block.language !== "env") return [];
  return [...text.matchAll(DEFAULT)].flatMap(({ 0: cue, index }) => {
    const sentence = text.slice(Math.max(0, index - 400), index).split(SENTENCE_END).at(-1)!;
    const named = [...new Set(sentence.match(SETTING))];
    // "If `A` is set, it defaults to 5" and "the pool's default is 5" are of something else.
    const isOwn = !/\b(if|when|unless|which|whose)\b|['’]s $/i.test(sentence);
    const entry = [text, ...leads.slice(0, 1), headings.at(-1) ?? ""].map(settingLeading).find(
      Boolean,
    );
    const isBare = /(^|[(,;])\W*((it|this|the|optional)\W+)?$/i.test(sentence);
    const isSubject = named.length === 1 && /[`\w]\W*$/.test(sentence) &&
      plainText(sentence).replace(/\W+$/, "").endsWith(named[0]);
    const name = isSubject
      ? named[0]
      : isBare && named.every((it) => it === entry)
      ? entry
      : undefined;
    const value =
      text.slice(index + cue.length, index + cue.length + MAX_TEXT).split(SENTENCE_END)[0];
    return name && isOwn
      ? { name, text: value.trim(), line: lineAt(block, index + cue.length) }
      : [];
  });
}

/** The setting that a heading, cell or item starts with. */
function settingLeading(text: string): string | undefined {
  const start = text.slice(0, 120);
  const [first] = start.matchAll(SETTING);
  const isFirst = first && !/\w/.test(start.slice(0, first.index));
  return isFirst ? first[0] : /^\W*([A-Z]{3,})\W*$/.exec(start)?.[1];
}
