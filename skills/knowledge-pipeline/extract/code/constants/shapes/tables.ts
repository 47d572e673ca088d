/** Decides whether a table is no fact, one fact, or one for each leaf. */
import { habitsAt } from "../../../../../../lib/languages/table.ts";
import type { Entry, Node } from "../../../../../../lib/model/form.ts";
import { is, isScalar, lastName } from "../../../../../../lib/model/nodes.ts";
import { render, renderKey } from "../../../../../../lib/model/render.ts";
import { holdsOnlyNames, holdsSettings } from "../../../../../../lib/source/file_kinds.ts";
import {
  isAmount,
  isQueryPart,
  isSettings,
  isShouted,
  isWording,
  namesCodeClasses,
} from "../../../../../../lib/text/name_meaning.ts";
import { isMasked } from "../../../../../../lib/text/secrets.ts";
import { type Content, enumeration, isAmongSettings, oneOf, type Subject } from "../term.ts";
import { isItem, isPlainText, withoutPresentation } from "./lists.ts";

/** A flat table with more entries than this is data, and gives one fact instead of one per leaf. */
const MAX_LEAVES = 24;
const STYLE_KEY =
  /^(x|y|ease|stiffness|damping|top|left|right|bottom|width|height|margin\w*|padding\w*|display|position|flex\w*|opacity|transform|transition|background\w*|color|font\w+|border\w*|cursor|overflow|xs|sm|md|lg|xl)$/;
const PLACE_KEY = /(^|_)(order|position|index|id)$/;
const CAPTION_KEY = /^(description|label|title|icon)$/;

/** Whether a table holds styles, wording, part of a query or the set-up of logging. */
export function isOtherTable(entries: Entry[], subject: Subject): boolean {
  const { key } = subject;
  const keys = entries.map((entry) => `${entry.key}`);
  const values = entries.map(({ value }) => value);
  if (isWording(key) && !isAmount(key)) return true;
  if (keys.filter((it) => STYLE_KEY.test(it)).length * 2 >= keys.length) return true;
  // A mask looks like markup, and must not take the amounts beside it along.
  const hasAmount = values.some((it) => typeof it === "number");
  const shown = hasAmount ? values.filter((it) => !isMasked(`${it}`)) : values;
  if (values.every(isScalar) && !isPlainText(shown) && !isSettings(key)) return true;
  if (keys.includes("handlers") && keys.includes("formatters")) return true;
  if (isQueryPart(key) && values.some((it) => it === true || is(it, "table"))) return true;
  const isAllText = values.every((value) => typeof value === "string");
  return isAllText && !isAmongSettings(subject) &&
    (namesCodeClasses(key) || holdsOnlyNames(subject.path));
}

/** Whether a table is a set, an enum or bulk data, rather than settings with a meaning each. */
export function isOneFact(entries: Entry[], subject: Subject): boolean {
  return isSet(entries, subject) || isCatalogue(entries, subject) ||
    (subject.name !== "" && (isBulkData(entries, subject) || isEnumLike(entries, subject)));
}

/** What such a table says, unless it holds nothing but code. */
export function tableContent(entries: Entry[], subject: Subject): Content | undefined {
  if (isSet(entries, subject)) return oneOf(entries.map(({ key = null }) => key));
  const variants = entries.filter(({ key }) => !CAPTION_KEY.test(`${key}`))
    .map(({ key = null, value }) => ({
      name: keyName(key),
      value: is(value, "table") ? withoutPresentation(value) : value,
    }));
  const holdsData = variants.some(({ value }) => isItem(value) || /\d|"/.test(render(value)));
  return holdsData ? enumeration(variants) : undefined;
}

/** A key as part of a fact's name. */
export function keyName(key: Node): string {
  return isScalar(key) ? `${key}` : lastName(key) || renderKey(key);
}

function isSet(entries: Entry[], { path, key }: Subject): boolean {
  return habitsAt(path).lacksSets === true && entries.length > 1 && !isSettings(key) &&
    entries.every(({ value }) => value === true || (is(value, "list") && value.items.length === 0));
}

/** Kinds of something with their names and aliases, or a list in which some items have keys. */
function isCatalogue(entries: Entry[], { path, key, name }: Subject): boolean {
  if (!habitsAt(path).writesCatalogues || name === "" || isSettings(key)) return false;
  const holdsAmount = (node: Node): boolean =>
    is(node, "table")
      ? node.entries.some(({ key, value }) => !PLACE_KEY.test(`${key}`) && holdsAmount(value))
      : typeof node === "number" || typeof node === "boolean" || is(node, "duration");
  const isNames = (node: Node): boolean =>
    is(node, "list") && !holdsSettings(path) && node.items.every((it) => typeof it === "string");
  return entries.every(({ value }) =>
    isNames(value) || (is(value, "table") && !holdsAmount(value))
  ) ||
    (entries[0].key === 0 && entries.some(({ key }) => typeof key === "string"));
}

function isBulkData(entries: Entry[], { key, path }: Subject): boolean {
  const isLong = habitsAt(path).writesCatalogues && !holdsSettings(path)
    ? entries.length > MAX_LEAVES / 2
    : entries.length > MAX_LEAVES && !isSettings(key);
  if (!isLong) return false;
  const amounts = entries.filter((it) => isAmount(`${it.key}`) || is(it.value, "call"));
  return amounts.length * 4 < entries.length;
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
