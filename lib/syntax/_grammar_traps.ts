/**
 * Valid code without semicolons that the TypeScript and JavaScript grammars get wrong. The parser
 * is shown a text of the same length that it gets right, while nodes keep reading the real one.
 * Go's grammar builds the right tree for such code, but reports an error in it.
 */
import type { Node, Tree } from "web-tree-sitter";

/** A line that starts with `in_stock` or `in:` is taken for the operator `in`. */
const NAME_LIKE_IN = /in(?=[\d_$]|\??:)(?<=\sin)/g;
/** `<T>(a: T): T` and `[key: string]: T` are taken to continue the type on the line before. */
const SIGNATURE_LINE = /^\s+(<([A-Z]\w*( extends| =|,|>\()|const |$)|\[\w+: )/;
const COMMENT_OR_BLANK_LINE = /^\s*(\/\/|\/\*|\*|$)/;
const ENDS_A_TYPE = /([\w\])}'"`]|[^=]>|^>)$/;

/** Always safe, since it only changes the case of a name's first letter. */
export function withSafeNames(text: string): string {
  return text.replace(NAME_LIKE_IN, "In");
}

/** A guess, to be tried only on text with errors: ends the member before each signature. */
export function withSeparatedSignatures(text: string): string {
  let previous = "";
  return text.split("\n").map((line) => {
    if (COMMENT_OR_BLANK_LINE.test(line)) return line;
    const needsSeparator = SIGNATURE_LINE.test(line) && ENDS_A_TYPE.test(previous);
    previous = line.split(" //")[0].trimEnd().slice(-2);
    return needsSeparator ? `;${line.slice(1)}` : line;
  }).join("\n");
}

/** How much of a tree's text lies in error nodes. */
export function damageOf({ rootNode }: Tree): number {
  if (!rootNode.hasError) return 0;
  return rootNode.descendantsOfType("ERROR")
    .reduce((sum, error) => sum + error.endIndex - error.startIndex, 1);
}

/** Whether Go has errors other than the `;` that may be left out before the `)` of a group. */
export function hasGoErrors(root: Node): boolean {
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.isError) return true;
    const broken = node.children.filter((child) => child.hasError);
    if (broken.length === 0 && !lacksOnlyLastSemicolon(node)) return true;
    for (const child of broken) pending.push(child);
  }
  return false;
}

/** The missing token is hidden, so its place shows only by every other one being there. */
function lacksOnlyLastSemicolon(group: Node): boolean {
  if (group.type !== "const_declaration" && group.type !== "var_spec_list") return false;
  const parts = group.children.filter((child) => !child.isExtra);
  return parts.at(-1)?.type === ")" && parts.every((part, at) => {
    const next = parts[at + 1];
    return !part.isNamed || !next?.isNamed || next.startPosition.row > part.endPosition.row;
  });
}
