/** Reads what a variable, key, argument or result is given. */
import { settingValue } from "../../model/fold/settings.ts";
import type { Entry, List, Markup, Node, Operation, Table } from "../../model/form.ts";
import { childrenOf, dottedName, is, isScalar, lastName, resultOf } from "../../model/nodes.ts";
import { constantOf, settingOf } from "../constants.ts";
import { descendants, spanOf } from "../expressions.ts";
import * as says from "../vocabulary.ts";
import { readCall, readInside, readOperand } from "./calls.ts";
import { asResult, readCondition } from "./conditions.ts";
import { isPredicate, isQuestionCall } from "./logic.ts";
import { isInert } from "./outcomes.ts";
import { at, inside, isDeclaring, type Place, record, withOwner, withSite } from "./place.ts";
import { isSql, isValidationRule, readRules, readSql, textOf } from "./strings.ts";

const ARITHMETIC = /^([-+*/%]|\*\*|\/\/|div)$/;
/** Reads `node` as the value of what `place` leads to. */
export function readValue(node: Node, place: Place): void {
  if (isSql(node)) return readSql(textOf(node)!, at(place, node), "where");
  const setting = settingOf(node);
  if (setting) {
    const path = [setting.name];
    const inner = { ...place, path, site: undefined, isVariable: false, place: undefined };
    return readValue(settingValue(setting.value), { ...inner, kind: "setting" });
  }
  if (isScalar(node) || constantOf(node)) return record(place, node);
  switch (node.kind) {
    case "operation":
      return readOperation(node, place);
    case "table":
      return readTable(node, place);
    case "list":
      return readList(node, place);
    case "function":
      return readLambda(node, place);
    case "markup":
      return readMarkup(node, place);
    case "call":
    case "access":
      return place.isVariable && place.owner.isFunction && isQuestionCall(node)
        ? void readCondition(node, place, asResult("answers"))
        : readCall(node, place, "value");
    case "name":
    case "pattern":
      return record(place, node);
    case "other":
      record(place, node, { sort: "step" });
      return node.parts.forEach((part) => readInside(part, place));
    default:
      return place.read.statement(node, place);
  }
}

function readOperation(node: Operation, place: Place): void {
  const { operator, args } = node;
  if (isPredicate(node)) return void readCondition(node, place, asResult("answers"));
  if (operator === "?:") {
    const sides = { decides: "branches", whenTrue: [args[1]], whenFalse: [args[2]] } as const;
    readCondition(args[0], place, { ...sides, span: spanOf(node, place.span) });
    return args.slice(1).forEach((it) => readValue(it, place));
  }
  if (operator === "&&") {
    readCondition(args[0], place, { decides: "branches", whenTrue: args.slice(1), whenFalse: [] });
    return args.slice(1).forEach((it) => readValue(it, place));
  }
  if (/^(\?\?|\|\||\.\.\.)$/.test(operator) || isSql(args[0] ?? null)) {
    return args.forEach((it) => readValue(it, place));
  }
  const isFormula = ARITHMETIC.test(operator) && textOf(node) === undefined;
  record(place, node, isFormula && !isDeclaring(place) ? { sort: "formula" } : {});
  const isWhole = isFormula || place.kind === "query";
  for (const it of args) (isWhole ? readInside : readOperand)(it, { ...place, site: undefined });
}

function readTable(node: Table, outer: Place): void {
  const type = lastName(node.type);
  const isFilter = /^Find\p{Lu}|\p{Ll}Query$/u.test(type) ||
    (outer.isVariable && says.holdsFilter(outer.path.at(-1) ?? ""));
  const place = isFilter && !isDeclaring(outer) ? { ...outer, kind: "query" as const } : outer;
  if (node.entries.length === 0) return record(place, node);
  const keepsSite = isDeclaring(place) && place.site?.kind === place.kind;
  const inner = keepsSite ? place : withSite(place, spanOf(node, place.span));
  for (const entry of node.entries) readEntry(entry, inner);
}

/** Reads an entry of a table, or a keyword argument. */
export function readEntry(entry: Entry, place: Place): void {
  const { key, value } = entry;
  // In a list with keys, the items without one are numbered, and each insertion would shift them.
  if (typeof key === "number" && typeof value === "string" && isUnkeyed(entry, place)) {
    return record({ ...place, span: entry }, value, { sort: "member" });
  }
  const name = isScalar(key) ? String(key) : lastName(key);
  const span = entry.start === undefined ? spanOf(value, place.span) : entry;
  const inner = { ...inside(place, name, span), entries: [...place.entries ?? [], span] };
  if (place.kind === "payload" && key !== undefined) {
    record(inner, "sent", { place: undefined });
    const isNested = is(value, "table");
    return readValue(value, isNested ? inner : { ...inner, kind: "literal", site: undefined });
  }
  const rules = is(value, "list") ? value.items : [value];
  const isRuled = place.kind === "validation" && place.path.length === 0 && !is(value, "table");
  if (isRuled || rules.some(isValidationRule)) {
    const field = withSite({ ...inner, place: undefined }, span, "validation");
    return rules.forEach((rule) => readRules(rule, field) || readValue(rule, field));
  }
  const isText = textOf(value) !== undefined || is(value, "table");
  if (
    says.isCaption(name) &&
    (isInert(value) || (isText && /validation|schema|guard/.test(place.kind)))
  ) return;
  // The keys of a constant table are what it supports, whatever it holds for each.
  if (place.kind === "constant" && place.path.length === 1 && name !== "" && is(value, "table")) {
    record({ ...place, span }, name, { sort: "member", entries: [span] });
  }
  const isQuery = !isDeclaring(place) && isQueryKey(name, value, place);
  readValue(value, isQuery ? withSite(inner, span, "query") : inner);
}

function isUnkeyed({ start }: Entry, { owner }: Place): boolean {
  return start !== undefined && /["']/.test(owner.source.text[start]);
}

function isQueryKey(name: string, value: Node, place: Place): boolean {
  if (/^(where|having|orderBy)$/.test(name)) return true;
  return /^(take|limit)$/.test(name) && /^find/.test(place.path.at(-1) ?? "") && value !== null;
}

function readList(node: List, place: Place): void {
  if (node.items.length === 0) return record(place, node);
  const keepsSite = isDeclaring(place) && place.site?.kind === place.kind;
  const inner = keepsSite ? place : withSite(place, spanOf(node, place.span));
  for (const item of node.items) {
    const isMember = dottedName(item) !== "" || is(item, "pattern") ||
      (isScalar(item) && !isSql(item));
    if (isMember) record(at(inner, item), item, { sort: "member" });
    else readValue(item, at(inside(inner, labelOf(item)), item));
  }
}

/** What tells a record in a list from the others: the text that it starts with. */
function labelOf(item: Node): string {
  const first = is(item, "table") ? item.entries[0]?.value : childrenOf(item)[0];
  return typeof first === "string" && first.length <= 60 ? first : "";
}

/** A function outside any other is an owner, named for the keys and calls that lead to it. */
function readLambda(node: Extract<Node, { kind: "function" }>, place: Place): void {
  // A guard that is given a block of work only surrounds it.
  const isWork = place.kind === "guard" && resultOf(node) === undefined;
  const keepsKind = isDeclaring(place) && place.kind !== "payload" && !isWork;
  const kind = keepsKind || place.kind === "setting" ? place.kind : "literal";
  const inner = place.owner.isFunction || keepsKind
    ? { ...place, site: undefined }
    : withOwner(place, place.path.join(".") || "function", true);
  place.read.function(
    node,
    { ...at(inner, node), kind, place: undefined },
    inner.owner === place.owner,
  );
}

function readMarkup(node: Markup, place: Place): void {
  const inner = { ...at(place, node), path: [node.tag], site: undefined, inMarkup: true };
  for (const attribute of node.attributes) {
    if (!/^(class|style)/.test(String(attribute.key))) readEntry(attribute, inner);
  }
  for (const child of node.children) {
    if (descendants([child], 1).length > 0) readValue(child, inner);
  }
}
