import type { FoundChange } from "../../../../lib/changes/change.ts";
import type { TreeChange } from "../../../../lib/source/file_tree.ts";

/** What a finder can tell beside its changes. */
export interface FinderContext {
  /** A changed file that could not be compared. It must never pass for a removal, or for no change. */
  unreadable(source: { path: string; line?: number; reason: string }): void;
}

/** Finds the changes of some kinds. It reads no more of the two trees than the change can touch. */
export type Finder = (change: TreeChange, context: FinderContext) => Promise<FoundChange[]>;
