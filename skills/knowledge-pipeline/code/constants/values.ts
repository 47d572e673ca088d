/** Decides which facts an evaluated constant gives: one, one for each leaf, or none. */
import type { Evaluator } from "../values/evaluate.ts";
import {
  type Entry,
  type Expression,
  is,
  isScalar,
  lastName,
  type List,
  operandsOf,
  partsOf,
  type Table,
} from "../values/expression.ts";
import { choicesOf } from "../values/members.ts";
import { render, renderKey, renderSet } from "../values/render.ts";
import { isMasked } from "../values/secrets.ts";
import {
  holdsLookupKeys,
  isAmount,
  isFormat,
  isLookupKey,
  isPlumbing,
  isPresentation,
  isSettings,
  isShouted,
  isWording,
  looksLikeStyle,
  looksLikeWording,
} from "./relevance.ts";
import { enumeration, type Meaning, oneOf, single, type Term } from "./term.ts";

/** A value and what is known about it. */
export interface Subject {
  /** Its whole name. */
  name: string;
  /** The last part of that. */
  key: string;
  /** Whether its name, or how it is declared, says that it is a constant or a setting. */
  deliberate: boolean;
  path: string;
  line?: number;
  depth?: number;
}

/** A flat table with more entries than this is data, and gives one fact instead of one per leaf. */
const MAX_LEAVES = 24;
const MAX_DEPTH = 5;

/** The facts for a value. */
export function termsOf(value: Expression, subject: Subject, evaluator: Evaluator): Term[] {
  const { name, key, line } = subject;
  if (isPresentation(key) || isPlumbing(key)) return [];
  if (is(value, "table")) return tableTerms(value, subject, evaluator);
  const meaning = is(value, "list")
    ? listMeaning(value, subject, evaluator)
    : isWorthKeeping(value, subject)
    ? single(value)
    : undefined;
  return meaning ? [{ name, line, ...meaning }] : [];
}

function isWorthKeeping(value: Expression, subject: Subject, depth = 0): boolean {
  const { name, key, deliberate, path } = subject;
  if (typeof value === "number" || is(value, "duration")) {
    if (isGeometry(subject)) return false;
    return deliberate || isAmount(name) || (value !== 0 && !/\.[jt]sx$/.test(path));
  }
  if (typeof value === "string") {
    if (isMasked(value)) return true;
    // `const unknown = "unknown"` only guards against a typing mistake.
    if (holdsLookupKeys(path) || (value === key && /^[a-z]/.test(key))) return false;
    const isPlain = /[\p{L}\d\p{Sc}]/u.test(value) && !isLookupKey(key) && !looksLikeStyle(value) &&
      !looksLikeWording(value);
    return isPlain && !isWording(key) && (deliberate || isAmount(key) || !subject.depth);
  }
  if (typeof value === "boolean") return deliberate || (!subject.depth && /[a-z][A-Z]/.test(key));
  if (value === null || depth > 4) return false;
  if (is(value, "pattern")) return isFormat(key) || (deliberate && /^\^.*\$$/.test(value.source));
  if (is(value, "access") && is(value.of, "declared")) return deliberate;
  const branches = operandsOf(value, "?:")?.slice(1) ?? operandsOf(value, "either") ??
    (operandsOf(value, "||") ?? operandsOf(value, "??"))?.slice(1);
  if (branches) {
    return (deliberate || isAmount(key)) &&
      branches.some((it) => is(it, "list") || isWorthKeeping(it, subject, depth + 1));
  }
  if (is(value, "code") && /^\d+$/.test(value.tokens.join(" "))) return true;
  const isArithmetic = is(value, "operation") && /^([-+*/]|div|<<|\*\*)$/.test(value.operator);
  const isMoney = /^(Money|Decimal|BigDecimal)\b/.test(render(value));
  return (isAmount(key) || (deliberate && (isArithmetic || isMoney))) && isFormula(value);
}

/** On a screen, sizes and offsets are layout. An upload's `MAX_WIDTH` is not. */
function isGeometry({ name, path }: Subject): boolean {
  if (/upload|image|avatar|photo|thumb/i.test(name)) return false;
  return /\.[jt]sx$|(^|\/)(components|ui|hooks)\//.test(path) &&
    /width|height|offset|margin|gap|radius|spacing|scale|zoom|hover|swatch|scroll|(^|[._])[xy]$/i
      .test(name);
}

/** A small expression with an amount in it, such as `ms("15m")` or `base * 2`, and no function. */
function isFormula(value: Expression): boolean {
  const text = render(value);
  if (text.length > 200 || /…|=>|^(z|Joi|yup|models)\.|\bField\(|^Atomic/.test(text)) return false;
  const holdsAmount = (part: Expression): boolean =>
    typeof part === "number" || is(part, "duration") ||
    (typeof part === "string" && /^P?T?\d/.test(part)) ||
    (is(part, "code") && part.tokens.some((token) => /^\d/.test(token))) ||
    partsOf(part).some(holdsAmount);
  return holdsAmount(value) && !operandsOf(value, "[]");
}

/** A literal, or a reference to a member of an enum. */
function isItem(value: Expression): boolean {
  return isScalar(value) || is(value, "duration") ||
    (is(value, "access") && is(value.of, "declared"));
}

function isPlainText(values: Expression[]): boolean {
  const odd = values.filter((it) =>
    typeof it === "string" && (looksLikeStyle(it) || looksLikeWording(it))
  );
  return odd.length * 3 <= values.length;
}

function listMeaning(list: List, subject: Subject, evaluator: Evaluator): Meaning | undefined {
  const { items } = list;
  if (isWording(subject.key)) return undefined;
  // A role without rights says something. An empty list by itself is filled at run time.
  if (items.length === 0) return subject.depth && subject.deliberate ? single(list) : undefined;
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

function withoutPresentation(table: Table): Table {
  const entries = table.entries.filter(({ key, value }) =>
    !isPresentation(`${key}`) && !isWording(`${key}`) &&
    !(typeof value === "string" && (looksLikeStyle(value) || looksLikeWording(value)))
  );
  return { kind: "table", entries };
}

function tableTerms(table: Table, subject: Subject, evaluator: Evaluator): Term[] {
  const { name, key, line, depth = 0 } = subject;
  const entries = table.entries.filter((entry) => entry.key !== undefined);
  const values = entries.map(({ value }) => value);
  if (entries.length === 0 || depth > MAX_DEPTH || (isWording(key) && !isAmount(key))) return [];
  const isStyled = entries.filter(({ key }) => STYLE_KEY.test(`${key}`)).length * 2 >=
    entries.length;
  if (isStyled || (values.every(isScalar) && !isPlainText(values) && !isSettings(key))) return [];
  // A query's choice of columns, as Prisma writes it.
  if (/select|include/i.test(key) && values.some((value) => value === true)) return [];
  const isSet = subject.path.endsWith(".go") && values.length > 1 && !isSettings(key) &&
    values.every((value) => value === true || (is(value, "list") && value.items.length === 0));
  if (isSet) return [{ name, line, ...oneOf(entries.map(({ key = null }) => key)) }];
  const isData = entries.length > MAX_LEAVES && !isSettings(key) &&
    entries.filter((it) => isAmount(`${it.key}`) || is(it.value, "call")).length * 4 <
      entries.length;
  if (name !== "" && (isData || isEnumLike(entries, subject))) {
    const variants = entries.filter(({ key }) => !/^(description|label|title|icon)$/.test(`${key}`))
      .map(({ key = null, value }) => ({
        name: keyName(key),
        value: is(value, "table") ? withoutPresentation(value) : value,
      }));
    if (!variants.some(({ value }) => isItem(value) || /\d|"/.test(render(value)))) return [];
    return [{ name, line, ...enumeration(variants) }];
  }
  // Of a JSON Schema or a table definition, only the amounts are rules.
  const describesData = /schema(\.|$)/i.test(name);
  return entries.flatMap(({ key: inner = null, value, line, path }) => {
    // A table or list that is declared by itself has its own facts.
    if (evaluator.originOf(value)) return [];
    return termsOf(value, {
      name: name === "" ? keyName(inner) : `${name}.${keyName(inner)}`,
      key: keyName(inner),
      deliberate: !describesData &&
        (subject.deliberate || isSettings(key) || isShouted(keyName(inner))),
      path: subject.path,
      line: path === subject.path && line > 0 ? line : subject.line,
      depth: depth + 1,
    }, evaluator);
  });
}

const STYLE_KEY =
  /^(x|y|ease|stiffness|damping|top|left|right|bottom|width|height|margin\w*|padding\w*|display|position|flex\w*|opacity|transform|transition|background\w*|color|font\w+|border\w*|cursor|overflow|xs|sm|md|lg|xl)$/;

function keyName(key: Expression): string {
  return isScalar(key) ? `${key}` : lastName(key) || renderKey(key);
}

/** Names with their codes, as opposed to settings that each have a meaning of their own. */
function isEnumLike(entries: Entry[], { key, deliberate, depth }: Subject): boolean {
  if (depth && !entries.every((entry) => isShouted(`${entry.key}`))) return false;
  if (isSettings(key) || !(deliberate || /^\p{Lu}/u.test(key))) return false;
  const keys = entries.map(({ key = null }) => keyName(key));
  if (entries.every(({ value }) => typeof value === "string" || is(value, "access"))) {
    return entries.every(({ value }) => isItem(value)) && !isAmount(key);
  }
  return entries.every(({ value }) => typeof value === "number") && !isAmount(key) &&
    keys.every((name) => /^\p{Lu}/u.test(name) && !isAmount(name));
}
