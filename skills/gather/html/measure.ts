/** How much text an element holds, and of which kind. */

import { collapseSpaces, type Element, isBlock, isElement, isHeading } from "./tree.ts";

/** Counts over an element and everything in it. Lengths are in characters. */
export interface Measure {
  text: number;
  /** The part of `text` within links. */
  linked: number;
  /** The part of `text` in paragraphs that read as running text. */
  prose: number;
  /** The part of `prose` that is not in a block further down. */
  ownProse: number;
  codeBlocks: number;
  /** Header cells, which tell a table of data from one used for layout. */
  headerCells: number;
  headings: number;
  images: number;
}

/** Gives the measure of any element of a tree, as it was when measured. */
export type Measures = (element: Element) => Measure;

/** A paragraph shorter than this is more likely a label than a sentence. */
const SHORTEST_PROSE = 40;
const IDEOGRAPHS = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;

/** Measures a whole tree in one pass. */
export function measureTree(root: Element): Measures {
  const measures = new Map<Element, Measure>();

  /** `paragraph` collects the text of the nearest block. */
  function visit(element: Element, paragraph: Measure, inLink: boolean): Measure {
    const { tag, attributes } = element;
    const total = emptyMeasure();
    const own = isBlock(element) ? emptyMeasure() : paragraph;
    const isLinked = inLink || (tag === "a" && attributes.href !== undefined);
    for (const child of element.children) {
      if (isElement(child)) {
        add(total, visit(child, own, isLinked));
        continue;
      }
      const length = lengthOf(child);
      for (const measure of [total, own]) {
        measure.text += length;
        if (isLinked) measure.linked += length;
      }
    }
    const readsAsProse = own.text >= SHORTEST_PROSE &&
      (own.linked < own.text * 0.6 || own.text - own.linked > SHORTEST_PROSE * 3);
    if (own !== paragraph && readsAsProse && !isHeading(element)) {
      total.ownProse = own.text - own.linked;
      total.prose += total.ownProse;
    }
    if (tag === "pre") total.codeBlocks++;
    if (tag === "th") total.headerCells++;
    if (tag === "img") total.images++;
    if (isHeading(element)) total.headings++;
    measures.set(element, total);
    return total;
  }

  visit(root, emptyMeasure(), false);
  return (element) => measures.get(element) ?? emptyMeasure();
}

/** The share of the text that is within links. */
export function linkShare({ text, linked }: Measure): number {
  return text === 0 ? 0 : linked / text;
}

/** Whether it holds code or a table of data, which extraction does not risk losing. */
export function holdsReference({ codeBlocks, headerCells }: Measure): boolean {
  return codeBlocks + headerCells > 0;
}

/** An ideograph says about as much as two letters. */
function lengthOf(text: string): number {
  const line = collapseSpaces(text);
  return line === " " ? 0 : line.length + line.length - line.replace(IDEOGRAPHS, "").length;
}

function emptyMeasure(): Measure {
  return {
    text: 0,
    linked: 0,
    prose: 0,
    ownProse: 0,
    codeBlocks: 0,
    headerCells: 0,
    headings: 0,
    images: 0,
  };
}

function add(total: Measure, part: Measure): void {
  total.text += part.text;
  total.linked += part.linked;
  total.prose += part.prose;
  total.codeBlocks += part.codeBlocks;
  total.headerCells += part.headerCells;
  total.headings += part.headings;
  total.images += part.images;
}
