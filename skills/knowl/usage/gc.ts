/** Tidying by fixed rules. Drift and feedback play no part, and hot atoms are spared. */

import type { Atom } from "../atoms/atom.ts";
import { idsWithReceipts, removeReceipts } from "../atoms/receipts.ts";
import { type AtomChange, revised, saveAtoms } from "../atoms/save.ts";
import { configured } from "../config.ts";
import type { Store } from "../store.ts";
import { findDuplicates } from "./duplicates.ts";
import { DAY_MS, isHot, usageByAtom } from "./log.ts";

const COMPRESSED_LENGTH = 120;

/** What to collect. The numbers default to the project's `gc.*` settings. */
export interface GcOptions {
  /** Acts instead of previewing. */
  apply?: boolean;
  /** Days untouched after which a `state` atom is archived. Default 60. */
  staleDays?: number;
  /** Days untouched after which an archived atom is compressed. Default 30. */
  compressDays?: number;
  /** The smallest content worth compressing. Default 180. */
  minBytes?: number;
  /** Does not spare hot atoms. */
  ignoreAccess?: boolean;
}

/** What happens to one atom. */
export interface GcAction {
  /** The atom. */
  id: string;
  /** Its title. */
  title: string;
  /** Delete its file, set its status to archived, or cut its content to 120 characters. */
  action: "purge" | "archive" | "compress";
  /** The rule that applies. */
  reason: string;
}

/** What was done, or would be. */
export interface GcReport {
  /** False for a preview. */
  applied: boolean;
  /** By id. */
  actions: GcAction[];
  /** The ids of atoms that are gone, whose records in `.knowl/reviews/` go too. Absent if none. */
  prunedReviews?: string[];
}

type Step = Pick<GcAction, "action" | "reason"> & { after?: Atom };

export function collectGarbage(store: Store, options: GcOptions = {}): Promise<GcReport> {
  const { apply = false, ignoreAccess = false } = options;
  const collect = async (): Promise<GcReport> => {
    const { atoms, problems } = await store.catalogue();
    const usage = usageByAtom(store);
    const isSpared = ({ id }: Atom): boolean => !ignoreAccess && isHot(usage.get(id), store.now());
    const survivors = findDuplicates(atoms, isSpared);
    const ageing = ageingRules(store, options);
    const actions: GcAction[] = [];
    const changes: AtomChange[] = [];
    for (const before of atoms.filter(({ atom }) => !isSpared(atom))) {
      const { id, title } = before.atom;
      const step: Step | undefined = survivors.has(id)
        ? { action: "purge", reason: `${survivors.get(id)} holds everything that it holds` }
        : ageing(before.atom);
      if (!step) continue;
      actions.push({ id, title, action: step.action, reason: step.reason });
      const after = step.after && revised(store, before.atom, step.after);
      changes.push(after ? { before, after } : { before });
    }
    const kept = new Set(atoms.map(({ atom }) => atom.id).filter((id) => !survivors.has(id)));
    // A file that cannot be read, as in the middle of a merge, may hold any atom.
    const prunedReviews = problems.length > 0
      ? []
      : idsWithReceipts(store.root).filter((id) => !kept.has(id)).sort();
    if (apply) {
      await saveAtoms(store, changes);
      for (const id of prunedReviews) removeReceipts(store.root, id);
    }
    return { applied: apply, actions, ...prunedReviews.length > 0 && { prunedReviews } };
  };
  return apply ? store.writing(collect) : collect();
}

function ageingRules(store: Store, options: GcOptions): (atom: Atom) => Step | undefined {
  const {
    staleDays = configured(store.root, "gc.staleDays"),
    compressDays = configured(store.root, "gc.compressDays"),
    minBytes = configured(store.root, "gc.minBytes"),
  } = options;
  return (atom) => {
    // An atom written by hand may have no time at all. It is then never old.
    const touched = Date.parse(atom.updatedAt ?? atom.createdAt ?? "");
    const days = Math.floor((store.now().getTime() - touched) / DAY_MS);
    if (atom.status === "active" && atom.category === "state" && days >= staleDays) {
      const reason = `a state untouched for ${days} days`;
      return { action: "archive", reason, after: { ...atom, status: "archived" } };
    }
    if (atom.status !== "archived" || !(days >= compressDays)) return undefined;
    const content = [...atom.content].slice(0, COMPRESSED_LENGTH).join("");
    const isLarge = new TextEncoder().encode(atom.content).length >= minBytes;
    if (!isLarge || content === atom.content) return undefined;
    return { action: "compress", reason: `archived for ${days} days`, after: { ...atom, content } };
  };
}
