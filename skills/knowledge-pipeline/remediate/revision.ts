/** A graph while it is being changed, and the log of those changes. */

import type { Examination } from "../examine.ts";
import type { Fact } from "../fact.ts";
import { formatGraph } from "../graph/format.ts";
import { type Decision, type Entry, entryOf, type Graph, READER } from "../graph/graph.ts";
import type { Change } from "../reconcile/reconcile.ts";
import type { Remediation } from "../result.ts";

/** One pass of remediation over one examination. */
export class Revision {
  readonly remediations: Remediation[] = [];
  readonly added: Fact[] = [];
  readonly graph: Graph;
  readonly #applied = new Set<Change>();

  constructor(readonly examination: Examination) {
    const { entries, decisions } = examination.graph;
    this.graph = { entries: new Map(entries), decisions: new Map(decisions) };
  }

  /** Whether this change has been applied already. */
  has(change: Change): boolean {
    return this.#applied.has(change);
  }

  /** Makes the graph agree with the project about one fact. */
  apply(change: Change): void {
    if (this.has(change)) return;
    this.#applied.add(change);
    const { fact, entry } = change;
    if (!fact) {
      this.graph.entries.delete(entry!.id);
      return this.#log("removed", entry!);
    }
    this.graph.entries.set(fact.id, this.#asSeenNow(fact, fact));
    if (!entry) this.added.push(fact);
    this.#log(entry ? "updated" : "added", fact);
  }

  /** Notes where an entry is now, and leaves what it says alone. */
  relocate(entry: Entry, fact: Fact): void {
    const { name, content, rest, guardCode, reader, seenDespite } = entry;
    this.graph.entries.set(
      entry.id,
      entryOf({ ...fact, name, content, rest, guardCode, reader }, seenDespite),
    );
  }

  /** Stores a decision on the contradiction with this name and path. */
  decide(decision: Decision, { name, path }: { name: string; path: string }): void {
    this.graph.decisions.set(decision.id, decision);
    this.#log("decided", { id: decision.id, name, path });
  }

  /** Adds an entry that no source gave. */
  adopt(entry: Entry): void {
    this.graph.entries.set(entry.id, entry);
    this.#log("imported", entry);
  }

  /** The text to write, or `undefined` if the graph says what it said. */
  changedText(): string | undefined {
    const { graph: before, assessment, reconciliation } = this.examination;
    if (assessment.graphPresent && formatGraph(this.graph) === formatGraph(before)) {
      return undefined;
    }
    // How a fact was seen is no reason to touch the graph, so that rides along with other changes.
    for (const [id, change] of reconciliation.changes) {
      if (change.kind !== "same") continue;
      const { rest, guardCode } = change.fact;
      const entry = { ...this.graph.entries.get(id)!, rest, guardCode };
      this.graph.entries.set(id, this.#asSeenNow(entry, change.fact));
    }
    return formatGraph(this.graph);
  }

  #asSeenNow(entry: Entry, fact: Fact): Entry {
    const isMarked = /^(api-paths|enum-constants|validation-rules)$/.test(fact.extractor);
    const reader = isMarked ? READER : undefined;
    const errors = this.examination.reconciliation.blindSpots.errorsAround(fact);
    return entryOf({ ...entry, reader }, errors);
  }

  #log(action: Remediation["action"], { id, name, path }: Omit<Remediation, "action">): void {
    this.remediations.push({ action, id, name, path });
  }
}
