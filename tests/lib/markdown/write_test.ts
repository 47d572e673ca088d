import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { codeBlock, escapeLine, table } from "../../../lib/markdown/write.ts";

const parser = new MarkdownIt({ html: true });
const markup = fc.array(
  fc.constantFrom(..."\\`*_[]()<>~#-+=|!&; \na1.".split(""), "```", "&amp;", "<b>", "1. ", "---"),
  { maxLength: 12 },
).map((pieces) => pieces.join(""));
const SEEDED = { seed: 1, numRuns: 1000 };
const asLine = (text: string) => parser.utils.escapeHtml(text.replace(/\s+/g, " ").trim());

Deno.test("escaped text renders as itself, in a paragraph and in a table", async () => {
  await fc.assert(
    fc.property(markup.filter((text) => text.trim() !== ""), (text) => {
      assert.equal(parser.render(escapeLine(text)), `<p>${asLine(text)}</p>\n`);
      const rendered = parser.render(table(["h"], [[escapeLine(text)]]));
      assert.ok(rendered.includes(`<td>${asLine(text)}</td>`), rendered);
    }),
    SEEDED,
  );
});

Deno.test("code cannot close its own fence", async () => {
  await fc.assert(
    fc.property(markup, (code) => {
      assert.deepEqual(parser.parse(codeBlock(code), {}).map(({ type }) => type), ["fence"]);
    }),
    SEEDED,
  );
});
