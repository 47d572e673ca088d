import type { GitLocation } from "../../../lib/git/location.ts";
import { readObject, readTree, treeOfCommit } from "../../../lib/git/objects.ts";
import { readRef } from "../../../lib/git/refs.ts";
import type { NoteStore } from "./store.ts";

/** The notes that a clone has, whether or not they were ever pushed. */
export function localStore(location: GitLocation): NoteStore {
  return {
    place: "the local repository",
    root: () =>
      Promise.try(() => {
        const commit = readRef(location, "refs/notes/commits");
        return commit === undefined ? undefined : treeOfCommit(location, commit);
      }),
    tree: (id) => Promise.try(() => readTree(location, id)),
    blob: (id) => Promise.try(() => readObject(location, id)),
  };
}
