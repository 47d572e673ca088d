/** What a loaded page looks like: its picture, its controls, and whether it fits the screen. */

import { Buffer } from "node:buffer";
import { oneLine } from "../../../lib/terminal/text.ts";
import type { Session } from "./connection.ts";

const MAX_CONTROLS = 500;
const LISTED_ROLES =
  /^(heading|link|button|textbox|searchbox|checkbox|radio|switch|combobox|slider|spinbutton|tab|menuitem|dialog|alert)$/;

/** Runs in the page. The first element that reaches furthest right is most often the cause. */
const OVERFLOW_SCRIPT = `(() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth + 1) return "";
  const right = (element) => element.getBoundingClientRect().right;
  const widest = [...document.querySelectorAll("body *")].reduce(
    (best, element) => right(element) > right(best) && right(element) <= scrollWidth + 1 ? element : best,
    document.body,
  );
  const name = widest.localName + (widest.id ? "#" + widest.id : "") +
    [...widest.classList].slice(0, 3).map((name) => "." + name).join("");
  return "The page is " + scrollWidth + " px wide in a viewport of " + clientWidth + " px: " + name;
})()`;

/** A PNG of the viewport. */
export async function screenshot(tab: Session): Promise<Uint8Array> {
  const { data } = await tab.send("Page.captureScreenshot", { format: "png" });
  return Buffer.from(data, "base64");
}

/** The headings and controls of the accessibility tree, one on a line. */
export async function controls(tab: Session): Promise<string> {
  const { nodes } = await tab.send("Accessibility.getFullAXTree");
  return nodes.filter(({ ignored, role }) => !ignored && LISTED_ROLES.test(role?.value ?? ""))
    .slice(0, MAX_CONTROLS).map(({ role, name, properties }) => {
      const isDisabled = properties?.some(({ name, value }) => name === "disabled" && value.value);
      return `${role?.value} "${oneLine(name?.value ?? "", 200)}"${
        isDisabled ? " disabled" : ""
      }\n`;
    }).join("");
}

/** Says how far the page is wider than its viewport, and names the element; empty if it fits. */
export async function overflow(tab: Session): Promise<string> {
  const { result } = await tab.send("Runtime.evaluate", { expression: OVERFLOW_SCRIPT });
  return typeof result.value === "string" ? result.value : "";
}
