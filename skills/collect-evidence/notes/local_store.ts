/**
 * Nothing is fetched. The commit need not exist any more, and a note that git-memento carried to
 * the squash commit is found there.
 */

import type { GitLocation } from "../../../lib/git/location.ts";
import { Repository } from "../../../lib/git/objects.ts";
import { readRef } from "../../../lib/git/refs.ts";
import type { NoteStore } from "./store.ts";

/** The notes that a clone has, whether or not they were ever pushed. */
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
