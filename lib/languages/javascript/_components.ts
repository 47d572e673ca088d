/** Vue's and Svelte's components, which hold scripts among markup and styles. */
import { blanked } from "../../text/lines.ts";

const COMPONENT = /\.(vue|svelte)$/i;
/** A script opens at the start of a line. One that is indented belongs to the page, as in a `<head>`. */
const SCRIPT_OR_COMMENT =
  /<!--[^]*?(?:-->|$(?![^]))|^(<script(?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?(?<!\/)>)([^]*?)(<\/script\s*>|$(?![^]))/gm;
const STYLE = /<style\b[^]*?(?:<\/style>|$)/g;

/** A component with all but its scripts blanked, so that they keep their lines. Other files stay. */
export function scriptsOf(text: string, path: string): string {
  if (!COMPONENT.test(path)) return text;
  let shown = "";
  for (const { 1: opening, 2: script, index } of text.matchAll(SCRIPT_OR_COMMENT)) {
    if (opening) shown += blanked(text.slice(shown.length, index + opening.length)) + script;
  }
  return shown + blanked(text.slice(shown.length));
}

/** What a component says outside its scripts, without comments and layout. */
export function markupOf(text: string, path: string): string | undefined {
  if (!COMPONENT.test(path)) return undefined;
  return text.replace(SCRIPT_OR_COMMENT, (_, opening = "") => opening)
    .replace(
      STYLE,
      (style) => style.replace(/\/\*[^]*?(?:\*\/|$)/g, "").replace(/([:;,])\s+/g, "$1"),
    )
    .replace(/\s+/g, (space) => space.includes("\n") ? "\n" : " ")
    .replace(/\s?(\/?>|[<{}()[\]])\s?/g, "$1")
    .replace(/(?<==")\n|\n(?="[\s/>])/g, "")
    .replace(/\/(?=>)|\b0(?=\.\d)/g, "")
    .replaceAll("'", '"')
    .replace(/[,;](?=[)\]}])/g, "")
    .replaceAll("\n", " ")
    .trim();
}
