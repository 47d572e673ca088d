/** What the access log says about the atoms in force. */

import type { Freshness } from "../atoms/atom.ts";
import { freshnessNow, reportsOn } from "../atoms/show.ts";
import { withCode } from "../code/view.ts";
import type { Store } from "../store.ts";
import { isHot, type Usage, usageByAtom } from "./log.ts";

/** One atom with its totals. */
export interface AccessRow extends Usage {
  /** The atom's title. */
  title: string;
  /** With its evidence checked against the disk. */
  freshness: Freshness;
  /** Whether `gc` spares it. */
  hot: boolean;
}

/** Each list has its most telling atom first. */
export interface AccessReport {
  /** Retrieved, or marked as used or useful. */
  frequentlyUsed: AccessRow[];
  /** Retrieved or used although not fresh. */
  stale: AccessRow[];
  /** Marked as having caused a correction. */
  correctionCausing: AccessRow[];
}

export async function accessReport(store: Store): Promise<AccessReport> {
  await store.atoms.sync();
  const usage = usageByAtom(store);
  const logged = store.atoms.where("id IN (SELECT atom_id FROM access_log)")
    .filter(({ atom }) => atom.status === "active" && usage.has(atom.id));
  const reports = await withCode(store, (code) => reportsOn(code, logged));
  const rows = reports.map((report): AccessRow => {
    const totals = usage.get(report.id)!;
    const hot = isHot(totals, store.now());
    return { ...totals, title: report.title, freshness: freshnessNow(report), hot };
  });
  const ranked = (weight: (row: AccessRow) => number): AccessRow[] =>
    rows.filter((row) => weight(row) > 0).sort((a, b) => weight(b) - weight(a));
  const frequentlyUsed = ranked(({ retrievals, used, useful }) => retrievals + used + useful);
  return {
    frequentlyUsed,
    stale: frequentlyUsed.filter(({ freshness }) => freshness !== "fresh"),
    correctionCausing: ranked(({ corrections }) => corrections),
  };
}
