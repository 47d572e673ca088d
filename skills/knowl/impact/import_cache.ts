/** The files behind imports. Resolving walks the project, so answers are kept for unchanged code. */

import { posix } from "../../../lib/files/path_names.ts";
import { SOURCE_EXTENSIONS } from "../../../lib/syntax/languages.ts";
import type { Resolver } from "../../../lib/syntax/resolve.ts";
import { entryAt } from "../code/entry.ts";
import type { Store } from "../store.ts";
import { parseCached } from "../vault/open.ts";
import type { Version } from "./version.ts";

export class ImportCache {
  readonly #store: Store;
  readonly #unsaved = new Map<string, string[]>();
  #resolver: Resolver | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The project files that `name`, imported from `specifier`, may be in. */
  async filesFor(from: Version, specifier: string, name: string): Promise<string[]> {
    const { root, vault: { db } } = this.#store;
    const key = JSON.stringify([from.path, from.snapshot.hash, specifier, name]);
    // An import that leads nowhere, or to a whole package, may gain a file at any time.
    const folderKey = `${key} ${this.#folderTime(from.path, specifier)}`;
    const row = db.get<{ files: string }>(
      "SELECT files FROM impact_imports WHERE key IN (?, ?)",
      key,
      folderKey,
    );
    const known = row && parseCached<string[]>(row.files);
    if (known?.every((path) => entryAt(`${root}/${path}`))) return known;
    const files = (this.#resolver ??= await this.#newResolver()).resolve(
      from.path,
      specifier,
      name,
    );
    this.#unsaved.set(files.length > 0 && specifier !== "." ? key : folderKey, files);
    return files;
  }

  save(): void {
    const { db } = this.#store.vault;
    const at = this.#store.now().getTime();
    for (const [key, files] of this.#unsaved) {
      db.run("REPLACE INTO impact_imports VALUES (?, ?, ?)", key, JSON.stringify(files), at);
    }
  }

  #folderTime(from: string, specifier: string): number {
    const folder = posix.join(posix.dirname(from), posix.dirname(specifier));
    if (!specifier.startsWith(".") || folder.startsWith("..")) return 0;
    return entryAt(posix.join(this.#store.root, folder))?.mtime?.getTime() ?? 0;
  }

  async #newResolver(): Promise<Resolver> {
    const { root } = this.#store;
    const { walkProject } = await import("../../../lib/files/walk.ts");
    const { createResolver } = await import("../../../lib/syntax/resolve.ts");
    const { files } = walkProject(root, { extensions: SOURCE_EXTENSIONS });
    return createResolver({ root, files: files.map(({ path }) => path) });
  }
}
