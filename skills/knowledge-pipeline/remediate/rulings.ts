/** Recording a person's word on a contradiction. Nothing else ever settles one. */

import { InputError } from "../../../lib/errors.ts";
import type { Decision } from "../graph/graph.ts";
import { compareText } from "../reconcile/identity/slug.ts";
import type { Ruling } from "../options.ts";
import type { StatedValue } from "../result.ts";
import type { Revision } from "./revision.ts";

/** Other words for a `source`. */
const ALIASES: Readonly<Record<string, readonly string[]>> = {
  "code-extractor": ["code", "extractor"],
  "document": ["doc", "docs", "documents"],
};

/**
 * Stores the decision, in place of any earlier one on the same two facts.
 *
 * @throws {InputError} If it names no contradiction, or not exactly one of its sides.
 */
export function applyRuling(revision: Revision, { finding: id, source }: Ruling): void {
  const { assessment, reconciliation } = revision.examination;
  const dispute = [...assessment.findings, ...assessment.disagreements]
    .find((candidate) => candidate.id === id);
  if (!dispute?.sources) {
    throw new InputError(`Cannot decide "${id}": no contradiction has this id`);
  }
  const { name, sources } = dispute;
  const values = Object.fromEntries(
    sources.toSorted((a, b) => compareText(a.id, b.id)).map(({ id, value }) => [id, value]),
  );
  const decision: Decision = source.toLowerCase() === "unrelated"
    ? { id, decision: "unrelated", values }
    : { id, decision: "preferred", authority: sideNamed(source, sources).id, values };
  for (const side of sources) {
    // Only the graph keeps an id the same through a move, and the decision hangs on these two.
    const change = reconciliation.changes.get(side.id);
    if (change?.kind === "new") revision.apply(change);
  }
  revision.decide(decision, { name, path: sources[0].path });
}

function sideNamed(word: string, sides: readonly StatedValue[]): StatedValue {
  const wanted = word.replace(/^\.\//, "").toLowerCase();
  const matches = sides.filter(({ id, name, source, path, line }, index) =>
    [`${index + 1}`, id, name, source, ...ALIASES[source] ?? [], path, `${path}:${line}`]
      .some((spelling) => spelling.toLowerCase() === wanted)
  );
  if (matches.length === 1) return matches[0];
  const choices = sides.map(({ path, line }, index) => `${index + 1} (${path}:${line})`);
  const problem = matches.length === 0 ? "is neither side" : "fits both sides";
  throw new InputError(`Cannot prefer "${word}": it ${problem}; expected ${choices.join(" or ")}`);
}
