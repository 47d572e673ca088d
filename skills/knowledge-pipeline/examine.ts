/** Phases 1 to 3 in a row: extract, reconcile, detect. */

import { isLink } from "../../lib/files/paths.ts";
import type { Assessment } from "./assessment.ts";
import { SettingsFiles } from "./cache/settings_files.ts";
import type { Basis } from "./cache/last_assessment.ts";
import { compareFacts } from "./detect/contradictions/compare.ts";
import { extract, type Extraction } from "./extract/extract.ts";
import type { Inventory } from "./extract/inventory.ts";
import { gapsOf } from "./detect/gaps/gaps.ts";
import { parseGraph } from "./graph/format.ts";
import { emptyGraph, type Entry, type Graph, IMPORTED_SOURCE } from "./graph/graph.ts";
import { byId } from "./reconcile/identity/slug.ts";
import { atOrAbove, indexByPath } from "./paths.ts";
import type { Project } from "./project.ts";
import { disputesOf } from "./detect/disputes.ts";
import { findingOf, SEVERITIES } from "./detect/findings.ts";
import { reconcile, type Reconciliation } from "./reconcile/reconcile.ts";
import { blindSpotReport } from "./reconcile/unchecked.ts";
import type { Finding, KnownFact } from "./result.ts";

const NOTHING_READ = "No source file was read, so no change to the code can fail the gate";

/** An assessment with all that went into it. */
export interface Examination extends Basis {
  extraction: Extraction;
  /** Empty if there is none yet. */
  graph: Graph;
  reconciliation: Reconciliation;
  assessment: Assessment;
}

/** Examines the project. An `earlier` examination lends its extraction if no file has changed. */
export async function examine(
  project: Project,
  { earlier, ...basis }: Basis & { earlier?: Examination },
): Promise<Examination> {
  const { inventory, graphBytes } = basis;
  // Before the slow part, so that a damaged graph is refused at once.
  const graph = graphBytes ? parseGraph(graphBytes) : emptyGraph();
  const isCurrent = earlier?.inventory.key === inventory.key &&
    await new SettingsFiles(inventory.tree).areAsIn(earlier.extraction.consulted);
  const extraction = isCurrent ? earlier.extraction : await extract(project, { inventory, graph });
  const reconciliation = reconcile(project, { inventory, extraction, graph });
  const parts = { ...basis, extraction, graph, reconciliation };
  return { ...parts, assessment: assess(project, parts) };
}

function assess({ config }: Project, parts: Omit<Examination, "assessment">): Assessment {
  const { inventory, extraction, graph, reconciliation } = parts;
  const graphPresent = parts.graphBytes !== undefined;
  const comparison = compareFacts([...reconciliation.facts, ...reconciliation.comparedOnly]);
  const disputes = disputesOf(comparison, graph.decisions);
  const context = { gateOnTests: config.gateOnTests, lossAt: lossExplainer(inventory, extraction) };
  const changes = graphPresent ? [...reconciliation.changes.values()] : [];
  const drift = changes.flatMap((change) => findingOf(change, context) ?? []);
  const imported = [...graph.entries.values()].filter(({ source }) => source === IMPORTED_SOURCE);
  const facts = [...reconciliation.facts, ...imported].map(knownFact).sort(byId);
  // A project of documents alone is watched, but not one whose code is all in other languages.
  const isForeign = extraction.sourceFiles === 0 && inventory.unread.length > 0;
  const nothingRead = isForeign || (extraction.sourceFiles === 0 && facts.length === 0);
  return {
    graphPresent,
    facts,
    findings: [...disputes.findings, ...drift].sort(worstFirst),
    disagreements: disputes.disagreements,
    gaps: gapsOf(facts, comparison.links),
    ...blindSpotReport(extraction, reconciliation),
    unread: inventory.unread,
    nothingRead,
    remarks: [...config.remarks, ...extraction.remarks, ...isForeign ? [NOTHING_READ] : []],
  };
}

function knownFact(fact: Entry & { line?: number }): KnownFact {
  const { id, type, extractor, name, content, domain, source, path, line = 1 } = fact;
  return { id, type, extractor, name, content, domain, source, path, line };
}

function lossExplainer(inventory: Inventory, { skipped }: Extraction): (path: string) => string {
  const present = new Set(inventory.tree.list());
  const reasons = indexByPath(skipped);
  return (path) => {
    const reason = atOrAbove(reasons, path)?.reason;
    if (reason) return `source file no longer read: ${reason}`;
    return present.has(path) || isLink(path) ? "no longer found" : "source file deleted";
  };
}

const WORST_FIRST = Object.keys(SEVERITIES);

function worstFirst(a: Finding, b: Finding): number {
  return Number(b.gating) - Number(a.gating) ||
    WORST_FIRST.indexOf(a.classification) - WORST_FIRST.indexOf(b.classification) || byId(a, b);
}
