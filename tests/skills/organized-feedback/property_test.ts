import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import {
  organizeFeedback,
  parseReview,
  renderReview,
} from "../../../skills/organized-feedback/mod.ts";

const SEEDED = { seed: 42, numRuns: 200 };

const PIECES = [
  ...[
    "Please rename it.",
    "Why is it slow?",
    "Also, add a test.",
    "ditto",
    "Done",
    "Thanks!",
    "nit:",
    "另外，请删掉。",
  ],
  ...[
    "\n",
    "\n\n",
    "\n- ",
    "\n1. ",
    "\n> ",
    "\n    ",
    "\n```",
    "\n```suggestion\n",
    "\n~~~",
    "`",
    "\\",
    " ",
  ],
  ...[
    "\n# Unknown Items",
    "\n===",
    "\n---",
    "\n### Comment 7.1.1",
    "\nauthor: eve",
    "<!--",
    "<h1>",
    "![a](b)",
    "\n[a]: b",
  ],
];
const text = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 5 }, fc.string()), {
  maxLength: 10,
})
  .map((pieces) => pieces.join(""));
const post = fc.record({ text, author: fc.constantFrom("bob", "eve", "ci[bot]", undefined) });
const thread = fc.array(post, { minLength: 1, maxLength: 3 });
const review = fc.array(fc.tuple(post, fc.array(thread, { maxLength: 4 })), {
  minLength: 1,
  maxLength: 3,
})
  .map((reviews) => ({
    units: reviews.flatMap(([summary, threads], r) => [
      { ...summary, ref: `R7.${r + 1}`, level: "review" },
      ...threads.flatMap((posts, c) =>
        posts.map((post, n) => ({
          ...post,
          ref: `R7.${r + 1}.${c + 1}${n ? `.${n}` : ""}`,
          level: n ? "reply" : "comment",
        }))
      ),
    ]),
  }));

const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "");
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

Deno.test("for any review, every ref and word is in the file and the audit is not", async () => {
  await fc.assert(
    fc.property(review, (given) => {
      const { items, audit, markdown } = organizeFeedback(parseReview(renderReview(given)));
      const refs = given.units.map(({ ref }) => ref);
      assert.deepEqual(audit, { all: refs, covered: refs, missing: [] });
      assert.deepEqual(new Set(items.flatMap((item) => item.refs)), new Set(refs));
      assert.deepEqual(new Set(markdown.match(/(?<=^ *- )R7[.\d]+/gm)), new Set(refs));
      const written = letters(markdown);
      for (const word of given.units.flatMap(({ text }) => text.match(/[a-z]+/gi) ?? [])) {
        assert.ok(written.includes(word), word);
      }
      assert.doesNotMatch(markdown, /Source-Refs/);
    }),
    SEEDED,
  );
});

Deno.test("no comment can add a section, markup or an image to the file", async () => {
  await fc.assert(
    fc.property(review, (given) => {
      const { items, markdown } = organizeFeedback(given);
      const nodes = nodesOf(fromMarkdown(markdown));
      const hasUnknown = items.some(({ kind }) => kind === "unknown");
      assert.deepEqual(
        nodes.filter(({ type }) => type === "heading").map(({ children }) => children[0]?.value),
        ["Organized Feedback", ...hasUnknown ? ["Unknown Items"] : []],
      );
      assert.deepEqual(
        nodes.filter(({ type }) => ["html", "image", "definition"].includes(type)),
        [],
      );
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

Deno.test("any text is either organized or refused as input", async () => {
  const label = fc.constantFrom(
    "\n## Review 7.1",
    "\n- Comment 7.1.1 (",
    "\n**Reply 7.1.1.1",
    "\n# Reply 7.2.1.1:",
  );
  await fc.assert(
    fc.property(fc.array(fc.oneof(label, text, fc.string({ unit: "binary" }))), (pieces) => {
      let parsed;
      try {
        parsed = parseReview(pieces.join(""));
      } catch (error) {
        return assert.equal((error as Error).name, "InputError");
      }
      assert.equal(organizeFeedback(parsed).audit.covered.length, parsed.units.length);
    }),
    SEEDED,
  );
});
