/** Phase 3: drift, contradictions and gaps. */

import { isLink } from "../../../lib/files/paths.ts";
import type { Assessment } from "../assessment.ts";
import { isBelow } from "../extract/documents/choice.ts";
import type { Extraction } from "../extract/extract.ts";
import type { Inventory } from "../extract/inventory.ts";
import type { Fact } from "../fact.ts";
import { type Entry, type Graph, IMPORTED_SOURCE } from "../graph/graph.ts";
import { atOrAbove, indexByPath } from "../paths.ts";
import type { Project } from "../project.ts";
import { byId } from "../reconcile/identity/slug.ts";
import type { Reconciliation } from "../reconcile/reconcile.ts";
import { blindSpotReport } from "../reconcile/unchecked.ts";
import type { Finding, KnownFact } from "../result.ts";
import { compareFacts } from "./contradictions/compare.ts";
import { disputesOf } from "./disputes.ts";
import { exposureRemarks, findingOf, SEVERITIES } from "./findings.ts";
import { gapsOf } from "./gaps/gaps.ts";

const NOTHING_READ = "No source file was read, so no change to the code can fail the gate";

/** What the first two phases give. */
export interface Reconciled {
  inventory: Inventory;
  extraction: Extraction;
  /** Empty if there is none yet. */
  graph: Graph;
  graphPresent: boolean;
  reconciliation: Reconciliation;
}

/** Everything that a run has to say about a reconciled project. */
export function detect(
  { config }: Project,
  { inventory, extraction, graph, graphPresent, reconciliation }: Reconciled,
): Assessment {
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
  const { unreadable, skipped } = blindSpotReport(extraction, reconciliation);
  return {
    graphPresent,
    facts,
    findings: [...disputes.findings, ...drift].sort(worstFirst),
    disagreements: disputes.disagreements,
    gaps: gapsOf(facts, comparison.links),
    unreadable,
    skipped: [...skipped, ...extraction.leftOut ?? []],
    unread: inventory.unread,
    nothingRead,
    divisions: divisionsOf(reconciliation.facts),
    remarks: [
      ...config.remarks,
      ...missingFolders(config, inventory),
      ...extraction.remarks,
      ...exposureRemarks(drift),
      ...isForeign ? [NOTHING_READ] : [],
    ],
  };
}

/** A misspelt `docsDir` would hide every knowledge document. The default need not exist. */
function missingFolders({ docsDir }: Project["config"], { tree }: Inventory): string[] {
  const isMissing = docsDir !== "docs" && !tree.list().some((path) => isBelow(path, docsDir));
  return isMissing ? [`The setting "docsDir" names "${docsDir}", which holds no document`] : [];
}

function divisionsOf(facts: readonly Fact[]): Assessment["divisions"] {
  const byWhole = Map.groupBy(facts.filter((it) => it.wholeDomain), (it) => it.wholeDomain!);
  return [...byWhole].map(([whole, own]) => [whole, [...new Set(own.map((it) => it.domain))]]);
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
