/** Decides which lists are facts, and whether their order counts. */
import type { Evaluator } from "../../values/evaluate.ts";
import {
  type Expression,
  is,
  isScalar,
  type List,
  operandsOf,
  type Table,
} from "../../values/expression.ts";
import { choicesOf } from "../../values/members.ts";
import { render, renderSet } from "../../values/render.ts";
import {
  isAmount,
  isPresentation,
  isSelectors,
  isWording,
  namesCodeClasses,
} from "../../../../../../lib/text/name_meaning.ts";
import { looksLikeStyle, looksLikeWording } from "../relevance/strings.ts";
import { type Meaning, oneOf, single } from "../term.ts";
import { isGeometry } from "./scalars.ts";
import type { Subject } from "./subject.ts";

/** Begins a terminal's colour code. */
const ESCAPE = "\x1b";

/** A literal, or a reference to a member of an enum. */
export function isItem(value: Expression): boolean {
  return isScalar(value) || is(value, "duration") ||
    (is(value, "access") && is(value.of, "declared"));
}

/** Whether few of some values are styles or wording. */
export function isPlainText(values: Expression[]): boolean {
  const odd = values.filter((it) =>
    typeof it === "string" && (looksLikeStyle(it) || looksLikeWording(it))
  );
  return odd.length * 3 <= values.length;
}

/** What a list says, if it is a fact. */
export function listMeaning(
  list: List,
  subject: Subject,
  evaluator: Evaluator,
): Meaning | undefined {
  const { items } = list;
  if (isWording(subject.key) || isSelectors(subject.key)) return undefined;
  // A role without rights says something. An empty list by itself is filled at run time.
  if (items.length === 0) {
    const isStated = subject.depth && subject.deliberate && !namesCodeClasses(subject.key);
    return isStated ? single(list) : undefined;
  }
  if (items.every((item) => is(item, "table"))) return rowsMeaning(items, subject);
  const isLabelled = items.every((item) =>
    is(item, "list") && item.items.length === 2 && typeof item.items[1] !== "number"
  );
  if (isLabelled && (subject.deliberate || /choices$/i.test(subject.key))) {
    const choices = choicesOf(list, evaluator) ?? [];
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

/** Rows such as plans or tiers. Without an amount or a `value`, they are menus and the like. */
function rowsMeaning(rows: Table[], subject: Subject): Meaning | undefined {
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

function renderedRows(rows: Table[]): Expression {
  return { kind: "code", tokens: [renderSet(rows.map(withoutPresentation))] };
}

/** A row without its labels, icons and styles. */
export function withoutPresentation(table: Table): Table {
  const entries = table.entries.filter(({ key, value }) =>
    !isPresentation(`${key}`) && !isWording(`${key}`) &&
    !(typeof value === "string" && (looksLikeStyle(value) || looksLikeWording(value)))
  );
  return { kind: "table", entries };
}
