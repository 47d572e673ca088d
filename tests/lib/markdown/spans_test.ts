import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { writeSpans } from "../../../lib/markdown/spans.ts";

type Node = { value?: string; type: string; children?: Node[] };

function shown(node: Node): string {
  if (node.type === "html") return "";
  return node.value ?? (node.children ?? []).map(shown).join("");
}

Deno.test("a Markdown parser shows exactly the text of any spans", async () => {
  const unit = fc.constantFrom(..."ab1 *_`[]()<>\\!#-.:&".split(""));
  const span = fc.record({
    text: fc.string({ unit, maxLength: 6 }),
    bold: fc.boolean(),
    italic: fc.boolean(),
    code: fc.boolean(),
    href: fc.constantFrom(undefined, undefined, "https://a.example"),
  });
  const squeezed = (text: string) => text.replaceAll(" ", "");
  await fc.assert(
    fc.property(fc.array(span, { maxLength: 4 }), (spans) => {
      const markdown = writeSpans(spans).trim();
      const text = spans.map(({ text }) => text).join("");
      assert.equal(squeezed(shown(fromMarkdown(markdown))), squeezed(text), markdown);
    }),
    { seed: 4, numRuns: 2000 },
  );
});

Deno.test("emphasis spans its runs and its lines, and a script is no link", () => {
  const spans = [
    { text: "a\nb ", bold: true },
    { text: "c", bold: true, italic: true },
    { text: " d", href: "javascript:alert(1)" },
  ];
  assert.equal(writeSpans(spans), "**a**\n**b *c*** d");
});
