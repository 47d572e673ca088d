/** The files behind imports. Resolving walks the project, so answers are kept for unchanged code. */

import { posix } from "node:path";
import { SOURCE_EXTENSIONS } from "../../../lib/languages/table.ts";
import type { Resolver } from "../../../lib/syntax/resolve.ts";
import { entryAt } from "../code/entry.ts";
import type { Store } from "../store.ts";
import { memoised, type RestOn } from "./memo.ts";
import type { Version } from "./version.ts";

export class ImportCache {
  #resolver: Resolver | undefined;

  constructor(readonly store: Store, readonly restOn: RestOn) {}

  /** The project files that `name`, imported from `specifier`, may be in. */
  async filesFor(from: Version, specifier: string, name: string): Promise<string[]> {
    const key = ["import", from.path, from.snapshot.hash, specifier, name];
    const restOnFolder = (files: string[], restOn: RestOn): void => {
      // A relative import that leads nowhere, or to its own package, may gain a file at any time.
      const isOpen = specifier === "." || (specifier.startsWith(".") && files.length === 0);
      const folder = isOpen && posix.join(posix.dirname(from.path), posix.dirname(specifier));
      if (folder && !folder.startsWith("..")) restOn(folder);
    };
    const files = await memoised(this.store, key, {
      holds: (files: string[]) => files.every((path) => entryAt(`${this.store.root}/${path}`)),
      compute: async (restOn) => {
        this.#resolver ??= await this.#newResolver();
        const files = this.#resolver.resolve(from.path, specifier, name);
        restOnFolder(files, restOn);
        return files;
      },
    });
    restOnFolder(files, this.restOn);
    return files;
  }

  async #newResolver(): Promise<Resolver> {
    const { root } = this.store;
    const { walkProject } = await import("../../../lib/files/walk.ts");
    const { createResolver } = await import("../../../lib/syntax/resolve.ts");
    const { files } = walkProject(root, { extensions: SOURCE_EXTENSIONS });
    return createResolver({ root, files: files.map(({ path }) => path) });
  }
}
