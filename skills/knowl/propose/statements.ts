/** The rules and facts in instructions and guides. */

import type { Passage } from "./draft.ts";
import { lastLineOf, textOf, type Unit } from "./units.ts";
import {
  givesReason,
  isStatement,
  phrases,
  proseOf,
  sentencesOf,
  standsAlone,
  statesDecision,
  statesRule,
  titleOf,
  wordCount,
} from "./wording.ts";

/** A passage, and the lines of its document that it was taken from. */
export interface Excerpt extends Omit<Passage, "source" | "origin"> {
  lines: { line: number; endLine: number };
}

const FEWEST_WORDS = 7;
/** "Use `pytest` fixtures for setup" is too slight, unless it also rules something out. */
const FEWEST_WORDS_OF_ADVICE = 10;
const FIRM = phrases("never, always, must, not, don't, no, only, instead of, over");
const MAX_CHARACTERS = 1000;
/** So many terse rules in one document are a linter's list, which says nothing of this project. */
const CATALOGUE = 120;
const TERSE = 20;

/** Sections on getting a project to run, or on dealing with its people. */
const NOT_KNOWLEDGE = phrases(`
  install, installation, installing, setup, set up, setting up, getting started, quick ?start,
  prerequisites, requirements, contents, toc, commands, running, how to run, troubleshooting, licen[sc]e,
  licensing, code of conduct, cla, community, getting help, questions, reporting, bug reports,
  feature requests, resources, references, links, further reading, examples?, thanks, checklist,
  typical workflow, failure patterns, common issues, faq
`);
/** A span that is typed into a shell: a program, then words or flags. */
const COMMAND = /`(?:[A-Z_]+=\S+ )*[a-z.][\w./-]* (?:-{1,2}[a-z]|[a-z.<])[^`(){}=]*`/g;

/** "Start the server", "Fork the repository". */
const STEP = phrases(
  `start, install, clone, fork, open, download, copy, visit, navigate, go to, click, wait, read,
  refer to, review, search, consult, look at, please, you can, to verify,
  run (?:\\w+ )+(?:with|using) CODE,
  if you(?:'re| are| want| wish| need| have)`,
  { atStart: true },
);
/** How an assistant is to use its tools, or how people deal with each other. */
const OFF_TOPIC = phrases(`
  CODE tools?, mcp, you are, your (?:responses?|replies|answers?), ask the user, cursor rules?,
  sub-?agents?, new rules, cla, are welcome, discord, mailing list
`);

/** `lines` are the document's, as they were written. */
export function statementsIn(units: readonly Unit[], lines: readonly string[]): Excerpt[] {
  const isTerse = (unit: Unit): boolean =>
    unit.block.kind === "item" && wordCount(textOf(unit)) <= TERSE && !givesReason(textOf(unit));
  const isCatalogue = units.filter(isTerse).length >= CATALOGUE;
  return units.filter(({ block }) => !isAside(block.headings)).flatMap(piecesOf).flatMap((unit) => {
    const content = textOf(unit);
    const judged = judge(content);
    const { line, headings } = unit.block;
    // A numbered item is a step, which needs those round it, unless it lays down a rule.
    const isNumbered = /^\s*\d+[.)] /.test(lines[line - 1] ?? "");
    if (!judged || (isNumbered && !FIRM.test(proseOf(content)) && !givesReason(content))) return [];
    const title = titleOf(content, headings.at(-1));
    const needsCode = judged.needsCode || (isCatalogue && isTerse(unit));
    return { ...judged, needsCode, title, content, lines: { line, endLine: lastLineOf(unit) } };
  });
}

/** The first heading names the document, unless it is the only one. */
function isAside(headings: readonly string[]): boolean {
  return headings.slice(headings.length > 1 ? 1 : 0).some((heading) => NOT_KNOWLEDGE.test(heading));
}

/** A list too long for one atom gives one for each item, under the words that announce it. */
function piecesOf(unit: Unit): Unit[] {
  if (textOf(unit).length <= MAX_CHARACTERS) return [unit];
  const sentences = sentencesOf(unit.block.text);
  const lead = sentences.length > 1 ? sentences[0] : unit.block.text;
  const pieces = unit.children.map((child) => (
    { block: { ...unit.block, text: lead, line: child.block.line }, children: [child] }
  ));
  return sentences.length > 2 ? [{ ...unit, children: [] }, ...pieces] : pieces;
}

function judge(content: string): Pick<Passage, "category" | "weight" | "needsCode"> | undefined {
  const words = wordCount(content);
  if (words < FEWEST_WORDS || content.length > MAX_CHARACTERS || !standsAlone(content)) return;
  const [isRule, hasReason] = [statesRule(content), givesReason(content)];
  const isDecision = statesDecision(content);
  if (!isRule && !isDecision && !isStatement(content)) return;
  if (isStep(content) || OFF_TOPIC.test(proseOf(content))) return;
  // Advice that names nothing and gives no reason fits any project, and so says nothing of this one.
  const isFirm = words >= FEWEST_WORDS_OF_ADVICE || FIRM.test(proseOf(content));
  const isParticular = (content.includes("`") && isFirm) || isDecision || (hasReason && isRule);
  return {
    category: isDecision ? "decision" : isRule ? "constraint" : "fact",
    weight: Number(isRule) + 2 * Number(hasReason || isDecision) + Math.min(words, 40) / 40,
    needsCode: !isParticular || !(isRule || isDecision || hasReason),
  };
}

/** "Run `make test` to run the tests" says how to work a tool, and forbids nothing. */
function isStep(content: string): boolean {
  if (STEP.test(proseOf(content))) return true;
  const spans = content.match(/`[^`]+`/g)?.length ?? 0;
  const commands = content.match(COMMAND)?.length ?? 0;
  return commands > 0 && commands * 2 >= spans &&
    !/\b(never|not|don't|must|always)\b/i.test(proseOf(content));
}
