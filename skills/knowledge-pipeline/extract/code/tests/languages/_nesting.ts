/** Works out what encloses what from offsets, since asking a node for its parent is costly. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { type Expression, operandsOf } from "../../values/expression.ts";
import { render } from "../../values/render.ts";

/** The suites that are open at some point of a file read from top to bottom. */
export class Nesting {
  readonly #open: { title: string; end: number }[] = [];

  /** The titles of the suites around `node`. */
  around(node: SyntaxNode): string[] {
    while ((this.#open.at(-1)?.end ?? Infinity) <= node.startIndex) this.#open.pop();
    return this.#open.map(({ title }) => title);
  }

  /** Makes `node` a suite, and gives its whole path. */
  enter(node: SyntaxNode, title: string): string[] {
    const titles = [...this.around(node), title];
    this.#open.push({ title, end: node.endIndex });
    return titles;
  }
}

/** A title that is text, with `${name}` for the parts known only at run time. */
export function titleOf(value: Expression): string | undefined {
  if (typeof value === "string") return value.trim() === "" ? undefined : value;
  const parts = partsOfText(value);
  if (!parts.some((part) => typeof part === "string" && part.trim() !== "")) return undefined;
  return parts.map((part) => typeof part === "string" ? part : `\${${render(part)}}`).join("");
}

function partsOfText(value: Expression): Expression[] {
  return (operandsOf(value, "text") ?? operandsOf(value, "+"))?.flatMap(partsOfText) ?? [value];
}
