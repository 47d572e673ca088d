/** Settings files that linkers ask for, such as `tsconfig.json`. The inventory does not list them. */

import { rethrowIfDenied } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import { type FileTree, textOrNames } from "../../../lib/source/file_tree.ts";
import { digest } from "./store.ts";

/** Which files were asked for, present or not, and the digest of what they held. */
export interface Consulted {
  paths: string[];
  digest: string;
}

/** Reads settings files and remembers them. */
export class SettingsFiles {
  /** What each file that was asked for held. */
  readonly texts: Map<string, string | undefined> = new Map();

  constructor(private readonly tree: FileTree) {}

  /** A file's text; `undefined` if it is missing or cannot be read. */
  readonly readText = (path: string): string | undefined => {
    if (!this.texts.has(path)) this.texts.set(path, this.#read(path));
    return this.texts.get(path);
  };

  /** Everything read so far. */
  async consulted(): Promise<Consulted> {
    return { paths: [...this.texts.keys()], digest: await digest(JSON.stringify([...this.texts])) };
  }

  /** Whether those files still read the same. It must come before any other reading. */
  async areAsIn(earlier: Consulted): Promise<boolean> {
    earlier.paths.forEach(this.readText);
    return (await this.consulted()).digest === earlier.digest;
  }

  #read(path: string): string | undefined {
    try {
      const text = textOrNames(this.tree, path);
      return text !== undefined && text.length <= MIB ? text : undefined;
    } catch (error) {
      rethrowIfDenied(error);
      return undefined;
    }
  }
}
