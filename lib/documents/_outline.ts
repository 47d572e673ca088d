import type { Block } from "./blocks.ts";

/** Every block below carries these words, so an endless heading must not count in full. */
const MAX_LABEL = 300;
const MAX_LEADS = 4;

/** Cuts what nobody reads, such as an inlined image, and on which a search would take very long. */
export function clipped(text: string): string {
  if (!/^.{401}/m.test(text)) return text;
  return text.replace(/(?<!\S)(\S{400})\S+|(?<![^\S\n])([^\S\n]{400})[^\S\n]+/g, "$1$2")
    .replace(/^(.{10000}).+/gm, "$1");
}

/** Gathers blocks, and gives each the headings and leads that are open where it stands. */
export class Outline {
  readonly blocks: Block[] = [];
  #headings: { level: number; text: string }[] = [];
  #holders: { indent: number; kind: Block["kind"]; text: string }[] = [];

  heading(text: string, { level, line }: { level: number; line: number }): void {
    this.close(level);
    this.add({ kind: "heading", text, line }, 0);
    this.#headings.push({ level, text: text.trim().slice(0, MAX_LABEL) });
    this.#holders = [];
  }

  /** Ends the sections of this level and below. */
  close(level: number): void {
    this.#headings = this.#headings.filter((heading) => heading.level < level);
    this.#holders = [];
  }

  /** A paragraph leads into the list, table or code after it, even at its own indentation. */
  add(block: Omit<Block, "headings" | "leads">, indent: number): void {
    const holders = this.#holders.filter((holder) =>
      holder.indent < indent ||
      (holder.indent === indent && holder.kind === "paragraph" && block.kind !== "paragraph")
    ).slice(-MAX_LEADS);
    const leads = holders.map(({ text }) => text).reverse();
    if (block.text.trim() === "") return;
    this.blocks.push({
      ...block,
      text: clipped(block.text),
      leads,
      headings: this.#headings.map(({ text }) => text),
    });
    this.#holders = [...holders, { indent, kind: block.kind, text: block.text.slice(-MAX_LABEL) }];
  }
}
