/** A decision record as one passage: what was decided, why, and what else was considered. */

import type { Block } from "../../../lib/documents/blocks.ts";
import type { Excerpt } from "./statements.ts";
import { lastLineOf, opening, type Unit } from "./units.ts";
import { phrases, titleOf, unmarked, wordCount } from "./wording.ts";

const MAX_DECISION = 1500;
const MAX_REASONING = 1000;
const MAX_ALTERNATIVE = 400;
const MAX_ALTERNATIVES = 8;
const FEWEST_WORDS = 4;

const DECISION =
  /^\W*(?:\d\W+)?(?:the )?(decision(?! drivers)|resolution|outcome|chosen|solution)/i;
const RATIONALE = phrases("rationale, reasons?, reasoning, why, justification", { atStart: true });
const CONTEXT = phrases("context, background, problem, motivation", { atStart: true });
const ALTERNATIVES = phrases("alternatives?, options, rejected, possible solutions");
const NOT_IN_FORCE = phrases("superseded, superceded, deprecated, rejected, withdrawn, obsolete");
const UNDECIDED = phrases("proposed, draft", { atStart: true });

/** Whether a document has the sections of a decision record, wherever it lies. */
export function isLaidOutAsDecision(blocks: readonly Block[]): boolean {
  const headings = blocks.filter(({ kind }) => kind === "heading").map(({ text }) => text);
  return [DECISION, CONTEXT].every((name) => headings.filter((it) => name.test(it)).length === 1);
}

/** Nothing if the record is not in force, or has no section that says what was decided. */
export function decisionIn(
  { text, blocks, units }: { text: string; blocks: readonly Block[]; units: readonly Unit[] },
): Excerpt[] {
  const status = statusOf(text, blocks);
  if (NOT_IN_FORCE.test(status) || UNDECIDED.test(status)) return [];
  const heading = blocks.find(({ kind }) => kind === "heading")?.text;
  const under = (name: RegExp): Unit[] =>
    units.filter(({ block }) => block.headings.some((it) => it !== heading && name.test(it)));
  const options = under(ALTERNATIVES);
  const apartFromOptions = (name: RegExp): Unit[] =>
    under(name).filter((unit) => !options.includes(unit));
  const decision = apartFromOptions(DECISION);
  const content = opening(decision, MAX_DECISION);
  if (wordCount(content) < FEWEST_WORDS) return [];
  const reasoning = [RATIONALE, CONTEXT].map((name) =>
    opening(apartFromOptions(name), MAX_REASONING)
  )
    .find((reason) => reason !== "" && !content.includes(reason));
  const alternatives = alternativesIn(options, content);
  return [{
    category: "decision",
    title: titleOf(heading?.replace(/^\W*(adr)?[\s-]*\d+\W+/i, "") || content),
    content,
    reasoning,
    alternatives: alternatives.length > 0 ? alternatives : undefined,
    weight: 3 + Number(reasoning !== undefined) + Number(alternatives.length > 0),
    lines: { line: decision[0].block.line, endLine: lastLineOf(decision.at(-1)!) },
  }];
}

/** A status is written as a field, a section or a column. */
function statusOf(text: string, blocks: readonly Block[]): string {
  const isStatus = (label?: string): boolean => /^\W*status\W*$/i.test(label ?? "");
  const row = blocks.find(({ columns }) => columns?.some(isStatus));
  return /^[\s*_|-]*status[*_ ]*(?::[*_ ]*|\| *(?=.*\|\s*$)(?!.*\|.*\|))(\S.*)/im.exec(text)?.[1] ??
    blocks.find(({ headings }) => isStatus(headings.at(-1)))?.text ??
    row?.text.split("|")[row.columns!.findIndex(isStatus)] ?? "";
}

/** One for each subsection, or else for each item or paragraph, but not the one that was chosen. */
function alternativesIn(units: readonly Unit[], decision: string): string[] {
  const groups = Map.groupBy(units, (unit): string | Unit => {
    const { headings } = unit.block;
    return headings[headings.findLastIndex((it) => ALTERNATIVES.test(it)) + 1] ?? unit;
  });
  const chosen = /chosen option:?\W*([^",\n]+)/i.exec(decision)?.[1].trim();
  const texts = [...groups].flatMap(([name, group]) => {
    if (typeof name === "string") return `${unmarked(name)}: ${opening(group, MAX_ALTERNATIVE)}`;
    const isList = name.block.kind === "paragraph" && name.children.length > 0;
    return (isList ? name.children : group).map((unit) => opening([unit], MAX_ALTERNATIVE));
  });
  return texts.map((text) => text.replace(/^- /, "").replace(/\s+/g, " ").replace(/: $/, ""))
    .filter((text) => text !== "" && !(chosen && text.includes(chosen)))
    .slice(0, MAX_ALTERNATIVES);
}
