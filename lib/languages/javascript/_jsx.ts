import { stringToken, stringValue, type Syntax } from "../../syntax/tree/syntax.ts";

const TEXT = new Set(["jsx_text", "html_character_reference"]);

/**
 * An element with its text as it is rendered: `{" "}` is a space, and line breaks are layout. So
 * are spaces just inside its tags, which deno fmt removes.
 */
export function jsxElement(node: Syntax, source: string): Syntax {
  const children: Syntax[] = [];
  let text = "";
  let position = node.start;
  for (const child of node.children) {
    if (TEXT.has(child.type)) continue;
    text += renderedText(source.slice(position, child.start));
    position = child.end;
    const blank = blankIn(child);
    if (blank !== undefined) {
      text += blank;
      continue;
    }
    if (children.length === 1) text = text.replace(/^ +/, "");
    if (child.field === "close_tag" && text.endsWith(" ")) text = text.trimEnd();
    if (text !== "") children.push(stringToken(text.replace(/ {2,}/g, " "), child));
    children.push(child);
    text = "";
  }
  return node.adopt(children);
}

/** An attribute's string has entities for its quotes, and no backslash escapes. */
export function jsxAttribute(node: Syntax, source: string): Syntax {
  const value = node.find("string");
  if (!value) return node;
  const raw = source.slice(value.start + 1, value.end - 1);
  value.text = stringToken(raw.replaceAll("&quot;", '"').replaceAll("&apos;", "'"), value).text;
  return node;
}

/** White space that holds a line break vanishes at either end, and is one space in between. */
function renderedText(raw: string): string {
  return raw.replace(/[ \t\n]+/g, (space, offset: number) => {
    const isAtEnd = offset === 0 || offset + space.length === raw.length;
    return isAtEnd && space.includes("\n") ? "" : " ";
  });
}

/** The text of `{" "}`, or of braces that held only a comment. */
function blankIn({ type, children }: Syntax): string | undefined {
  if (type !== "jsx_expression") return undefined;
  if (children.length === 2) return "";
  const value = stringValue(children[1]);
  return value === " " || value === "" ? value : undefined;
}
