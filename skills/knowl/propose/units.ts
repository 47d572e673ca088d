/** A document's prose in units: a paragraph or a list item, with whatever is nested in it. */

import type { Block } from "../../../lib/documents/blocks.ts";
import { sentencesOf } from "./wording.ts";

export interface Unit {
  block: Block;
  children: Unit[];
}

/** The outermost units. A paragraph holds the list after it only if it announces that list. */
export function unitsOf(blocks: readonly Block[]): Unit[] {
  const units: Unit[] = [];
  let open: Unit[] = [];
  for (const block of blocks.filter(isProse)) {
    const [lead] = block.leads;
    const depth = open.findLastIndex((it) => lead !== undefined && it.block.text.endsWith(lead));
    const holder: Unit | undefined = open[depth];
    const unit = { block, children: [] };
    const isHeld = holder && (holder.block.kind === "item" || announces(holder.block.text));
    (isHeld ? holder.children : units).push(unit);
    open = [...open.slice(0, depth + 1), unit];
  }
  return units;
}

/** As Markdown, without a sentence that only announces a sample. */
export function textOf(unit: Unit): string {
  const nested = unit.children.map(textOf).filter(Boolean)
    .map((text) => `- ${text.replaceAll("\n", "\n  ")}`);
  const sentences = sentencesOf(
    unit.block.text.replace(/^\[[ x]\] |^\[![A-Z]+\]|^!!! .*|\[\]\([^()]*\)/g, ""),
  );
  if (nested.length === 0 && announces(unit.block.text)) sentences.pop();
  return [sentences.join(" "), ...nested].join("\n").trim();
}

export function lastLineOf({ block, children }: Unit): number {
  const last = children.at(-1);
  return last ? lastLineOf(last) : block.line + block.text.split("\n").length - 1;
}

/** Whole paragraphs from the start, then whole sentences, as far as they fit in `limit`. */
export function opening(units: readonly Unit[], limit: number): string {
  let text = "";
  for (const unit of units) {
    const own = textOf(unit);
    if (own === "") continue;
    const added = unit.block.kind === "item" ? `\n- ${own.replaceAll("\n", "\n  ")}` : `\n\n${own}`;
    if (text.length + added.length > limit) return text.trim() || cut(added.trim(), limit);
    text += added;
  }
  return text.trim();
}

function cut(text: string, limit: number): string {
  return /^[^]*(?:[.!](?=\s)|(?=\n))/.exec(text.slice(0, limit))?.[0].trim() ?? "";
}

/** Not a line of a diagram, nor the definition of a link. */
function isProse({ kind, language, text }: Block): boolean {
  return (kind === "item" || kind === "paragraph") && !language && !/^\[[^\]]+\]: /.test(text);
}

function announces(text: string): boolean {
  return /:[*_]*$/.test(text.trim());
}
