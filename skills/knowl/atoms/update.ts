/** Changing an atom on purpose. */

import { InputError } from "../../../lib/errors.ts";
import { tidyPath } from "../evidence/locator.ts";
import { resolveTyped } from "../evidence/typed_path.ts";
import type { Store } from "../store.ts";
import type { Atom, Freshness, Status } from "./atom.ts";
import { refuseCredentials } from "./credentials.ts";
import { type AtomDraft, readEvidence, withAdditions, withBaselines } from "./draft.ts";
import { checkedAtom } from "./fields.ts";
import { reviseAtom } from "./save.ts";
import type { AtomReport } from "./show.ts";

/** Single values replace the atom's; lists are added to its own. */
export interface AtomUpdate extends Partial<AtomDraft> {
  /** Any but `active` retires the atom. */
  status?: Status;
  /** To clear a flag for good, review the atom instead. */
  freshness?: Freshness;
  /** Locators of evidence to take away. */
  removeEvidence?: readonly string[];
  /** Affected paths to take away. */
  removePaths?: readonly string[];
  /** Tags to take away. */
  removeTags?: readonly string[];
}

const REPLACED = [
  "category",
  "title",
  "content",
  "source",
  "sourceCommit",
  "reasoning",
  "confidence",
  "provenance",
  "tier",
  "status",
  "freshness",
] as const;

/** Updates an atom, which keeps its id. Empty text takes an optional field away. */
export function updateAtom(store: Store, id: string, update: AtomUpdate): Promise<AtomReport> {
  return reviseAtom(store, id, async (before, code) => {
    const given = REPLACED.filter((key) => update[key] !== undefined)
      .map((key) => [key, update[key] === "" ? undefined : update[key]]);
    const replaced: Atom = { ...withRemovals(store, before, update), ...Object.fromEntries(given) };
    if (replaced.status !== "superseded" && update.status) delete replaced.supersededById;
    if (update.guidance && !update.freshness) replaced.freshness = "fresh";
    const after = checkedAtom(await withAdditions(code, replaced, update));
    refuseCredentials(after);
    return await withBaselines(code, after, before);
  });
}

/** Retires the atom `id` in favour of the active atom `by`. */
export function supersedeAtom(store: Store, id: string, by: string): Promise<AtomReport> {
  return reviseAtom(store, id, async (atom) => {
    const { atom: successor } = await store.atoms.get(by);
    if (successor.id === atom.id) throw new InputError(`Cannot supersede "${id}" by itself`);
    if (successor.status !== "active") {
      throw new InputError(`Cannot supersede "${id}" by "${by}": that atom is ${successor.status}`);
    }
    return { ...atom, status: "superseded", supersededById: successor.id };
  });
}

function withRemovals(store: Store, atom: Atom, update: AtomUpdate): Atom {
  function without<T>(
    items: T[],
    { names = [], isNamed }: { names?: readonly string[]; isNamed(item: T, name: string): boolean },
  ): T[] {
    const unknown = names.find((name) => !items.some((item) => isNamed(item, name)));
    if (unknown !== undefined) {
      throw new InputError(`Cannot remove "${unknown}": the atom ${atom.id} does not have it`);
    }
    return items.filter((item) => !names.some((name) => isNamed(item, name)));
  }
  return {
    ...atom,
    tags: without(atom.tags, { names: update.removeTags, isNamed: (tag, name) => tag === name }),
    affectedPaths: without(atom.affectedPaths, {
      names: update.removePaths,
      isNamed: (path, name) => path === name || tidyPath(path) === resolveTyped(store, name),
    }),
    evidence: without(atom.evidence, {
      names: update.removeEvidence,
      isNamed: ({ locator }, name) =>
        locator === name || locator === readEvidence(store, name).locator,
    }),
  };
}
