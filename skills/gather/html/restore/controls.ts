/** Controls and icons that say something, as text. */

import { type Element, find, findAll, isElement, lineage, textOf } from "../tree.ts";

const MOST_CHOICES = 30;
/** A shorter label on a button that unfolds something is "Menu" or "Show more", not a question. */
const SHORTEST_QUESTION = 16;

/** Opens folded sections, and spells out the fields of forms and the icons in tables. */
export function restoreControls(body: Element): void {
  const byId = new Map(
    findAll(body, (it) => !!it.attributes.id).map((it) => [it.attributes.id, it]),
  );
  for (const element of findAll(body, () => true)) {
    const { tag, attributes } = element;
    if (tag === "td") spellIcon(element);
    else if (tag === "select" && isInForm(element)) listChoices(element);
    else if ("aria-expanded" in attributes || "aria-controls" in attributes) {
      if ("aria-haspopup" in attributes || textOf(element).length < SHORTEST_QUESTION) continue;
      if (tag === "button") element.tag = "div";
      const panel = byId.get(attributes["aria-controls"]);
      if (panel) panel.attributes.hidden = "until-found";
    }
  }
}

/** Whether it is a field of a form that is there to be read, unlike a search box. */
function isInForm(field: Element): boolean {
  return lineage(field).some(({ tag }) => tag === "fieldset" || tag === "label") ||
    field.parent!.children.slice(0, 20).some((it) => isElement(it) && it.tag === "label");
}

function listChoices(select: Element): void {
  const choices = findAll(select, ({ tag }) => tag === "option").map(textOf).filter(Boolean);
  const rest = choices.length > MOST_CHOICES ? [`and ${choices.length - MOST_CHOICES} more`] : [];
  select.tag = "label";
  select.children = choices.length
    ? [` (${[...choices.slice(0, MOST_CHOICES), ...rest].join(" / ")}) `]
    : [];
}

/** A tick or a cross is often all that a cell holds. */
function spellIcon(cell: Element): void {
  if (textOf(cell) || find(cell, ({ tag }) => /^(img|input|button|a|table)$/.test(tag))) return;
  const icon = find(
    cell,
    ({ tag, attributes }) =>
      /^(svg|i)$/.test(tag) || "aria-label" in attributes || "title" in attributes,
  );
  if (!icon) return;
  const { "aria-label": label, title, "data-icon": name, class: classes = "" } = icon.attributes;
  const named = /\b(?:fa|bi|icon|lucide|octicon|mdi)-(?!solid|regular|light|fw|lg)([a-z-]+)/.exec(
    classes,
  )?.[1];
  cell.children = [label || title || `(${name ?? named ?? "icon"})`];
}
