/** The page's sections. The filter hides each `data-row`, and each `data-group` left empty. */

import { oneLine } from "../../../../lib/terminal/text.ts";
import { FACT_NOUNS, isTest } from "../../extractors.ts";
import { compareText } from "../../reconcile/identity/slug.ts";
import type { Finding, KnownFact, PipelineResult, StatedValue } from "../../result.ts";
import {
  blindSpotSentence,
  factText,
  findingSections,
  placeText,
  shownValues,
  statusText,
} from "../phrases.ts";
import { type Markup, markup } from "./markup.ts";

/** A domain's facts start unfolded only while the whole page stays short. */
const MAX_UNFOLDED_FACTS = 200;
const MAX_FACT_LENGTH = 400;

/** The open findings. */
export function findingList({ findings }: PipelineResult): Markup {
  const groups = findingSections(findings).map(({ title, advice, findings }) =>
    markup`<div data-group><h3>${title} <small>${advice}</small></h3>
${findings.map(findingCard)}</div>\n`
  );
  return markup`<section id="findings"><h2>Findings</h2>
${groups.length > 0 ? groups : markup`<p>None.</p>`}</section>\n`;
}

/** What could not be read, and the disagreements that are no findings. */
export function otherNotes({ unreadable, disagreements }: PipelineResult): Markup[] {
  const blind = unreadable.map((source) =>
    markup`<article data-row>${blindSpotSentence(source)}</article>\n`
  );
  const settled = disagreements.map((dispute) =>
    markup`<article data-row="${dispute.domains.join(" ")}"><strong>${dispute.name}</strong>
<small>${statusText(dispute)}</small>${sides(dispute.sources)}</article>\n`
  );
  return [
    ...optionalSection("Not checked", blind),
    ...optionalSection("Uncertain and decided contradictions", settled),
  ];
}

/** A bar for each domain with code: the share of its facts that is documented. */
export function coverageChart({ gaps }: PipelineResult): Markup[] {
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
export function factsByDomain({ facts, gaps }: PipelineResult): Markup[] {
  const undocumented = new Set(gaps.flatMap((row) => row.undocumented));
  function folds(own: readonly KnownFact[], isOpen: boolean): Markup[] {
    const domains = [...Map.groupBy(own, ({ domain }) => domain)];
    return domains.sort(([a], [b]) => compareText(a, b)).map(([domain, rows]) =>
      markup`<details data-group${isOpen ? " open" : ""}>
<summary>${domain} <small>${rows.length}</small></summary>
<table>${rows.map((fact) => factRow(fact, undocumented.has(fact.id)))}</table></details>\n`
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

function findingCard(finding: Finding): Markup {
  const { id, name, classification, domains, gating, reason, sources } = finding;
  const { before, after } = shownValues(finding);
  const body = sources ? sides(sources) : markup`
<code class="place">${placeText(finding)}</code>
${before ? markup`<del><code>${before}</code></del>` : ""}
${after ? markup`<ins><code>${after}</code></ins>` : ""}`;
  return markup`<article data-row="${classification} ${domains.join(" ")}" class="${
    gating ? "gating" : ""
  }">
<strong>${name}</strong> <small>${reason}</small>${body}<code class="id">${id}</code></article>\n`;
}

function sides(sources: readonly StatedValue[]): Markup {
  const items = sources.map((side) =>
    markup`<li><code>${side.value}</code> in <code class="place">${placeText(side)}</code></li>`
  );
  return markup`<ol>${items}</ol>`;
}

function factRow(fact: KnownFact, isUndocumented: boolean): Markup {
  const { domain, extractor } = fact;
  return markup`<tr data-row="${domain}"><td>${FACT_NOUNS[extractor] ?? extractor}</td>
<td><code>${oneLine(factText(fact), MAX_FACT_LENGTH)}</code></td><td><code class="place">${
    placeText(fact)
  }</code>
${isUndocumented ? markup`<small class="warn">undocumented</small>` : ""}</td></tr>\n`;
}
