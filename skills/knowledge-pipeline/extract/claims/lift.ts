/** The linker's first half: lifts single claims out of a document, a ticket or a thread. */

import { maskProse } from "../../../../lib/text/secrets.ts";
import type { RawFact } from "../../fact.ts";
import { findAmounts } from "./amounts.ts";
import type { Claim, Setting } from "./claim.ts";
import { codeClaim, codeKind } from "./codes.ts";
import { groupClaim, inlineListClaim } from "./list_claims.ts";
import type { Passage } from "./passages.ts";
import { regulationClaims, ruleClaim } from "./rule_claims.ts";
import { isAsideHeading, sentencesOf } from "./sentences.ts";
import { valueClaims } from "./value_claims.ts";

export { passagesOf } from "./passages.ts";

/** Where a text comes from. Its claims carry these fields. */
export interface Origin
  extends Pick<RawFact, "source" | "path" | "domain" | "retired" | "comparedOnly"> {
  /** What the text is about, where no heading says so: a ticket's summary, a file's name. */
  title?: string;
}

/** Columns that hold the value of the row's subject, not one variant of it. */
const VALUE_COLUMN = /^(?:(?:default|current)(?: value)?|value|setting|rule|constraints?|)$/i;

/** Every claim below a heading carries its words, so an endless one must not count in full. */
const MAX_HEADING_LENGTH = 200;

/** The claims of a text. None of them holds more of the text than the claim itself. */
export function liftClaims(passages: readonly Passage[], origin: Origin): RawFact[] {
  const { title = "", ...fields } = origin;
  const binding = !origin.comparedOnly;
  const stated = passages.filter(({ headings }) =>
    !headings.some((heading) => isAsideHeading(heading.slice(0, MAX_HEADING_LENGTH)))
  ).map((passage) => binding ? masked(passage) : passage);
  const lists = Map.groupBy(stated.filter(({ group }) => group), ({ group }) => group);
  const claims = [
    ...stated.flatMap((passage) => passageClaims(passage, settingOf(passage, title), binding)),
    ...[...lists.values()].flatMap((entries) =>
      groupClaim(entries, settingOf({ headings: entries[0].headings }, title)) ?? []
    ),
  ];
  const seen = new Set<string>();
  return claims.sort((a, b) => a.line - b.line).flatMap((claim) => {
    const key = JSON.stringify([claim.name, claim.content, claim.wording?.topic]);
    if (!claim.name || seen.has(key)) return [];
    seen.add(key);
    // Most lists are steps or features, so a list counts only once an enum shows it to be a rule.
    const comparedOnly = claim.members ? true : origin.comparedOnly;
    return { type: "business_fact", extractor: "linker", ...fields, ...claim, comparedOnly };
  });
}

/** A binding claim is committed with the graph, even where its source, such as a ticket, is not. */
function masked(passage: Passage): Passage {
  return { ...passage, text: maskProse(passage.text), cells: passage.cells?.map(maskProse) };
}

function passageClaims(passage: Passage, setting: Setting, binding: boolean): Claim[] {
  // A number in a heading is the section's, unless the heading is a statement.
  if (passage.kind === "heading" && !/: | (?:is|are) /.test(passage.text)) return [];
  if (passage.kind !== "row") return textClaims(passage, setting, binding);
  const { cells = [], text: subject, line, group } = passage;
  const rowSetting = {
    topic: subject.slice(0, MAX_HEADING_LENGTH),
    background: [...setting.background, setting.topic],
  };
  return cells.flatMap((cell, index) => {
    if (index === 0) return [];
    const heading = group?.columns?.[index] ?? "";
    const column = VALUE_COLUMN.test(heading) ? heading.replace(/^(?!default).*/i, "") : heading;
    // A column may carry the unit, as in "Timeout (seconds)".
    const [, label = column, unit = ""] = /^(.*?) ?\((?:in )?(\w+|%)\)$/.exec(column) ?? [];
    const statement = `${subject} ${label} is ${cell} ${unit}`.trim();
    const isValue = findAmounts(`is ${cell}`.slice(0, 80)).some(({ start }) => start <= 16) &&
      cell.split(" ").length <= 6;
    if (isValue || codeKind(cell)) return textClaims({ text: statement, line }, setting, binding);
    return textClaims({ text: cell, line }, rowSetting, binding);
  });
}

function textClaims(
  passage: Pick<Passage, "text" | "line">,
  setting: Setting,
  binding: boolean,
): Claim[] {
  return sentencesOf(passage).flatMap((sentence) => {
    const values = valueClaims(sentence, setting, binding);
    const stated = values.concat(
      inlineListClaim(sentence, setting) ?? codeClaim(sentence, setting) ?? [],
    );
    if (!binding) return stated;
    const rule = values.length > 0 ? undefined : ruleClaim(sentence);
    return [stated, rule ?? [], regulationClaims(sentence)].flat();
  });
}

function settingOf(
  { headings, group }: Pick<Passage, "headings" | "group">,
  title: string,
): Setting {
  const introduction = group?.introduction?.text;
  const leadsIn = introduction?.endsWith(":") && introduction.length < 100;
  const levels = [title, ...headings, ...leadsIn ? [introduction!] : []]
    .map((level) => level.slice(0, MAX_HEADING_LENGTH));
  return { topic: levels.at(-1)!, background: levels.slice(0, -1) };
}
