import assert from "node:assert/strict";
import { parseReview } from "../../../skills/organized-feedback/mod.ts";
import { documentOf, HEADER } from "./_reviews.ts";

const refsIn = (markdown: string) => parseReview(markdown).units.map(({ ref }) => ref);
const TEXT = "Please rename `a_b` to **total**.";

Deno.test("every layout gives the same unit", () => {
  const layouts = [
    `### Comment 42.1.1 (bob, src/a.ts:12)\n\n${TEXT}`,
    `###### comment #42.1.1 by @bob on \`src/a.ts:12\` ##\n${TEXT}`,
    `## Comment \`42.1.1\` — bob — src/a.ts line 12\n${TEXT}`,
    `**Comment 42.1.1** · bob · src/a.ts#L12\n\n${TEXT}`,
    `**Comment 42.1.1 (bob)**\nsrc/a.ts:12\n${TEXT}`,
    `- **Comment 42.1.1** (@bob, \`src/a.ts:12\`): ${TEXT}`,
    `    * Comment 42.1.1 bob on src/a.ts:12\n      ${TEXT}`,
    `1. Comment 42.1.1 [bob] (src/a.ts:12) - ${TEXT}`,
    `Comment 42.1.1\n---\nAuthor: bob\nFile: src/a.ts\nLine: 12\n\n${TEXT}\n\n---`,
    `### Comment 42.1.1\n\n- **Author:** @bob\n- **Location:** \`src/a.ts:12\`\n\n> ${TEXT}`,
    `### Comment 42.1.1\n> author: bob | path: src/a.ts:12\n> created at: 2026-04-01 09:00\n\n${TEXT}`,
    `### Comment 42.1.1\nsrc/a.ts:12\nbob:\n${TEXT}`,
    `### Comment 42.1.1: bob\n- file: src/a.ts:12\n- side: right\n\n> ${TEXT}`,
    `### Comment 42.1.1\n- kind: inline\n- path: src/a.ts:12\n\n**bob**\n\n${TEXT}`,
    `### Comment 42.1.1\n> bob\n> src/a.ts:12\n\n${TEXT}`,
    `### Comment 42.1.1\n> src/a.ts:12\n>\n> bob\n>\n> ${TEXT}`,
    `### Comment 42.1.1\n**bob** · \`src/a.ts:12\`\n\n${TEXT}`,
    `### Comment 42.1.1 (src/a.ts:12)\n_bob commented on 2026-04-01_\n\n${TEXT}`,
    `### Comment 42.1.1 · [bob](https://git.example.com/bob) · src/a.ts:12\n${TEXT}`,
    `### 评论 42.1.1（bob）\n位置：src/a.ts:12\n\n${TEXT}`,
  ];
  const unit = {
    ref: "R42.1.1",
    level: "comment",
    author: "bob",
    location: "src/a.ts:12",
    text: TEXT,
  };
  for (const layout of layouts) {
    assert.deepEqual(parseReview(HEADER + layout).units, [unit], layout);
  }
});

Deno.test("the header, verdicts and resolution are read", () => {
  const review = parseReview(
    `${HEADER}## Review 42.1 (REQUEST_CHANGES) @bob\n### Comment 42.1.1 [resolved]\nx\n` +
      "#### Reply 42.1.1.1 (eve, author)\ny",
  );
  assert.equal(review.title, "acme/shop `#42` Add coupons");
  assert.equal(review.description, "Adds coupons to the cart.");
  assert.equal(review.author, "eve");
  assert.equal(review.units[0].state, "CHANGES_REQUESTED");
  assert.equal(review.units[1].resolved, true);
});

Deno.test("words that look like details stay words", () => {
  const texts = [
    "Resolved",
    "Done",
    "@bob why?",
    "src/a.ts:12 leaks",
    "Path: should be absolute",
    "nit:\nspace",
  ];
  for (const text of texts) assert.equal(parseReview(documentOf(text)).units[0].text, text);
  for (const text of ["Done", "@bob please fix", "nit: spacing", "Thanks, fixed"]) {
    assert.equal(parseReview(`- Reply 42.1.1.1: ${text}`).units[0].text, text);
  }
  assert.equal(parseReview("- Comment 42.1.1 nit: spacing").units[0].text, "nit: spacing");
  assert.equal(parseReview("- Reply 42.1.1.1 (bob) Done").units[0].text, "Done");
});

Deno.test("a quoted word is a name only where the other units open with one too", () => {
  const read = (...texts: string[]) =>
    parseReview(texts.map((text, at) => `## Comment 1.1.${at + 1}\n${text}\n`).join("")).units
      .map(({ author, text }) => [author, text]);
  assert.deepEqual(read("> alice", "> bob\n\nWhy?"), [["alice", ""], ["bob", "Why?"]]);
  assert.deepEqual(read("> recieve\n\nTypo.", "Why?"), [
    [undefined, "> recieve\n\nTypo."],
    [undefined, "Why?"],
  ]);
  assert.deepEqual(read("> Done", "> ditto"), [[undefined, "Done"], [undefined, "ditto"]]);
});

Deno.test("the legend, quotations, code and mentions start no units", () => {
  const text =
    "> ### Comment 42.1.7\n\n````md\n```\n### Comment 42.1.8\n```\n````\n~~~\n- Reply 42.1.1.9\n~~~\n" +
    "Comment 42.1.9 is prose.\n- Comment 42.1.1 still applies here";
  const { units } = parseReview(documentOf(text));
  assert.deepEqual(units.map((unit) => [unit.ref, unit.text]), [["R42.1.1", text]]);
});

Deno.test("a fence that a comment leaves open hides no later unit", () => {
  for (const later of ["plain", "```ts\nx\n```", "```\nx\n```"]) {
    const document = documentOf("```\nopen", ["next", "reply"], later, "last");
    assert.deepEqual(refsIn(document), ["R42.1.1", "R42.1.2", "R42.1.2.1", "R42.1.3", "R42.1.4"]);
  }
});

Deno.test("a unit that is due but sits in balanced fences is remarked on", () => {
  const { remarks } = parseReview(documentOf("```\nopen", "close\n```"));
  assert.match(remarks!.join(), /42\.1\.2 on line \d+ is inside fenced code/);
});

Deno.test("a document without units, with a number used twice or of absurd size is refused", () => {
  assert.throws(() => parseReview(HEADER), /no units/);
  assert.throws(
    () => parseReview("## Review 42.1\n\n**Comment 42.1**"),
    /42\.1 is used twice, on lines 1 and 3/,
  );
  assert.throws(() => parseReview(documentOf("x".repeat(300_000))), /42\.1\.1 is longer than/);
  assert.throws(() => parseReview("\n".repeat(2_000_001)), /more than 2000000 lines/);
});
