/** A decision record as one passage: what was decided, why, and what else was considered. */

import { posix } from "node:path";
import type { Block } from "../../../lib/documents/blocks.ts";
import type { Excerpt } from "./statements.ts";
import { lastLineOf, opening, type Unit, unitsOf } from "./units.ts";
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
/** A record without a title opens with one of these. */
const SECTION = /^\W*(status|context|background|decision|context and problem statement)\W*$/i;
const NUMBER = /^\W*(adr)?[\s-]*\d+\W+/i;
const LETTERED_CHOICE = /\b(?:[Oo]ption|[Ss]olution) [*_]*([A-Z\d])\b/;
const NOT_IN_FORCE = phrases("superseded, superceded, deprecated, rejected, withdrawn, obsolete");
const UNDECIDED = phrases("proposed, draft", { atStart: true });

/** Whether a document has the sections of a decision record, wherever it lies. */
export function isLaidOutAsDecision(blocks: readonly Block[]): boolean {
  const headings = blocks.filter(({ kind }) => kind === "heading").map(({ text }) => text);
  return [DECISION, CONTEXT].every((name) => headings.filter((it) => name.test(it)).length === 1);
}

/** Nothing if the record is not in force, or has no section that says what was decided. */
export function decisionIn(
  { path, text, blocks }: { path: string; text: string; blocks: readonly Block[] },
): Excerpt[] {
  if (!isInForce(text, blocks)) return [];
  const units = unitsOf(blocks);
  const first = blocks.find(({ kind }) => kind === "heading")?.text ?? "";
  const title = SECTION.test(first) ? undefined : first;
  const under = (name: RegExp): Unit[] =>
    units.filter(({ block }) => block.headings.some((it) => it !== title && name.test(it)));
  const considered = new Set(under(ALTERNATIVES));
  const apartFromOptions = (name: RegExp): Unit[] =>
    under(name).filter((it) => !considered.has(it));
  const decision = apartFromOptions(DECISION);
  const verdict = opening(decision, MAX_DECISION);
  const options = optionsIn([...considered]);
  const chosen = options.find((option) => isChosen(option, verdict));
  // "We will follow option B" says nothing without that option.
  const content = chosen && LETTERED_CHOICE.test(verdict) ? `${verdict}\n\n${chosen}` : verdict;
  if (wordCount(content) < FEWEST_WORDS) return [];
  const reasoning = [RATIONALE, CONTEXT].map((it) => opening(apartFromOptions(it), MAX_REASONING))
    .find((reason) => reason !== "" && !content.includes(reason));
  const alternatives = options.filter((it) => it !== chosen).slice(0, MAX_ALTERNATIVES);
  const name = (title || posix.parse(path).name.replace(/[-_]/g, " ")).replace(NUMBER, "");
  return [{
    category: "decision",
    title: titleOf(name.charAt(0).toUpperCase() + name.slice(1) || content),
    content,
    reasoning,
    alternatives: alternatives.length > 0 ? alternatives : undefined,
    weight: 3 + Number(reasoning !== undefined) + Number(alternatives.length > 0),
    lines: { line: decision[0].block.line, endLine: lastLineOf(decision.at(-1)!) },
  }];
}

/** A status is written as a field, a section, or a row or a column of a table. */
function isInForce(text: string, blocks: readonly Block[]): boolean {
  const isStatus = (label = ""): boolean => /^\W*status\W*$/i.test(label);
  const row = blocks.find(({ columns }) => columns?.some(isStatus));
  const statuses = [
    /^[ *_|-]*status[*_ ]*[:|][*_ ]*(\S[^|\n]*)/im.exec(text)?.[1],
    blocks.find(({ headings }) => isStatus(headings.at(-1)))?.text,
    row?.text.split("|")[row.columns!.findIndex(isStatus)],
  ];
  return !statuses.some((status = "") => NOT_IN_FORCE.test(status) || UNDECIDED.test(status));
}

/** One for each subsection, or else for each item or paragraph. */
function optionsIn(units: readonly Unit[]): string[] {
  const groups = Map.groupBy(units, (unit): string | Unit => {
    const { headings } = unit.block;
    return headings[headings.findLastIndex((it) => ALTERNATIVES.test(it)) + 1] ?? unit;
  });
  const texts = [...groups].flatMap(([name, group]) => {
    if (typeof name === "string") return `${unmarked(name)}: ${opening(group, MAX_ALTERNATIVE)}`;
    const isList = name.block.kind === "paragraph" && name.children.length > 0;
    return (isList ? name.children : group).map((unit) => opening([unit], MAX_ALTERNATIVE));
  });
  return texts.map((text) => text.replace(/^- /, "").replace(/\s+/g, " ").replace(/: $/, ""))
    .filter(Boolean);
}

function isChosen(option: string, verdict: string): boolean {
  const letter = LETTERED_CHOICE.exec(verdict)?.[1];
  if (letter) return new RegExp(`^\\W*(\\w+ )?${letter}\\b\\W`).test(option);
  const name = /chosen option:?\W*([^",\n]+)/i.exec(verdict)?.[1].trim();
  return name !== undefined && option.includes(name);
}
