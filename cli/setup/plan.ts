/** Changes to a project's files, worked out in full before anything is written. */

import { dirname, join } from "node:path";
import { InputError, messageOf } from "../../lib/errors.ts";
import { MIB, readTextIfPresent } from "../../lib/files/text.ts";
import { assertConfined, writeAtomic } from "../../lib/files/write.ts";

const MAX_FILE_BYTES = 4 * MIB;
const BOM = "\ufeff";

export interface PlannedFile {
  /** Relative to the project. */
  path: string;
  /** A file is `kept` when it differs from lorekit's, and is left as it is. */
  action: "created" | "updated" | "removed" | "unchanged" | "kept";
}

/** Texts have plain line ends, and are absent where there is no file. */
interface Texts {
  saved?: string;
  planned?: string;
  isKept?: boolean;
}

/** Hosts share some files, so each change builds on those before it. */
export class Plan {
  readonly #files = new Map<string, Texts>();

  constructor(readonly root: string) {}

  /** A file's text as it is planned so far. */
  read(path: string): string | undefined {
    return (this.#files.get(path) ?? this.#load(path)).planned;
  }

  /** `change` gives the new text, or none to remove the file. What it throws is the file's fault. */
  change(path: string, change: (text: string | undefined) => string | undefined): void {
    const texts = this.#files.get(path) ?? this.#load(path);
    try {
      this.#files.set(path, { ...texts, planned: change(texts.planned) });
    } catch (error) {
      throw new InputError(
        `Cannot change "${path}": ${messageOf(error)}. Mend it and run again; nothing was changed`,
      );
    }
  }

  keep(path: string): void {
    this.#files.set(path, { ...this.#load(path), isKept: true });
  }

  files(): PlannedFile[] {
    return [...this.#files].filter(([, { saved, planned }]) => (saved ?? planned) !== undefined)
      .map(([path, texts]) => ({ path, action: actionOf(texts) }));
  }

  carryOut(): void {
    for (const { path, action } of this.files()) {
      const [location, text] = [join(this.root, path), this.read(path)!];
      if (action === "created") writeAtomic(location, text, { within: this.root });
      else if (action === "updated") this.#replace(location, text);
      else if (action === "removed") this.#remove(location);
    }
  }

  #load(path: string): Texts {
    const location = join(this.root, path);
    assertConfined(this.root, location);
    const saved = readTextIfPresent(location, { maxBytes: MAX_FILE_BYTES, label: path });
    return { saved, planned: saved };
  }

  /** The file keeps its BOM, its line ends and its mode. */
  #replace(location: string, text: string): void {
    const saved = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(location));
    const content = saved.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
    // Settings may hold tokens, and a replaced file would be readable by everyone.
    const { mode } = Deno.statSync(location);
    writeAtomic(location, (saved.startsWith(BOM) ? BOM : "") + content, { within: this.root });
    if (mode !== null && Deno.build.os !== "windows") Deno.chmodSync(location, mode & 0o777);
  }

  /** A folder that is left empty goes too, or it would pass for a sign of its host. */
  #remove(location: string): void {
    Deno.removeSync(location);
    const folder = dirname(location);
    if (folder !== this.root && [...Deno.readDirSync(folder)].length === 0) this.#remove(folder);
  }
}

function actionOf({ saved, planned, isKept }: Texts): PlannedFile["action"] {
  if (saved === planned) return isKept ? "kept" : "unchanged";
  return saved === undefined ? "created" : planned === undefined ? "removed" : "updated";
}
