/** Items from an agent or a model are untrusted until they pass here. */

import { isMapping } from "../../../lib/mapping.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { KINDS, NECESSITIES, SCOPES } from "../taxonomy.ts";
import type { Item } from "../types.ts";

/** The list in `{"items": [...]}` or in a bare array. */
export function itemListOf(answer: unknown): unknown[] | undefined {
  const list = isMapping(answer) && "items" in answer ? answer.items : answer;
  return Array.isArray(list) ? list : undefined;
}

/** The sound items, and what is wrong with each of the others. */
export function checkItems(
  candidates: readonly unknown[],
  refs: ReadonlySet<string>,
): { items: Item[]; problems: string[] } {
  const items: Item[] = [];
  const problems: string[] = [];
  candidates.forEach((candidate, index) => {
    const result = checkItem(candidate, refs);
    if (typeof result === "string") problems.push(`item ${index + 1} ${result}`);
    else items.push(result);
  });
  return { items, problems };
}

function checkItem(candidate: unknown, known: ReadonlySet<string>): Item | string {
  if (!isMapping(candidate)) return "is not an object";
  if (!Array.isArray(candidate.refs) || candidate.refs.length === 0) return "has no list of refs";
  const refs = candidate.refs.map((ref) => typeof ref === "string" ? ref.trim().toUpperCase() : "");
  const invented = refs.findIndex((ref) => !known.has(ref));
  if (invented >= 0) return `names ${shown(candidate.refs[invented])}, which is not in the review`;
  const text = candidate.text ?? "";
  if (typeof text !== "string") return "has a text that is not a string";

  const expected = (field: string, choices: readonly string[]): string =>
    `has the ${field} ${shown(candidate[field])}: expected one of ${choices.join(", ")}`;
  const kind = choice(candidate.kind, KINDS);
  if (!kind) return expected("kind", KINDS);
  const { location } = candidate;
  const item = {
    kind,
    scope: null,
    necessity: null,
    text,
    refs: [...new Set(refs)],
    ...typeof location === "string" && location && { location },
  };
  if (kind !== "request-for-change") return item;
  const scope = choice(candidate.scope, SCOPES);
  if (!scope) return expected("scope", SCOPES);
  const necessity = choice(candidate.necessity, NECESSITIES);
  return necessity ? { ...item, scope, necessity } : expected("necessity", NECESSITIES);
}

function choice<T extends string>(value: unknown, choices: readonly T[]): T | undefined {
  return choices.find((name) => typeof value === "string" && name === value.trim().toLowerCase());
}

function shown(value: unknown): string {
  return typeof value === "string"
    ? `"${oneLine(value, 60)}"`
    : value
    ? `of type ${typeof value}`
    : "null";
}
