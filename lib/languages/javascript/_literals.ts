/** Canonical spellings of literals and of the text in JSX. */
import { unescape } from "../../syntax/tree/literals.ts";
import { stringToken, stringValue, type Syntax, token } from "../../syntax/tree/syntax.ts";

/** Templates in these languages are laid out by prettier like the code round them. */
const FORMATTED_TAG = /^(css|keyframes|createGlobalStyle|styled|gql|graphql|html)$/;

/** A string by its value. */
export function string(node: Syntax): Syntax {
  return stringToken(unescape(node.text.slice(1, -1)), node);
}

/** A number by its value: the language has one kind of them, besides `1n`. */
export function number(node: Syntax): Syntax {
  const text = node.text.replaceAll("_", "").toLowerCase();
  const isPlain = !text.endsWith("n") && !/^0\d/.test(text);
  return token(isPlain ? String(Number(text)) : text, node, "number");
}

/** A regular expression with its flags in order. */
export function regex(node: Syntax): Syntax {
  const end = node.text.lastIndexOf("/") + 1;
  return token(node.text.slice(0, end) + [...node.text.slice(end)].sort().join(""), node, "regex");
}

/** A template as its raw texts and its substitutions in turn. */
export function template(node: Syntax, source: string): Syntax {
  const children: Syntax[] = [];
  let position = node.start;
  for (const part of node.filter("template_substitution", "ERROR")) {
    children.push(token(source.slice(position, part.start), node, "template_text"), part);
    position = part.end;
  }
  return node.adopt([...children, token(source.slice(position, node.end), node, "template_text")]);
}

/** Makes embedded CSS, GraphQL, HTML and test tables blind to layout outside quotes. */
export function taggedTemplate(call: Syntax): Syntax {
  const argument = call.children.at(-1);
  if (argument?.type !== "template_string") return call;
  let tag = call;
  while (tag.children.length > 0) tag = tag.children[0];
  const isTable = call.children[0].get("property")?.text === "each";
  if (!isTable && !FORMATTED_TAG.test(tag.text)) return call;
  for (const part of argument.filter("template_text")) {
    part.text = part.text.replace(
      /"[^"\n]*"|'[^'\n]*'|[\s,;]+/g,
      (match) => /^["']/.test(match) ? `"${match.slice(1, -1)}"` : " ",
    ).replace(/ ?([{}():<>`|]) ?/g, "$1").replaceAll("'", '"').trim();
  }
  return call;
}

/** `{ "a": 1 }` is `{ a: 1 }`. */
export function unquoteKey(node: Syntax): Syntax {
  for (const child of node.children) {
    if (child.field !== "key" && child.field !== "name" && child.field !== "property") continue;
    const key = stringValue(child);
    if (key !== undefined) Object.assign(child, { type: "property_identifier", text: key });
  }
  return node;
}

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
