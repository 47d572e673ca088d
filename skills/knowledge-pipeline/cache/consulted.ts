/** Settings files that linkers ask for, such as `tsconfig.json`. The walk does not list them. */

import { posix } from "node:path";
import { rethrowIfDenied } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import type { Inventory } from "../extract/inventory.ts";
import { type Project, readProjectFile } from "../project.ts";
import { digest } from "./digest.ts";

/** Which files were asked for, present or not, and the digest of what they held. */
export interface Consulted {
  paths: string[];
  digest: string;
}

/** Reads settings files and remembers them. */
export class SettingsReader {
  readonly #texts = new Map<string, string | undefined>();

  constructor(private readonly project: Project, private readonly inventory: Inventory) {}

  /** A file's text; `undefined` if it is missing or cannot be read. */
  readonly readText = (path: string): string | undefined => {
    if (!this.#texts.has(path)) this.#texts.set(path, this.#read(path));
    return this.#texts.get(path);
  };

  /** What each file that was asked for held. */
  get texts(): ReadonlyMap<string, string | undefined> {
    return this.#texts;
  }

  /** Everything read so far, as part of a cache's key. */
  async consulted(): Promise<Consulted> {
    return {
      paths: [...this.#texts.keys()],
      digest: await digest(JSON.stringify([...this.#texts])),
    };
  }

  #read(path: string): string | undefined {
    // Thousands of absent files are asked for, so even normalising each name would show.
    if (!this.inventory.mayExist(path.includes("./") ? posix.normalize(path) : path)) {
      return undefined;
    }
    try {
      return readProjectFile(this.project, { path, maxBytes: MIB });
    } catch (error) {
      rethrowIfDenied(error);
      return undefined;
    }
  }
}

/** Whether every one of those files still reads the same. */
export async function isUnchanged(
  earlier: Consulted,
  { project, inventory }: { project: Project; inventory: Inventory },
): Promise<boolean> {
  const reader = new SettingsReader(project, inventory);
  earlier.paths.forEach(reader.readText);
  return (await reader.consulted()).digest === earlier.digest;
}
