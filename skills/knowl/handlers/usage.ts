import { counted, oneLine } from "../../../lib/terminal/text.ts";
import { accessReport, type AccessRow } from "../usage/access.ts";
import { collectGarbage } from "../usage/gc.ts";
import { recordFeedback, type Usage } from "../usage/log.ts";
import { indented } from "./atom_text.ts";
import { reporting } from "./session.ts";

const ROWS_SHOWN = 20;

export const feedback = reporting({
  run: (store, invocation) =>
    recordFeedback(store, invocation.operands[0], {
      used: invocation.has("used"),
      useful: invocation.has("useful"),
      causedCorrection: invocation.has("caused-correction"),
    }),
  text: (usage) => [`${usage.id}  ${totals(usage)}`],
});

export const access = reporting({
  run: accessReport,
  text: ({ frequentlyUsed, stale, correctionCausing }, paint) =>
    Object.entries({
      "Frequently used": frequentlyUsed,
      "Used although stale": stale,
      "Caused corrections": correctionCausing,
    }).flatMap(([heading, rows]) => [paint("bold", heading), ...rowLines(rows).map(indented)]),
});

export const gc = reporting({
  run: (store, invocation) =>
    collectGarbage(store, {
      apply: invocation.has("apply"),
      staleDays: invocation.integer("stale-days"),
      compressDays: invocation.integer("compress-days"),
      minBytes: invocation.integer("min-bytes"),
      ignoreAccess: invocation.has("ignore-access"),
    }),
  text: ({ applied, actions, prunedReviews = [] }) =>
    actions.length + prunedReviews.length === 0 ? ["Nothing to collect."] : [
      ...actions.map(({ id, title, action, reason }) =>
        `${action.padEnd(8)}  ${id}  ${oneLine(title, 60)}: ${reason}`
      ),
      ...prunedReviews.map((id) => `prune     ${oneLine(id, 60)}  reviews of an atom that is gone`),
      applied ? `Changed ${counted(actions.length, "atom")}.` : "A preview; --apply acts on it.",
    ],
});

function rowLines(rows: readonly AccessRow[]): string[] {
  const lines = rows.slice(0, ROWS_SHOWN)
    .map((row) => `${row.id}  ${oneLine(row.title, 60)} (${totals(row)})`);
  if (rows.length > ROWS_SHOWN) lines.push(`and ${rows.length - ROWS_SHOWN} more; see --json`);
  return lines.length > 0 ? lines : ["none"];
}

function totals({ retrievals, used, useful, corrections }: Usage): string {
  return `${counted(retrievals, "retrieval")}, ${used} used, ${useful} useful, ` +
    counted(corrections, "correction");
}
