/** The report for a terminal. The verdict comes last, where the eye is when a command ends. */

import { locationText } from "../../../lib/report/report.ts";
import { textBlocks } from "../../../lib/report/text.ts";
import { counted, oneLine, type Paint, painter } from "../../../lib/terminal/text.ts";
import { isTest } from "../fact.ts";
import { GAPS_FILE } from "../layout.ts";
import { compareText } from "../reconcile/identity/slug.ts";
import type { Finding, KnownFact, PipelineResult, StatedValue } from "../result.ts";
import type { ReportOptions } from "./options.ts";
import { factText, findingSections, shownValues, statusText, summaryRows } from "./phrases.ts";
import { changeSections } from "./sections.ts";

const MAX_FACTS = 400;
const MAX_FINDINGS = 100;
const MAX_TESTS = 20;
const MAX_GAPS_PER_DOMAIN = 10;
const VERDICT_COLOURS = { pass: "green", warn: "yellow", fail: "red" } as const;

/** Long lists are cut, each with a line that says so. */
export function textReport(result: PipelineResult, options: ReportOptions): string {
  const paint = painter(options.colour ?? false);
  const blocks = [
    ...result.graphPresent ? [] : factBlocks(result.facts, paint),
    ...options.coverage ? [coverageBlock(result, paint)] : [],
    changeBlock(result, paint),
    ...textBlocks(changeSections(result), paint),
    ...options.disagreements ? [disagreementBlock(result, paint)] : [],
    ...findingSections(result.findings).map(({ title, advice, findings }) => [
      `${paint("bold", title.toUpperCase())} (${findings.length}): ${advice}`,
      ...limited(
        findings,
        title === "tests" ? MAX_TESTS : MAX_FINDINGS,
        (finding) => findingLines(finding, paint),
      ),
    ]),
    [
      `${paint("bold", "KNOWLEDGE PIPELINE")} -- Verdict: ${
        paint(VERDICT_COLOURS[result.verdict], result.verdict.toUpperCase())
      }`,
      ...summaryRows(result).map(([label, text]) => `  ${label}: ${text}`),
    ],
  ];
  return `${
    blocks.filter(({ length }) => length > 0).map((lines) => lines.join("\n")).join("\n\n")
  }\n`;
}

function limited<Item>(
  items: readonly Item[],
  limit: number,
  show: (item: Item, index: number) => string | string[],
): string[] {
  const lines = items.slice(0, limit).flatMap(show);
  const rest = items.length - limit;
  return rest > 0 ? [...lines, `  ... and ${rest} more; --json and --html have all`] : lines;
}

/** With no graph there are no findings to show, so a first run shows what it found. */
function factBlocks(facts: readonly KnownFact[], paint: Paint): string[][] {
  const rules = facts.filter((fact) => !isTest(fact));
  const groups = [["FACTS", rules, MAX_FACTS], ["TESTS", facts.filter(isTest), MAX_TESTS]] as const;
  return groups.filter(([, own]) => own.length > 0).map(([title, own, limit]) => {
    const sorted = own.toSorted((a, b) =>
      compareText(a.domain, b.domain) || compareText(a.path, b.path) || a.line - b.line
    );
    return [
      `${paint("bold", title)} (${own.length})`,
      ...limited(sorted, limit, (fact, index) => [
        ...fact.domain === sorted[index - 1]?.domain
          ? []
          : [`  ${paint("bold", oneLine(fact.domain))}`],
        `    ${oneLine(factText(fact), 120)}  ${paint("cyan", oneLine(locationText(fact)))}`,
      ]),
    ];
  });
}

function changeBlock({ remediations }: PipelineResult, paint: Paint): string[] {
  if (remediations.length === 0) return [];
  const notable = remediations.filter(({ action }) => action !== "added");
  const added = remediations.length - notable.length;
  return [
    paint("bold", "CHANGED IN THE GRAPH"),
    ...added > 0 ? [`  added ${counted(added, "fact")}`] : [],
    ...notable.map(({ action, id, path }) => `  ${oneLine(`${action} ${id} (${path})`)}`),
  ];
}

function disagreementBlock({ disagreements, findings }: PipelineResult, paint: Paint): string[] {
  const open = findings.filter(({ sources }) => sources).length;
  return [
    `${
      paint("bold", "CONTRADICTIONS")
    }: ${open} open, ${disagreements.length} uncertain or decided`,
    ...disagreements.flatMap((disagreement) => [
      `  ${paint("bold", oneLine(disagreement.name))}  ${oneLine(statusText(disagreement))}`,
      ...sideLines(disagreement.sources, paint),
      `    ${paint("dim", oneLine(disagreement.id))}`,
    ]),
  ];
}

function coverageBlock({ gaps, facts }: PipelineResult, paint: Paint): string[] {
  const names = new Map(facts.map(({ id, name }) => [id, name]));
  return [
    `${paint("bold", "COVERAGE")}: ${GAPS_FILE} names every gap`,
    ...gaps.flatMap(({ domain, grade, score, documented, extracted, undocumented }) => [
      `  ${paint("bold", oneLine(domain))}  ${score === null ? grade : `${score} (${grade})`}, ` +
      `${documented} of ${extracted} documented`,
      ...undocumented.slice(0, MAX_GAPS_PER_DOMAIN).map((id) =>
        `    ${oneLine(names.get(id) ?? id)}`
      ),
      ...undocumented.length > MAX_GAPS_PER_DOMAIN
        ? [`    ... and ${undocumented.length - MAX_GAPS_PER_DOMAIN} more`]
        : [],
    ]),
  ];
}

/** A finding's name and place, its values, and its id where a flag may need it. */
export function findingLines(finding: Finding, paint: Paint): string[] {
  const { id, name, classification, reason, sources } = finding;
  const title = `  ${paint("bold", oneLine(name))}`;
  const idLine = `    ${paint("dim", oneLine(id))}`;
  if (sources) return [`${title}  ${reason}`, ...sideLines(sources, paint), idLine];
  const { before, after } = shownValues(finding);
  const head = `${title}  ${paint("cyan", oneLine(locationText(finding)))}`;
  const value = (sign: string, text?: string): string[] =>
    text && (text !== name || classification === "drifted")
      ? [paint(sign === "-" ? "red" : "green", `    ${sign} ${text}`)]
      : [];
  const values = [...value("-", before), ...value("+", after)];
  return [`${head}  ${oneLine(reason)}`, ...values, ...classification === "new" ? [] : [idLine]];
}

/** The two sides of a contradiction, numbered as `--prefer` and the prompt take them. */
function sideLines(sources: readonly StatedValue[], paint: Paint): string[] {
  return sources.map((side, index) =>
    `    ${index + 1}. ${oneLine(side.value)}  ${paint("cyan", oneLine(locationText(side)))}  ` +
    `${oneLine(side.name, 60)} [${oneLine(side.source)}]`
  );
}
