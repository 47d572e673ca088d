/** Files as they were at the merge base. */

import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { decodeText } from "../../../lib/files/text.ts";
import { sha256 } from "../../../lib/hash.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import type { FileTree, TreeChange } from "../../../lib/source/file_tree.ts";
import type { Outline } from "../../../lib/syntax/outline/types.ts";
import { hasEssence } from "../../../lib/text/essence.ts";
import { bytesFingerprint, bytesHash, textHash, tokensFingerprint } from "../code/content.ts";
import { parseText } from "../code/outline_cache.ts";
import { MAX_FILE_BYTES } from "../code/project_files.ts";
import type { CodeView } from "../code/view.ts";
import type { Target } from "../evidence/locator.ts";
import type { RangeAnchor } from "../evidence/parts/lines.ts";
import { isBlob, readBlobs } from "./blobs.ts";
import type { Git } from "./git.ts";
import type { Suspect } from "./suspects.ts";

/** A file that existed at the base and differs now. Without a fingerprint, git lacks its content. */
export interface EarlierVersion {
  fingerprint?: string;
  /** Its fingerprint by bytes, which older evidence has. */
  bytes?: string;
  outline?: Outline;
}

/** `same` holds apart from line ends. */
export type AtBase = "same" | "absent" | EarlierVersion;

export class Base {
  readonly #code: CodeView;
  readonly #git: Git;
  readonly #loaded = new Map<string, AtBase>();

  #languages: Set<unknown> | undefined;
  readonly commit: string;
  readonly suspects: ReadonlyMap<string, Suspect>;

  constructor(code: CodeView, git: Git, base: Pick<Base, "commit" | "suspects">) {
    ({ commit: this.commit, suspects: this.suspects } = base);
    this.#code = code;
    this.#git = git;
  }

  /** How a file stood at the base. To ask about many, {@link load} them first. */
  async version(path: string): Promise<AtBase> {
    await this.load([path]);
    return this.#loaded.get(path) ?? "same";
  }

  /** A source file's outline at the base. */
  async outline(path: string): Promise<Outline | undefined> {
    const version = await this.version(path);
    if (version === "same") return await (await this.#code.version()).outline(path);
    return version === "absent" ? undefined : version.outline;
  }

  /** Whether `target` is there, and means what it meant at the base. */
  async isUnchanged(target: Target, anchor?: RangeAnchor): Promise<boolean> {
    const now = await this.#code.version();
    const earlier = await this.#code.once("version at the base", async () => {
      const { CodeVersion } = await import("../code/version.ts");
      return new CodeVersion((await this.change(now.tree)).before, (path) => this.outline(path));
    });
    const [before, after] = [
      await earlier.region(target, anchor),
      await now.region(target, anchor),
    ];
    return before !== undefined && before.fingerprint === after?.fingerprint;
  }

  /** Whether a file in the same language as `path` may have changed. */
  touchesLanguageOf(path: string): boolean {
    this.#languages ??= new Set([...this.suspects.keys()].map(languageOf));
    return this.#languages.has(languageOf(path));
  }

  /** Equal for two runs on the same base and the same working tree. */
  digest(): string {
    const states = [...this.suspects.keys()].map((path) => {
      const file = this.#code.files.at(path);
      return [path, file && "hash" in file ? file.hash : file];
    });
    return sha256(JSON.stringify([this.commit, states]), 32);
  }

  /** From the base to `after`, which is the working tree. */
  change(after: FileTree): Promise<TreeChange> {
    return this.#code.once("change", async () => {
      const { changeFrom } = await import("./change_from.ts");
      return await changeFrom(this.#git, { suspects: this.suspects, after });
    });
  }

  async load(paths: Iterable<string>): Promise<void> {
    const wanted: { path: string; object: string }[] = [];
    for (const path of paths) {
      const suspect = this.suspects.get(path);
      if (!suspect || this.#loaded.has(path)) continue;
      const { object } = suspect;
      const state = object === undefined ? "absent" : this.#holds(path, object) ? "same" : {};
      this.#loaded.set(path, state);
      if (object !== undefined && state !== "same") wanted.push({ path, object });
    }
    const byObject = Map.groupBy(wanted, ({ object }) => object);
    for await (const [object, bytes] of readBlobs(this.#git, [...byObject.keys()])) {
      for (const { path } of byObject.get(object) ?? []) {
        this.#loaded.set(path, await this.#interpret(path, bytes));
      }
    }
  }

  #holds(path: string, object: string): boolean {
    const location = `${this.#code.store.root}/${path}`;
    const info = lstatIfPresent(location);
    if (info?.isSymlink) {
      return isBlob(new TextEncoder().encode(Deno.readLinkSync(location)), object);
    }
    if (!info?.isFile || info.size > MAX_FILE_BYTES) return false;
    const file = this.#code.files.at(path);
    return file !== undefined && "hash" in file && isBlob(Deno.readFileSync(location), object);
  }

  async #interpret(path: string, bytes: Uint8Array): Promise<AtBase> {
    const text = languageOf(path) ? decodeText(bytes) : undefined;
    const hash = text === undefined ? bytesHash(bytes) : textHash(text);
    const now = this.#code.files.at(path);
    if (now && "hash" in now && now.hash === hash) return "same";
    const outline = text === undefined
      ? undefined
      : this.#code.outlineByKey(await parseText(this.#code.store.vault.db, path, text));
    const byBytes = { bytes: bytesFingerprint(bytesHash(bytes)) };
    if (outline && "symbols" in outline) {
      return { ...byBytes, fingerprint: outline.fingerprint, outline };
    }
    const byTokens = hasEssence(path)
      ? await tokensFingerprint(path, decodeText(bytes))
      : undefined;
    return { ...byBytes, fingerprint: byTokens ?? bytesFingerprint(hash) };
  }
}
