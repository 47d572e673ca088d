/** Content that the source holds in one place and a browser shows in another. */

import { checkDepth } from "../parse.ts";
import { adopt, childElements, type Element, findAll, isElement, lineage } from "../tree.ts";

/** Puts streamed sections and shadow trees where a reader sees them. */
export function placeDeferred(body: Element): void {
  placeStreamed(body);
  checkNesting(body, 0);
  findAll(body, ({ tag, attributes }) => tag === "template" && "shadowrootmode" in attributes)
    .forEach(fillSlots);
  checkNesting(body, 0);
}

/** React sends a late section as a hidden `S:n`, to stand in for the template `B:n` or `P:n`. */
function placeStreamed(body: Element): void {
  const marked = findAll(body, ({ attributes }) => /[BPS]:[\da-f]+$/.test(attributes.id ?? ""));
  const byId = new Map(marked.map((element) => [element.attributes.id, element]));
  const filled = new Set<Element>();
  for (const template of marked.filter(({ tag }) => tag === "template")) {
    const id = template.attributes.id!.replace(/[BP](?=:\w+$)/, "S");
    const section = byId.get(id);
    const place = lineage(template);
    if (!section || place.includes(section)) continue;
    checkDepth(place.length);
    if (/B:\w+$/.test(template.attributes.id!)) filled.add(template);
    template.tag = "span";
    adopt(template, section.children);
    section.children = [];
    byId.delete(id);
  }
  for (const holder of new Set([...filled].map(({ parent }) => parent!))) {
    const isClosed = childElements(holder).some(({ tag }) => tag === "#boundary");
    if (isClosed) dropFallbacks(holder, filled);
  }
}

/** What shows while a section loads runs from its template to the comment that closes it. */
function dropFallbacks(holder: Element, filled: Set<Element>): void {
  let open = 0;
  holder.children = holder.children.filter((node) => {
    if (!isElement(node)) return open === 0;
    if (open === 0) {
      if (filled.has(node)) open = 1;
      return true;
    }
    if (node.tag === "#boundary") open += node.attributes.data === "/$" ? -1 : 1;
    return false;
  });
}

/** A shadow tree shows its host's children in the slots that they name. */
function fillSlots(shadow: Element): void {
  const host = shadow.parent!;
  const bySlot = Map.groupBy(
    host.children.filter((node) => node !== shadow),
    (node) => (isElement(node) && node.attributes.slot) || "",
  );
  for (const slot of findAll(shadow, ({ tag }) => tag === "slot")) {
    const name = slot.attributes.name ?? "";
    adopt(slot, bySlot.get(name) ?? slot.children);
    bySlot.delete(name);
  }
  shadow.tag = "span";
  adopt(host, [shadow, ...[...bySlot.values()].flat()]);
}

function checkNesting(element: Element, depth: number): void {
  checkDepth(depth);
  for (const child of childElements(element)) checkNesting(child, depth + 1);
}
