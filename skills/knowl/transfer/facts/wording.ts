/** How a fact reads as an atom. */

import { escapeText, inlineCode } from "../../../../lib/markdown/write.ts";
import { oneLine, printable } from "../../../../lib/terminal/text.ts";
import type { Atom, Category } from "../../atoms/atom.ts";
import type { Fact } from "./read.ts";

const MAX_TITLE = 200;
/** Escaped, it must still fit an atom's field. */
const MAX_CONTENT = 9000;

const CATEGORY_OF_TYPE = new Map<string, Category>([
  ["business_rule", "constraint"],
  ["decision", "decision"],
]);

/** Other extractors' facts are prose already. */
const SENTENCES = new Map<string, (name: string, content: string) => string>([
  ["api-paths", (_name, content) => `The application serves ${inlineCode(content)}.`],
  ["route-guards", (name, content) => `${escapeText(name)}: ${inlineCode(content)}.`],
  ["enum-constants", (name, content) => `${inlineCode(name)} is ${inlineCode(content)}.`],
  ["contracts", (name, content) => `${inlineCode(name)} is ${inlineCode(content)}.`],
  ["schemas", (name, content) => `${inlineCode(name)} is stored as: ${inlineCode(content)}.`],
  ["settings", (name, content) => `${inlineCode(name)} is set to ${inlineCode(content)}.`],
  ["validation-rules", (name, content) => `${inlineCode(name)} must be: ${inlineCode(content)}.`],
  ["test-descriptions", (name) => `A test checks: ${escapeText(name)}.`],
]);

export function wordingOf(fact: Fact): Pick<Atom, "category" | "title" | "content" | "tags"> {
  const { type, extractor, domain } = fact;
  const title = oneLine(fact.name.trim() || fact.id, MAX_TITLE);
  const text = printable(fact.content).trim() || title;
  const content = text.length > MAX_CONTENT
    ? `${text.slice(0, MAX_CONTENT).toWellFormed()}…`
    : text;
  return {
    category: extractor === "diagrams" ? "architecture" : CATEGORY_OF_TYPE.get(type) ?? "fact",
    title,
    content: SENTENCES.get(extractor)?.(title, content) ?? escapeText(content),
    // A tag with a dot or a slash would cite a path.
    tags: [domain, extractor].map((tag) => oneLine(tag.replace(/[./\\]/g, "-"), MAX_TITLE)),
  };
}
