/** What has been settled already: drafts that were stored or skipped, and atoms that say the same. */

import { join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { ensureFolder, writeAtomic } from "../../../lib/files/write.ts";
import { runsOf, STOP_WORDS } from "../../../lib/text/words.ts";
import type { Atom } from "../atoms/atom.ts";
import { KNOWL_FOLDER } from "../project.ts";
import { draftId, type ProposedAtom } from "./draft.ts";

/** One file for each draft, so that two branches never conflict over what they skipped. */
const SKIPPED_FOLDER = `${KNOWL_FOLDER}/skipped`;
/** The share of their words that two texts have in common when one repeats the other. */
const LIKENESS = 0.6;

/** An atom's `conflictKey`, which outlasts any rewording of it. */
export function keyOf(id: string): string {
  return `draft:${id}`;
}

/** Whether a draft was stored or skipped before. A retired atom counts too. */
export function settledTest(root: string, atoms: readonly Atom[]): (id: string) => boolean {
  const keys = new Set(atoms.flatMap((it) => [it.conflictKey, keyOf(draftId(it.content))]));
  return (id) => keys.has(keyOf(id)) || lstatIfPresent(skippedFile(root, id)) !== undefined;
}

export function rememberSkipped(root: string, { id, title }: ProposedAtom): void {
  ensureFolder(root, join(root, SKIPPED_FOLDER));
  writeAtomic(skippedFile(root, id), `${title}\n`, { within: root });
}

function skippedFile(root: string, id: string): string {
  return join(root, SKIPPED_FOLDER, `${id}.txt`);
}

/** Texts by their words, for finding one that says much the same as another. */
export class Wordings {
  readonly #holders = new Map<string, { id: string; size: number }[]>();

  add({ id, content }: Pick<Atom, "id" | "content">): void {
    const words = wordsOf(content);
    const entry = { id, size: words.size };
    for (const word of words) {
      if (!this.#holders.get(word)?.push(entry)) this.#holders.set(word, [entry]);
    }
  }

  /** The id of the closest text, if it is close enough. */
  like(content: string): string | undefined {
    const words = wordsOf(content);
    const shared = new Map<{ id: string; size: number }, number>();
    for (const word of words) {
      for (const entry of this.#holders.get(word) ?? []) {
        shared.set(entry, (shared.get(entry) ?? 0) + 1);
      }
    }
    let best: { id?: string; likeness: number } = { likeness: LIKENESS };
    for (const [{ id, size }, count] of shared) {
      const likeness = count / (size + words.size - count);
      if (likeness >= best.likeness) best = { id, likeness };
    }
    return best.id;
  }
}

function wordsOf(text: string): Set<string> {
  const words = runsOf(text.toLowerCase()).filter((word) => !STOP_WORDS.has(word));
  return new Set(words.map((word) => word.replace(/(?<=...)(ing|ed|s)$/, "")));
}
