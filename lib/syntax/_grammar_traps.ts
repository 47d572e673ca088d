/**
 * Valid code without semicolons that the TypeScript and JavaScript grammars get wrong. The parser
 * is shown a text of the same length that it gets right, while nodes keep reading the real one.
 */
import type { Tree } from "web-tree-sitter";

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
