/** Finding a commit's note in a tree of notes, wherever that tree is kept. */

import type { GitLocation } from "../../../lib/git/location.ts";
import { Repository, type TreeEntry } from "../../../lib/git/objects.ts";
import { readRef } from "../../../lib/git/refs.ts";

/** The objects under `refs/notes/commits`. Reading may throw. */
export interface NoteStore {
  /** The store's name in warnings. */
  place: string;
  /** The id of the notes tree, if there are notes. */
  root(): Promise<string | undefined>;
  tree(id: string): Promise<TreeEntry[]>;
  blob(id: string): Promise<Uint8Array>;
}

/** A note that is not read yet. */
export interface NoteEntry {
  /** The full SHA of the commit that it is attached to, which need not exist any more. */
  commit: string;
  blob: string;
}

/** Finds the notes of the commits whose SHA starts with `prefix`. */
export type NoteFinder = (prefix: string) => Promise<NoteEntry[]>;

/** A {@link NoteFinder} that reads each tree at most once. */
export function noteFinder(store: NoteStore): NoteFinder {
  const trees = new Map<string, Promise<TreeEntry[]>>();
  let root: Promise<string | undefined> | undefined;

  // As notes grow in number, git spreads them over folders named for the start of the SHA.
  async function below(id: string, path: string, prefix: string): Promise<NoteEntry[]> {
    const entries = trees.get(id) ?? store.tree(id);
    trees.set(id, entries);
    const found: NoteEntry[] = [];
    for (const { name, id, kind } of await entries) {
      const sha = path + name;
      if (!name || sha.length > 40 || !(sha.startsWith(prefix) || prefix.startsWith(sha))) continue;
      if (kind === "tree") found.push(...await below(id, sha, prefix));
      else if (sha.length === 40) found.push({ commit: sha, blob: id });
    }
    return found;
  }

  return async (prefix) => {
    const id = await (root ??= store.root());
    return id === undefined ? [] : await below(id, "", prefix);
  };
}

/**
 * The notes that a clone has, pushed or not. Nothing is fetched. The commit need not exist any more,
 * and a note that git-memento carried to the squash commit is found there.
 */
export function localStore(location: GitLocation): NoteStore {
  const repository = new Repository(location);
  return {
    place: "the local repository",
    root: () =>
      Promise.try(() => {
        const commit = readRef(location, "refs/notes/commits");
        return commit === undefined ? undefined : repository.commit(commit).tree;
      }),
    tree: (id) => Promise.try(() => repository.tree(id)),
    blob: (id) => Promise.try(() => repository.object(id).content),
  };
}
