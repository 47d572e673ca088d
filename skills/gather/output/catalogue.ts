/** Which names in an output folder belong to which source, so that none overwrites another. */

import { join } from "node:path";
import { namesIn } from "../../../lib/files/paths.ts";
import { withLock } from "../../../lib/files/write.ts";
import { routeOf } from "../handlers/table.ts";
import type { Services } from "../services.ts";
import { META_SUFFIX } from "./meta_format.ts";
import { safeStem } from "./names.ts";
import { stemOf, type Stored, storedByHeader, storedByMeta, unlessDamaged } from "./stored.ts";

/** The sources of one folder. Use it only within {@link Catalogue.exclusively}. */
export class Catalogue {
  /** By stem. Reading every meta file again for each target would take quadratic time. */
  readonly #identities = new Map<string, string | undefined>();
  #names: string[] = [];

  constructor(readonly folder: string, readonly services: Services = {}) {}

  /** Runs `work` on a fresh listing while no other gather writes to the folder. */
  async exclusively<T>(work: () => T): Promise<T> {
    const listed = (): T => {
      this.#names = namesIn(this.folder);
      return work();
    };
    if (Deno.build.os === "windows") {
      return await withLock({ path: join(this.folder, ".lock"), within: this.folder }, listed);
    }
    // Elsewhere the folder itself can be locked, which leaves no stray file in it.
    using handle = Deno.openSync(this.folder);
    await handle.lock(true);
    return listed();
  }

  /** What the folder has on record for a source. */
  find(identity: string): Stored | undefined {
    for (const name of this.#names.filter((name) => name.endsWith(META_SUFFIX))) {
      const stem = stemOf(name);
      if (this.#identities.has(stem) && this.#identities.get(stem) !== identity) continue;
      const stored = unlessDamaged(() => storedByMeta(this.folder, stem));
      this.#identities.set(stem, stored && this.#identityOf(stored));
      if (this.#identities.get(stem) === identity) return stored;
    }
    return undefined;
  }

  /** A stem like `wish` that nothing but this source uses, on any file system. */
  claim(wish: string, identity: string): string {
    // The reports of --local have that prefix to themselves.
    const base = safeStem(wish).replace(/^local-/i, "page-$&");
    const users = Map.groupBy(this.#names, (name) => stemOf(name).normalize("NFC").toLowerCase());
    for (let number = 1;; number++) {
      const stem = number === 1 ? base : `${base}-${number}`;
      const names = users.get(stem.toLowerCase()) ?? [];
      if (names.every((name) => this.#belongsTo(name, identity))) {
        this.#identities.delete(stem);
        return stem;
      }
    }
  }

  #belongsTo(name: string, identity: string): boolean {
    const stem = stemOf(name);
    if (name.endsWith(META_SUFFIX)) return this.#identities.get(stem) === identity;
    const stored = name.endsWith(".md") && unlessDamaged(() => storedByHeader(this.folder, stem));
    return stored ? this.#identityOf(stored) === identity : false;
  }

  #identityOf({ url, format }: Stored): string {
    return routeOf(new URL(url), { format, services: this.services }).identity;
  }
}
