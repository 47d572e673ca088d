/** A project's documents, read and cut into blocks only when they are asked for. */

import { publicChange } from "../../../../lib/changes/change.ts";
import type { Block } from "../../../../lib/documents/blocks.ts";
import { currentBlocksOf } from "../../../../lib/documents/current.ts";
import type { Catalogue, DocumentFile } from "../../../../lib/documents/catalogue.ts";
import { maskCredentials } from "../../../../lib/text/secrets.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import { MIB } from "../../../../lib/files/text.ts";
import type { OutdatedPassage } from "../../result.ts";

const MAX_LENGTH = 4 * MIB;
const MAX_QUOTED = 1000;

/** The outdated passages, and the documents that were not looked at. */
export interface Outdated {
  passages: OutdatedPassage[];
  leftOut: Catalogue["leftOut"];
}

/** One document with its text. */
export class Page {
  #blocks: Block[] | undefined;
  #lines: string[] | undefined;

  constructor(readonly file: DocumentFile, readonly text: string) {}

  /** The blocks that claim to hold today. */
  async blocks(): Promise<Block[]> {
    return this.#blocks ??= await currentBlocksOf(this.file.path, this.text);
  }

  /** A line as it is written. */
  lineText(line: number): string {
    return (this.#lines ??= this.text.split("\n"))[line - 1] ?? "";
  }

  /** A line as an outdated passage. */
  passage(
    line: number,
    { reason, change, corrected }: Pick<OutdatedPassage, "reason" | "change" | "corrected">,
  ): OutdatedPassage {
    const text = this.lineText(line);
    const isShort = text.length <= MAX_QUOTED;
    return {
      path: this.file.path,
      line,
      text: maskCredentials(isShort ? text : `${text.slice(0, MAX_QUOTED).toWellFormed()}…`).trim(),
      reason,
      change: change && publicChange(change),
      ...corrected !== undefined && isShort && { corrected: maskCredentials(corrected).trim() },
    };
  }
}

/** The documents one by one, so that no more than one is in memory. */
export function* pagesOf(tree: FileTree, documents: readonly DocumentFile[]): Generator<Page> {
  for (const file of documents) {
    const text = tree.read(file.path);
    if (text !== undefined && text.length <= MAX_LENGTH) yield new Page(file, text);
  }
}

/** One passage for each line, sorted by place. Dead references on one line are told together. */
export function inOrder(passages: readonly OutdatedPassage[]): OutdatedPassage[] {
  const byLine = Map.groupBy(passages, ({ path, line }) => `${path}:${line}`);
  return [...byLine.values()].map(([first, ...others]) => {
    const further = others.filter(({ change }) => change === null && first.change === null);
    const reasons = new Set([first, ...further].map(({ reason }) => reason));
    return { ...first, reason: [...reasons].join(" ") };
  }).sort((a, b) => a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);
}
