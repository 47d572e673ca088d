/** Valid code that the grammars get wrong, respelled at the same length so that they get it right. */

import { blanked } from "../../text/lines.ts";
import type { Repair } from "../dialect.ts";

/** A line that starts with `in_stock` or `in:` is taken for the operator `in`. */
const NAME_LIKE_IN = /in(?=[\d_$]|\??:)(?<=\sin)/g;
/** `<T>(a: T): T` and `[key: string]: T` are taken to continue the type on the line before. */
const SIGNATURE_LINE = /^\s+(<([A-Z]\w*( extends| =|,|>\()|const |$)|\[\w+: )/;
const IMPORT_TYPE = /\bimport\(\s*(["'])[^"'\n]*\1\s*\)(?=\s*\.\s*(?!then\b|catch\b)[\w$])/g;
const TYPE_OF_IMPORT = /\bimport\(\s*(["'])[^"'\n]*\1\s*\)(?<=<typeof\s+import\([^()]*\))/g;
const TYPES_OF_TAG = /(?<=[\w)])<(?:[^<>`]|=>|<[^<>`]{0,200}>){1,600}>(?=`)/g;
const NEWER_KEYWORDS = new RegExp(
  [
    /\btype(?=\s*\*)(?<=\bexport\s+type)/,
    /\b(?:in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))(?<=[<,]\s*(?:in\s+out|in|out))/,
    /\boverride(?=\s)(?<=\babstract\s+override)/,
    /\bdefer(?=\s*\*)(?<=\bimport\s+defer)/,
    /\bwith\s*\{[^{}]*\}(?<=\bfrom\s*["'][^"'\n]*["']\s*with\s*\{[^{}]*\})/,
  ].map(({ source }) => source).join("|"),
  "g",
);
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

/** The grammar knows `import("./a").B` as a type only in some places, and a dotted name in all. */
export function withNamedImportTypes(text: string): string {
  const named = (type: string): string => type.replace(/[^\n]/g, "_");
  return text.replace(IMPORT_TYPE, named).replace(TYPE_OF_IMPORT, named);
}

/** The type arguments of a template's tag, as in ``sql<{ id: number }>`...` ``. */
export function withoutTypesOfTags(text: string): string {
  return text.replace(TYPES_OF_TAG, blanked);
}

/** In the text and attributes of JSX, an `&` that starts no entity. Only the parser knows which. */
export const withoutBareAmpersands: Repair = (text, errors) => {
  let shown = "";
  for (const [start, end] of errors) {
    const isNested = start < shown.length;
    if (isNested) continue;
    shown += text.slice(shown.length, start) + text.slice(start, end).replaceAll("&", "_");
  }
  return shown + text.slice(shown.length);
};

/** `export type * from`, variance on type parameters, `import defer` and a re-export's attributes. */
export function withoutNewerKeywords(text: string): string {
  return text.replace(NEWER_KEYWORDS, blanked)
    .replace(
      /(?<=\bfor\s*\(\s*)(await )?using(?= \w+ of )/g,
      (words) => "const".padEnd(words.length),
    );
}
