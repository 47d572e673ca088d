/** The gate's report as a web page. */

import { bounded, htmlLocation, htmlPage, htmlSections } from "../../../lib/report/html.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { FACT_NOUNS, isTest } from "../fact.ts";
import { compareText } from "../reconcile/identity/slug.ts";
import type { Finding, KnownFact, PipelineResult, StatedValue } from "../result.ts";
import {
  blindSpotSentence,
  factText,
  findingSections,
  shownValues,
  statusText,
  summaryRows,
} from "./phrases.ts";
import type { ReportOptions } from "./options.ts";
import { changeSections } from "./sections.ts";
import { type Markup, markup } from "../../../lib/report/markup.ts";

/** A domain's facts start unfolded only while the whole page stays short. */
const MAX_UNFOLDED_FACTS = 200;
const MAX_FACT_LENGTH = 400;

/** The verdict, the findings, coverage and every fact. */
export function htmlReport(result: PipelineResult, options: ReportOptions): string {
  const verdict = result.verdict.toUpperCase();
  const rows = summaryRows(result).map(([label, text]) =>
    markup`<dt>${label}</dt><dd>${text}</dd>`
  );
  return htmlPage({
    title: `Knowledge pipeline: ${verdict}`,
    header: markup`<h1>Knowledge pipeline: <span class="${result.verdict}">${verdict}</span></h1>
<dl>${rows}</dl>`,
    main: [
      htmlSections(changeSections(result), options),
      findingList(result, options),
      otherNotes(result, options),
      coverageChart(result),
      factsByDomain(result, options),
    ],
  });
}

/** The open findings. */
function findingList({ findings }: PipelineResult, options: ReportOptions): Markup {
  const groups = findingSections(findings).map(({ title, advice, findings }) =>
    markup`<div data-group><h3>${title} <small>${advice}</small></h3>
${bounded(findings, (finding) => findingCard(finding, options))}</div>\n`
  );
  return markup`<section id="findings"><h2>Findings</h2>
${groups.length > 0 ? groups : markup`<p>None.</p>`}</section>\n`;
}

/** What could not be read, and the disagreements that are no findings. */
function otherNotes(
  { unreadable, disagreements }: PipelineResult,
  options: ReportOptions,
): Markup[] {
  const blind = bounded(
    unreadable,
    (source) => markup`<article data-row>${blindSpotSentence(source)}</article>\n`,
  );
  const settled = bounded(
    disagreements,
    (dispute) =>
      markup`<article data-row="${dispute.domains.join(" ")}"><strong>${dispute.name}</strong>
<small>${statusText(dispute)}</small>${sides(dispute.sources, options)}</article>\n`,
  );
  return [
    ...optionalSection("Not checked", blind),
    ...optionalSection("Uncertain and decided contradictions", settled),
  ];
}

/** A bar for each domain with code: the share of its facts that is documented. */
function coverageChart({ gaps }: PipelineResult): Markup[] {
  const bars = gaps.filter(({ extracted }) => extracted > 0).map((row) => {
    const percent = Math.round(100 * row.documented / row.extracted);
    return markup`<div data-row><span>${row.domain}</span>
<span class="bar" role="img" aria-label="${percent}%"><span style="width: ${percent}%"></span></span>
<small>${row.documented} of ${row.extracted} documented, grade ${row.grade}</small></div>\n`;
  });
  return optionalSection(
    "Coverage",
    bars.length > 0 ? [markup`<div class="chart">${bars}</div>`] : [],
  );
}

/** Every fact, with tests apart. */
function factsByDomain({ facts, gaps }: PipelineResult, options: ReportOptions): Markup[] {
  const undocumented = new Set(gaps.flatMap((row) => row.undocumented));
  function folds(own: readonly KnownFact[], isOpen: boolean): Markup[] {
    const domains = [...Map.groupBy(own, ({ domain }) => domain)];
    return domains.sort(([a], [b]) => compareText(a, b)).map(([domain, rows]) =>
      markup`<details data-group${isOpen ? " open" : ""}>
<summary>${domain} <small>${rows.length}</small></summary>
<table>${
        bounded(rows, (fact) => factRow(fact, undocumented.has(fact.id), options))
      }</table></details>\n`
    );
  }
  const rules = facts.filter((fact) => !isTest(fact));
  return [
    ...optionalSection("Facts", folds(rules, rules.length <= MAX_UNFOLDED_FACTS)),
    ...optionalSection("Tests", folds(facts.filter(isTest), false)),
  ];
}

function optionalSection(title: string, parts: readonly Markup[]): Markup[] {
  return parts.length === 0
    ? []
    : [markup`<section data-group><h2>${title}</h2>\n${parts}</section>\n`];
}

function findingCard(finding: Finding, options: ReportOptions): Markup {
  const { id, name, classification, domains, gating, reason, sources } = finding;
  const { before, after } = shownValues(finding);
  const body = sources ? sides(sources, options) : markup`
${htmlLocation(finding, options)}
${before ? markup`<del><code>${before}</code></del>` : ""}
${after ? markup`<ins><code>${after}</code></ins>` : ""}`;
  return markup`<article data-row="${classification} ${domains.join(" ")}" class="${
    gating ? "gating" : ""
  }">
<strong>${name}</strong> <small>${reason}</small>${body}<code class="id">${id}</code></article>\n`;
}

function sides(sources: readonly StatedValue[], options: ReportOptions): Markup {
  const items = sources.map((side) =>
    markup`<li><code>${side.value}</code> in ${htmlLocation(side, options)}</li>`
  );
  return markup`<ol>${items}</ol>`;
}

function factRow(fact: KnownFact, isUndocumented: boolean, options: ReportOptions): Markup {
  const { domain, extractor } = fact;
  return markup`<tr data-row="${domain}"><td>${FACT_NOUNS[extractor] ?? extractor}</td>
<td><code>${oneLine(factText(fact), MAX_FACT_LENGTH)}</code></td><td>${htmlLocation(fact, options)}
${isUndocumented ? markup`<small class="warn">undocumented</small>` : ""}</td></tr>\n`;
}
