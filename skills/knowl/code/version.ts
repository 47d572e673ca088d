/** One state of a project, in which evidence and what it depends on can be looked up. */

import { languageOf } from "../../../lib/languages/table.ts";
import type { Binder } from "../../../lib/model/binder.ts";
import type { FileTree } from "../../../lib/source/file_tree.ts";
import { SourceRefused } from "../../../lib/syntax/limits.ts";
import type { Outline } from "../../../lib/syntax/outline/types.ts";
import { hasEssence } from "../../../lib/text/essence.ts";
import type { Target } from "../evidence/locator.ts";
import { Parts } from "../evidence/parts/find.ts";
import type { RangeAnchor } from "../evidence/parts/lines.ts";
import { bytesFingerprint, textHash, tokensFingerprint } from "./content.ts";
import { findDeclaration } from "./declarations.ts";

/** The lines that a file, a symbol or a part takes up, and what they mean. */
export interface Region extends Target {
  line: number;
  endLine: number;
  fingerprint: string;
}

export type OutlineSource = (path: string) => Promise<Outline | undefined>;

/** Everything is worked out on demand and only once. */
export class CodeVersion {
  readonly #remembered = new Map<string, unknown>();

  /** `outlines` spares parsing where they are known already. */
  constructor(readonly tree: FileTree, private readonly outlines?: OutlineSource) {}

  once<T>(name: string, compute: () => T): T {
    if (!this.#remembered.has(name)) this.#remembered.set(name, compute());
    return this.#remembered.get(name) as T;
  }

  text(path: string): string | undefined {
    return this.once(
      `text ${path}`,
      () => this.tree.read(path)?.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"),
    );
  }

  lines(path: string): readonly string[] {
    return this.once(`lines ${path}`, () => this.text(path)?.split("\n") ?? []);
  }

  outline(path: string): Promise<Outline | undefined> {
    return this.once(`outline ${path}`, async () => {
      if (!languageOf(path)) return undefined;
      if (this.outlines) return await this.outlines(path);
      const text = this.text(path);
      const { outlineText } = await import("../../../lib/syntax/outline.ts");
      try {
        return text === undefined ? undefined : await outlineText(path, text);
      } catch (error) {
        if (!(error instanceof SourceRefused)) throw error;
      }
    });
  }

  parts(path: string): Parts | undefined {
    const text = this.text(path);
    return text === undefined
      ? undefined
      : this.once(`parts ${path}`, () => new Parts({ path, text }));
  }

  /** The binder for the language of `path`. Other languages' grammars are not loaded. */
  binder(path: string): Promise<Binder> {
    const language = languageOf(path);
    return this.once(`binder ${language?.name}`, async () => {
      const { Binder } = await import("../../../lib/model/binder.ts");
      const { sourcesOf } = await import("../../../lib/model/sources.ts");
      const own = this.tree.list().filter((file) => languageOf(file) === language);
      const files = own.length > 0 ? own : [path];
      return new Binder(
        await sourcesOf({ list: () => files, read: (file) => this.text(file) }),
      );
    });
  }

  /** Where `target` is. A range of lines is found by its `anchor`. */
  async region({ path, name }: Target, anchor?: RangeAnchor): Promise<Region | undefined> {
    const outline = await this.outline(path);
    const declaration = outline && name !== undefined && findDeclaration(outline, name);
    if (declaration) {
      const { line, endLine = line, fingerprint } = declaration;
      return { path, name, line, endLine, fingerprint };
    }
    const text = this.text(path);
    if (text === undefined) return undefined;
    if (name === undefined) {
      const fingerprint = outline?.fingerprint ??
        (hasEssence(path) ? await tokensFingerprint(path, text) : undefined) ??
        bytesFingerprint(textHash(text));
      return { path, line: 1, endLine: this.lines(path).length, fingerprint };
    }
    const part = await this.parts(path)!.find(name, anchor);
    return part && "line" in part ? { path, ...part } : undefined;
  }
}
