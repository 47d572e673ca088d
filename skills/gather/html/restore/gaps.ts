/** Marks for what a reader sees and Markdown cannot hold. */

import { counted } from "../../../../lib/terminal/text.ts";
import { type Element, findAll, lineage, textOf } from "../tree.ts";

const EMBEDS = new Map([
  ["iframe", "embedded page"],
  ["object", "embedded file"],
  ["embed", "embedded file"],
  ["video", "video"],
  ["audio", "recording"],
  ["canvas", "drawing"],
]);
/** Anything narrower is an icon or a tracker. */
const NARROWEST = 100;

/** A mark for a block that is not kept. */
export function createGap(kind: string): Element {
  return { tag: "#gap", attributes: { kind }, children: [] };
}

/** Turns `element` into a mark within its sentence. */
export function leaveBlank(element: Element, kind: string): void {
  Object.assign(element, createGap(kind), { tag: "#blank" });
}

/** The mark keeps the attributes by which the element is known to be hidden or an advertisement. */
function leaveOut(element: Element, kind: string, detail: { src?: string; labels?: string }): void {
  const { class: classes, id, hidden, style } = element.attributes;
  Object.assign(element, createGap(kind));
  Object.assign(element.attributes, { class: classes, id, hidden, style }, detail);
}

/** Marks players, frames and drawings. The labels of a drawing are kept as text. */
export function markEmbeds(body: Element): void {
  for (const element of findAll(body, ({ tag }) => EMBEDS.has(tag) || tag === "svg")) {
    const { tag, attributes } = element;
    if (/^\d+(px)?$/.test(attributes.width ?? "") && parseInt(attributes.width!) < NARROWEST) {
      continue;
    }
    if (tag === "svg") {
      markDrawing(element);
      continue;
    }
    const [source] = findAll(element, (it) => it.tag === "source");
    const src = attributes["data-src"] ?? attributes.src ?? attributes.data ??
      source?.attributes.src;
    // A frame with no address is filled by a script, as a rule with advertising.
    if (tag !== "iframe" || /^(https?:|\/|\w+[./])/.test(src ?? "")) {
      leaveOut(element, EMBEDS.get(tag)!, { src });
    }
  }
}

function markDrawing(svg: Element): void {
  if (svg.attributes["aria-hidden"] === "true") return;
  if (lineage(svg.parent!).some(({ tag }) => /^(a|button|svg)$/.test(tag))) return;
  const labels = findAll(svg, ({ tag }) => tag === "text" || tag === "foreignObject")
    .map(textOf).filter(Boolean);
  if (labels.length < 2 && svg.parent!.tag !== "figure") return;
  leaveOut(svg, "drawing", { labels: labels.join("; ") });
}

/** A note for each kind of thing that is marked in `content`. */
export function notesOnGaps(content: Element): string[] {
  const marks = findAll(content, ({ tag }) => tag === "#gap" || tag === "#blank");
  return [...Map.groupBy(marks, ({ attributes }) => attributes.kind!)]
    .map(([kind, { length }]) => `Left out, and marked in place: ${counted(length, kind)}`);
}
