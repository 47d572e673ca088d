/** Decides which lists are facts, and whether their order counts. */
import type { Folder } from "../../../../../../lib/model/folder.ts";
import type { List, Node, Table } from "../../../../../../lib/model/form.ts";
import { is, isScalar, lastName, operandsOf } from "../../../../../../lib/model/nodes.ts";
import { render, renderSet } from "../../../../../../lib/model/render.ts";
import {
  isAmount,
  isPresentation,
  isSelectors,
  isWording,
  namesCodeClasses,
} from "../../../../../../lib/text/name_meaning.ts";
import { wordSet } from "../../../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../../../lib/text/words.ts";
import { choicesOf } from "../../values/variants.ts";
import { type Content, oneOf, single, type Subject } from "../term.ts";
import { isGeometry } from "./scalars.ts";
import { looksLikeStyle, looksLikeWording } from "./strings.ts";

const PARSES = wordSet("parse network address url uri uuid locale currency");
/** Begins a terminal's colour code. */
const ESCAPE = "\x1b";

/** A literal, or a reference to a member of an enum. */
export function isItem(value: Node): boolean {
  return isScalar(value) || is(value, "duration") ||
    (is(value, "access") && is(value.of, "declared"));
}

/** Whether few of some values are styles or wording. */
export function isPlainText(values: Node[]): boolean {
  const odd = values.filter((it) =>
    typeof it === "string" && (looksLikeStyle(it) || looksLikeWording(it))
  );
  return odd.length * 3 <= values.length;
}

/** What a list says, if it is a fact. */
export function listContent(
  list: List,
  subject: Subject,
  folder: Folder,
): Content | undefined {
  const items = list.items.map(parsedText);
  if (isWording(subject.key) || isSelectors(subject.key)) return undefined;
  // A role without rights says something. An empty list by itself is filled at run time.
  if (items.length === 0) {
    const isStated = subject.depth && subject.deliberate && !namesCodeClasses(subject.key);
    return isStated ? single(list) : undefined;
  }
  if (items.every((item) => is(item, "table"))) return rowsContent(items, subject);
  const isLabelled = items.every((item) =>
    is(item, "list") && item.items.length === 2 && typeof item.items[1] !== "number"
  );
  if (isLabelled && (subject.deliberate || /choices$/i.test(subject.key))) {
    const choices = choicesOf(list, folder) ?? [];
    return choices.every(isItem) ? oneOf(choices) : undefined;
  }
  const cells = items.flatMap((item) => is(item, "list") ? item.items : [item]);
  const known = cells.filter((cell) => !operandsOf(cell, "..."));
  if (known.length === 0 || !known.every(isItem) || !isPlainText(known)) return undefined;
  if (subject.depth && !subject.deliberate) return undefined;
  const texts = known.filter((cell) => typeof cell === "string");
  if (namesCodeClasses(subject.key) && texts.some((text) => /[.-]/.test(text))) return undefined;
  if (texts.includes(ESCAPE)) return undefined;
  // Amounts in a row are steps, such as the delays between retries.
  const isSequence = cells.some((cell) => typeof cell === "number" || is(cell, "duration"));
  return isSequence && !/codes?|status/i.test(subject.key) ? single(list) : oneOf(items);
}

/** The literal in `MustParsePrefix("10.0.0.0/8")` or `ip_network("10.0.0.0/8")`. */
function parsedText(item: Node): Node {
  const isParsed = is(item, "call") && item.args.length === 1 && typeof item.args[0] === "string" &&
    splitIdentifier(lastName(item)).some((word) => PARSES.has(word));
  return isParsed ? item.args[0] : item;
}

/** Rows such as plans or tiers. Without an amount or a `value`, they are menus and the like. */
function rowsContent(rows: Table[], subject: Subject): Content | undefined {
  const entries = rows.flatMap((row) => row.entries);
  const hasAmount = entries.some(({ key, value }) =>
    typeof value === "number" && (isAmount(`${key}`) || isAmount(subject.key)) &&
    !isGeometry({ ...subject, name: `${key}` })
  );
  const isSetting = /VALIDATORS$/.test(subject.key);
  if (hasAmount || isSetting) return { content: render(renderedRows(rows)) };
  const values = entries.filter(({ key }) => key === "value" || key === "code");
  const isChoice = subject.deliberate && values.length === rows.length &&
    values.every(({ value }) => isItem(value)) && isPlainText(values.map(({ value }) => value));
  return isChoice ? oneOf(values.map(({ value }) => value)) : undefined;
}

function renderedRows(rows: Table[]): Node {
  return { kind: "other", parts: [renderSet(rows.map(withoutPresentation))] };
}

/** A row without its labels, icons and styles. */
export function withoutPresentation(table: Table): Table {
  const entries = table.entries.filter(({ key, value }) =>
    !isPresentation(`${key}`) && !isWording(`${key}`) &&
    !(typeof value === "string" && (looksLikeStyle(value) || looksLikeWording(value)))
  );
  return { kind: "table", entries };
}
