/** Importing an evidence bundle: its notes' signals become feedback, and some of them flags. */

import { posix } from "node:path";
import { isMapping } from "../../../../lib/mapping.ts";
import { oneLine } from "../../../../lib/terminal/text.ts";
import type { Atom, Evidence, StoredAtom } from "../../atoms/atom.ts";
import { type AtomChange, revised } from "../../atoms/save.ts";
import { sha256 } from "../../../../lib/hash.ts";
import type { Store } from "../../store.ts";
import { type Feedback, logFeedbackOnce } from "../../usage/log.ts";
import type { ImportInput, ImportPlan } from "../kind.ts";
import { type Bundle, readBundle, type Remark } from "./read.ts";

/** A signal that counts as a correction also contradicts its atom. */
const FEEDBACK: Record<Remark["signal"], Feedback> = {
  followed: { used: true, useful: true },
  insufficient: { used: true },
  outdated: { causedCorrection: true },
  conflicted: { causedCorrection: true },
};

const ID_OR_PREFIX = /^[0-9a-f]{4,16}$/;

export function planBundle(store: Store, input: ImportInput): ImportPlan {
  const bundle = readBundle(input);
  const skipped = [...bundle.unread];
  const byAtom = remarksByAtom(store, bundle, skipped);
  const changes: AtomChange[] = [];
  for (const [before, remarks] of byAtom) {
    const { id, status } = before.atom;
    const against = remarks.filter(({ signal }) => FEEDBACK[signal].causedCorrection);
    const after = contradicted(store, before.atom, { ...bundle, remarks: against });
    if (after === before.atom) continue;
    if (status === "active") changes.push({ before, after });
    else skipped.push(`the flag on ${id}: the atom is ${status}`);
  }
  return {
    changes,
    unchanged: byAtom.size - changes.length,
    skipped,
    flagged: changes.map(({ after }) => after!.id),
    finish: () => ({ feedback: logRemarks(store, bundle, byAtom) }),
  };
}

/** An entry is an atom's id, the start of one, or the name of an atom's file. */
function remarksByAtom(
  store: Store,
  { remarks }: Bundle,
  skipped: string[],
): Map<StoredAtom, Remark[]> {
  const { atoms } = store.atoms.catalogue();
  const byFileName = Map.groupBy(atoms, ({ file }) => posix.parse(file).name.toLowerCase());
  const byAtom = new Map<StoredAtom, Remark[]>();
  for (const [name, said] of Map.groupBy(remarks, ({ entry }) => entry.toLowerCase())) {
    const matches = byFileName.get(name) ??
      (ID_OR_PREFIX.test(name) ? atoms.filter(({ atom }) => atom.id.startsWith(name)) : []);
    if (matches.length === 1) byAtom.set(matches[0], [...byAtom.get(matches[0]) ?? [], ...said]);
    else {
      const reason = matches.length === 0 ? "no atom has that id" : "it could mean several atoms";
      skipped.push(`"${oneLine(said[0].entry, 80)}" [${said[0].signal}]: ${reason}`);
    }
  }
  return byAtom;
}

/**
 * The atom flagged, with the pull request as evidence; or the very same atom, if it has heard all
 * of this before. The evidence is that memory, so it outlasts a review, a rebase and the vault.
 */
function contradicted(store: Store, atom: Atom, { pullRequest, locator, remarks }: Bundle): Atom {
  const earlier = atom.evidence.find(({ relationship, metadata }) =>
    relationship === "contradicts" && metadata?.pullRequest === pullRequest
  );
  const heard = [earlier?.metadata?.signals ?? []].flat().filter(isMapping);
  const signals = [...heard];
  for (const { signal, note, commit } of remarks) {
    const isNew = !signals.some((known) => known.signal === signal && (known.note ?? "") === note);
    if (isNew) signals.push({ signal, note, commit });
  }
  if (signals.length === heard.length) return atom;
  const evidence: Evidence = {
    type: "url",
    locator,
    relationship: "contradicts",
    metadata: { pullRequest, signals },
  };
  return revised(store, atom, {
    ...atom,
    freshness: "needs_review",
    lastDriftAt: store.now().toISOString(),
    evidence: [...atom.evidence.filter((other) => other !== earlier), evidence],
  });
}

/** Gives the number of remarks that were new to this checkout's log. */
function logRemarks(
  store: Store,
  { pullRequest }: Bundle,
  byAtom: Map<StoredAtom, Remark[]>,
): number {
  let logged = 0;
  store.vault.db.transaction(() => {
    for (const [{ atom: { id } }, remarks] of byAtom) {
      for (const { commit, signal, note } of remarks) {
        const occasion = sha256(JSON.stringify([id, pullRequest, commit, signal, note]), 32);
        if (logFeedbackOnce(store, id, { ...FEEDBACK[signal], occasion })) logged++;
      }
    }
  });
  return logged;
}
