/** Atoms as they are handed out: with their evidence checked against the disk. */

import { type CodeView, withCode } from "../code/view.ts";
import { checkAtoms, type CheckedEvidence } from "../evidence/check.ts";
import type { Store } from "../store.ts";
import type { AtomFields, Category, Freshness, Status, StoredAtom } from "./atom.ts";
import { withReceipts } from "./receipts.ts";

/** An atom and how it stands today. */
export interface AtomReport extends AtomFields {
  /** As recorded. In a search hit, a fresh atom with stale evidence is `stale`. */
  freshness: Freshness;
  /** Whether any of its evidence is stale. Guidance never is. */
  stale: boolean;
  /** Its evidence, each with a verdict. */
  evidence: CheckedEvidence[];
  /** Its file, relative to the project. */
  file: string;
  /** After it is stored or updated, what would let a change go unnoticed. */
  warnings?: string[];
}

/** Which atoms to list. */
export interface ListOptions {
  /** Only this category. */
  category?: Category;
  /** Default `active`. */
  status?: Status | "all";
  /** Only this freshness, counting a fresh atom with stale evidence as `stale`. */
  freshness?: Freshness;
  /** Only atoms with this tag, in any letter case. */
  tag?: string;
}

export async function reportsOn(
  code: CodeView,
  atoms: readonly StoredAtom[],
): Promise<AtomReport[]> {
  const checked = await checkAtoms(code, atoms.map(({ atom }) => atom));
  return atoms.map(({ atom: stored, file }, index) => {
    const { baselines: _baselines, ...atom } = withReceipts(code, stored);
    const evidence = checked[index];
    const stale = !atom.guidance && evidence.some(({ state }) => state === "stale");
    return { ...atom, stale, evidence, file };
  });
}

/** The report on an atom that has just been written. */
export async function reportOnWritten(code: CodeView, id: string): Promise<AtomReport> {
  const [report] = await reportsOn(code, [code.store.atoms.find(id)!]);
  const { deadPaths } = await import("../evidence/cited_files.ts");
  const warnings = (await deadPaths(code, report)).map((path) => `"${path}" matches no file`);
  return warnings.length > 0 ? { ...report, warnings } : report;
}

/** How far the atom can be trusted today. Its file may still say `fresh`, as reading never writes. */
export function freshnessNow({ freshness, stale }: AtomReport): Freshness {
  return stale && freshness === "fresh" ? "stale" : freshness;
}

/** The atom with this id, or with the only id that starts so. */
export async function showAtom(store: Store, id: string): Promise<AtomReport> {
  await store.atoms.sync();
  const stored = await store.atoms.get(id);
  return (await withCode(store, (code) => reportsOn(code, [stored])))[0];
}

/** Atoms by category, then title. */
export async function listAtoms(store: Store, options: ListOptions = {}): Promise<AtomReport[]> {
  const { category, status = "active", freshness, tag } = options;
  const wanted = (await store.catalogue()).atoms.filter(({ atom }) =>
    (status === "all" || atom.status === status) &&
    (category === undefined || atom.category === category) &&
    (tag === undefined || atom.tags.some((own) => own.toLowerCase() === tag.toLowerCase()))
  );
  const order = (atom: AtomReport): string => `${atom.category} ${atom.title.toLowerCase()}`;
  return (await withCode(store, (code) => reportsOn(code, wanted)))
    .filter((atom) => freshness === undefined || freshnessNow(atom) === freshness)
    .sort((a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)));
}
