/** The code as one operation sees it. Everything is worked out on demand and only once. */

import { languageOf } from "../../../lib/languages/table.ts";
import { decodeText } from "../../../lib/files/text.ts";
import type { Outline } from "../../../lib/syntax/outline/types.ts";
import { hasEssence } from "../../../lib/text/essence.ts";
import type { Parts } from "../evidence/parts/find.ts";
import type { Store } from "../store.ts";
import { parseCached } from "../vault/open.ts";
import { bytesFingerprint, bytesHash, tokensFingerprint } from "./content.ts";
import { keysLacking, outlineKey, parseFiles, saveFingerprint } from "./outline_cache.ts";
import { ProjectFiles, type Unusable } from "./project_files.ts";
import type { CodeVersion } from "./version.ts";

/** Runs `work` on a fresh look at the code, then keeps what that look learnt in the vault. */
export async function withCode<T>(store: Store, work: (code: CodeView) => Promise<T>): Promise<T> {
  const code = new CodeView(store);
  const result = await work(code);
  code.files.save();
  return result;
}

export class CodeView {
  readonly files: ProjectFiles;
  readonly #outlines = new Map<string, Outline | Unusable>();
  readonly #parsed = new Set<string>();
  readonly #remembered = new Map<string, unknown>();

  constructor(readonly store: Store) {
    this.files = new ProjectFiles(store);
  }

  /** The result of `compute`, worked out once for each name during this view. */
  once<T>(name: string, compute: () => T): T {
    if (!this.#remembered.has(name)) this.#remembered.set(name, compute());
    return this.#remembered.get(name) as T;
  }

  /** Parses whichever of `paths` are source that the vault lacks, together, and counts them. */
  async parse(paths: Iterable<string>): Promise<number> {
    const asked: { path: string; hash: string; key: string }[] = [];
    for (const path of paths) {
      if (this.#parsed.has(path)) continue;
      this.#parsed.add(path);
      const file = languageOf(path) && this.files.at(path);
      if (file && "hash" in file) {
        asked.push({ path, hash: file.hash, key: outlineKey(path, file.hash) });
      }
    }
    if (asked.length === 0) return 0;
    const lacking = keysLacking(this.store.vault.db, asked.map(({ key }) => key));
    const missing = new Map(
      asked.filter(({ key }) => lacking.has(key)).map(({ path, hash }) => [path, hash]),
    );
    if (missing.size === 0) return 0;
    const { changed, failed } = await parseFiles(this.store, missing);
    for (const [path, hash] of changed) this.files.correct(path, hash);
    for (const [path, reason] of failed) {
      this.#outlines.set(outlineKey(path, missing.get(path)!), unparsable(reason));
    }
    return missing.size;
  }

  /** A file's outline, why it has none, or `undefined` if there is no such file. */
  async outline(path: string): Promise<Outline | Unusable | undefined> {
    await this.parse([path]);
    const file = this.files.at(path);
    if (!file || "problem" in file) return file;
    if (!languageOf(path)) return { problem: "is not in a language that lorekit parses" };
    return this.outlineByKey(outlineKey(path, file.hash));
  }

  outlineByKey(key: string): Outline | Unusable {
    let outline = this.#outlines.get(key);
    if (!outline) {
      const row = this.store.vault.db.get<{ problem: string | null; outline: string | null }>(
        "SELECT problem, outline FROM outlines WHERE key = ?",
        key,
      );
      outline = row?.outline ? parseCached<Outline>(row.outline) : unparsable(row?.problem);
      this.#outlines.set(key, outline);
    }
    return outline;
  }

  /** What a file means if it is in a format that lorekit reads, and otherwise what it holds. */
  async fingerprint(path: string): Promise<string | Unusable | undefined> {
    await this.parse([path]);
    const file = this.files.at(path);
    if (!file || "problem" in file) return file;
    if (!languageOf(path) && !hasEssence(path)) return bytesFingerprint(file.hash);
    const { db } = this.store.vault;
    const key = outlineKey(path, file.hash);
    const row = db.get<{ fingerprint: string | null }>(
      "SELECT fingerprint FROM outlines WHERE key = ?",
      key,
    );
    if (row || languageOf(path)) return row?.fingerprint ?? bytesFingerprint(file.hash);
    const bytes = this.#read(path);
    const fingerprint = await tokensFingerprint(path, decodeText(bytes)) ??
      bytesFingerprint(file.hash);
    if (bytesHash(bytes) === file.hash) saveFingerprint(db, key, fingerprint);
    return fingerprint;
  }

  /** A file's fingerprint by its bytes, which is all that it had before its format was read. */
  bytesFingerprint(path: string): string | undefined {
    const file = this.files.at(path);
    if (!file || "problem" in file) return undefined;
    return bytesFingerprint(languageOf(path) ? bytesHash(this.#read(path)) : file.hash);
  }

  /** The parts of a file that exists. */
  parts(path: string): Promise<Parts> {
    return this.once(`parts of ${path}`, async () => {
      const { Parts } = await import("../evidence/parts/find.ts");
      return new Parts({ path, text: decodeText(this.#read(path)) });
    });
  }

  /** The working tree, for following names between its files. */
  version(): Promise<CodeVersion> {
    return this.once("version", async () => {
      const { workingTree } = await import("../../../lib/source/working_tree.ts");
      const { CodeVersion } = await import("./version.ts");
      return new CodeVersion(workingTree(Deno.realPathSync(this.store.root)), async (path) => {
        const outline = await this.outline(path);
        return outline && "symbols" in outline ? outline : undefined;
      });
    });
  }

  #read(path: string): Uint8Array {
    return Deno.readFileSync(`${this.store.root}/${path}`);
  }
}

function unparsable(reason?: string | null): Unusable {
  return { problem: `cannot be parsed: ${reason ?? "it changed while it was being read"}` };
}
