/** Slack's own markup, mrkdwn, as Markdown. */

import { type Span, writeSpans } from "../../markdown/spans.ts";
import { blockQuote, codeBlock } from "../../markdown/write.ts";
import type { Names } from "./_records.ts";

const STYLES: Record<string, "bold" | "italic" | "strike" | undefined> = {
  "*": "bold",
  "_": "italic",
  "~": "strike",
};
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const TOKEN = /<(?:[@#!]|[a-z][a-z+.-]*:)[^<>\n]+>/gi;
const ATOM = new RegExp(`(${TOKEN.source}|\`[^\`\n]+\`|:[\\w+-]{1,60}:|[*_~])`, "i");
const QUOTE = /^(?:&gt;|>) ?/;

export function mrkdwnToMarkdown(text: string, names: Names): string {
  const parts = text.split("```");
  // A fence that never closes is ordinary text.
  if (parts.length % 2 === 0) parts.push(parts.splice(-2).join("```"));
  return parts.map((part, index) =>
    index % 2 === 1 ? codeBlock(literal(part, names).replace(/^\n/, "")) : prose(part.trim(), names)
  ).filter(Boolean).join("\n\n");
}

/** One pass, so that `&amp;lt;` becomes `&lt;` and no more. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity]);
}

function prose(text: string, names: Names): string {
  const runs: { quoted: boolean; lines: string[] }[] = [];
  let quotesRest = false;
  for (const line of text.split("\n")) {
    const rest = line.replace(/^(?:&gt;){3} ?/, "");
    quotesRest ||= rest !== line;
    const quoted = quotesRest || QUOTE.test(line);
    if (runs.at(-1)?.quoted !== quoted) runs.push({ quoted, lines: [] });
    const spans = spansOf(rest.replace(QUOTE, ""), names);
    runs[runs.length - 1].lines.push(writeSpans(spans, { typedLists: true }));
  }
  return runs.map(({ quoted, lines }) => quoted ? blockQuote(lines.join("\n")) : lines.join("\n"))
    .join("\n\n");
}

function spansOf(line: string, names: Names): Span[] {
  // Splitting on a capturing pattern leaves its matches at the odd places.
  const atoms = line.split(ATOM);
  const paired = pairedMarkers(atoms);
  const style: Omit<Span, "text"> = {};
  return atoms.flatMap((atom, index): Span[] => {
    const marks = paired.has(index) && STYLES[atom];
    if (marks) {
      style[marks] = !style[marks];
      return [];
    }
    if (index % 2 === 1 && atom.startsWith("<")) return [{ ...style, ...token(atom, names) }];
    if (index % 2 === 1 && atom.startsWith("`")) {
      return [{ ...style, code: true, text: literal(atom.slice(1, -1), names) }];
    }
    return [{ ...style, text: decodeEntities(atom) }];
  });
}

/** A marker counts only at the edge of a word, which leaves `snake_case` and `2*3*4` alone. */
function pairedMarkers(atoms: string[]): Set<number> {
  const paired = new Set<number>();
  const open = new Map<string, number>();
  for (let index = 1; index < atoms.length; index += 2) {
    const marker = atoms[index];
    if (!STYLES[marker]) continue;
    const before = (atoms[index - 1] || atoms[index - 2] || " ").slice(-1);
    const after = (atoms[index + 1] || atoms[index + 2] || " ")[0];
    if (before === marker || after === marker) continue;
    const opener = open.get(marker);
    if (opener !== undefined && /\S/.test(before) && !/[\p{L}\p{N}]/u.test(after)) {
      paired.add(opener).add(index);
      open.delete(marker);
    } else if (/\S/.test(after) && !/[\p{L}\p{N}]/u.test(before)) {
      open.set(marker, index);
    }
  }
  return paired;
}

function token(atom: string, names: Names): Span {
  const [target, ...labels] = decodeEntities(atom.slice(1, -1)).split("|");
  const label = labels.join("|");
  const [id, argument] = target.slice(1).split("^");
  const mention = (sign: string, id: string): Span => ({
    text: sign + (names.get(id) ?? (label.replace(/^[@#]/, "") || id)),
  });
  if (/^[@#]/.test(target)) return mention(target[0], id);
  if (!target.startsWith("!")) {
    return { text: label || target.replace(/^mailto:/, ""), href: target };
  }
  if (id === "date") return { text: label || isoTime(argument) };
  return mention("@", id === "subteam" ? argument : id);
}

/** Inside code, Slack still wraps addresses and escapes entities. */
function literal(text: string, names: Names): string {
  return text.split(new RegExp(`(${TOKEN.source})`, "i"))
    .map((part, index) => index % 2 === 1 ? token(part, names).text : decodeEntities(part)).join(
      "",
    );
}

/** A Slack time, in seconds, as ISO 8601; empty if it is none. */
export function isoTime(seconds: string | number | undefined): string {
  return new Date(Number(seconds) * 1000).toJSON() ?? "";
}
