/** Statements that style, annotate or arrange a diagram, and add nothing to what it says. */

import type { Rule } from "./sketch.ts";

const SETTING =
  /^(?:skinparam\w*|skin|hide|show|remove|restore|scale|title|caption|header|footer|(?:left|right|center) (?:header|footer)|legend|mainframe|set|autonumber|newpage|ignore newpage|page|allow_?mixing|(?:left to right|top to bottom) direction|destroy|url|sprite|rotate|handwritten|footbox|minwidth|layout_new_line|constraint on links)(?:[\s:]|$)/i;
/** Dividers, delays, spaces, the borders between concurrent states, and durations. */
const SEPARATOR = /^(?:==.*==|\.{3}.*|…|\|\|\d*\|*|-{2,}|\{\w+\}\s*<->.*)$/;
const NOTE = /^(?:[/&]\s*)?(?:floating\s+)?[hr]?(note|ref)(?=[\s#<]|$)/i;

const TEXT_BLOCKS: readonly [opening: RegExp, closing: RegExp][] = [
  [/^<style>(?!.*<\/style>)/i, /<\/style>/i],
  [/^legend(?:\s+(?:top|bottom|left|right|center))*$/i, /^end\s?legend$/i],
  [
    /^(?:(?:left|right|center)\s+)?(?:title|header|footer|caption)$/i,
    /^end\s?(?:title|header|footer|caption)$/i,
  ],
];

/** Skips a setting or a block of free text. */
export const presentation: Rule = (statement, { lines }) => {
  const { text } = statement;
  const closing = TEXT_BLOCKS.find(([opening]) => opening.test(text))?.[1];
  if (closing) lines.through(closing, statement);
  else if (!SETTING.test(text)) return SEPARATOR.test(text) || /^<style>/i.test(text);
  else if (/^(?:skinparam|sprite)/i.test(text) && (text.endsWith("{") || lines.take(/^\{$/))) {
    lines.braced(statement);
  }
  return true;
};

/** Skips a note, and remembers its alias. */
export const note: Rule = (statement, { lines, notes }) => {
  const kind = NOTE.exec(statement.text)?.[1];
  if (!kind) return false;
  const bare = statement.text.replace(/"[^"]*"|::|#\w+[:;]\S*/g, " ");
  const [head, ...rest] = bare.split(":");
  const alias = /\sas\s+([\p{L}\p{N}_.]+)/u.exec(head)?.[1];
  if (alias) notes.add(alias);
  if (rest.length > 0 || /^note\s+"/i.test(statement.text)) return true;
  lines.through(head.trim().endsWith("{") ? /^\}$/ : /^end\s?(?:[hr]?note|ref)?$/i, statement);
  return true;
};
