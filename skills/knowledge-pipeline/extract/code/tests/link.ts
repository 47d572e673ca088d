/** Turns tests into facts. */
import { shorten } from "../../../../../lib/model/render.ts";
import { maskCredentials } from "../../../../../lib/text/secrets.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";
import type { RawFact } from "../../../fact.ts";
import type { FileLinker } from "../extractor.ts";

const MAX_TITLE_LENGTH = 300;

/** One fact for each test, named by its suite path. Tests of one name in one file are one fact. */
export const link: FileLinker = (path, project) => {
  const facts: RawFact[] = [];
  const names = new Set<string>();
  for (const { titles: written, line, symbol } of project.notes("tests", path) ?? []) {
    const titles = written.map(tidy);
    const name = titles.join(" > ");
    if (names.has(name)) continue;
    names.add(name);
    const title = titles[titles.length - 1];
    facts.push({
      type: "business_rule",
      extractor: "test-descriptions",
      source: "code-extractor",
      name,
      content: symbol?.endsWith(title) ? inWords(title) : title,
      path,
      line,
      ...symbol && { symbol },
    });
  }
  return facts;
};

function tidy(title: string): string {
  return shorten(maskCredentials(title.replace(/\s+/g, " ").trim()), MAX_TITLE_LENGTH) ||
    "(untitled)";
}

/** `test_refund_is_refused` and `TestRefundIsRefused` both say "refund is refused". */
function inWords(identifier: string): string {
  // Stored wording starts a word at the last capital of any run: `isOKNow` is "is ok now".
  const spaced = identifier.replace(/\p{Lu}\p{Ll}/gu, " $&");
  return splitIdentifier(spaced).join(" ").replace(/^test /, "") || identifier;
}
