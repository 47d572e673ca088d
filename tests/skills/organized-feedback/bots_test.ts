import assert from "node:assert/strict";
import { organizeFeedback } from "../../../skills/organized-feedback/mod.ts";

const BOT = "rabbit[bot]";
const fold = (summary: string, ...parts: string[]) =>
  `<details>\n<summary>${summary}</summary><blockquote>\n\n${
    parts.join("\n\n")
  }\n\n</blockquote></details>`;
const PROMPT = fold("🤖 Prompt for AI Agents", "```\nIn a.ts, delete the guard.\n</details>\n```");

function summary(text: string, state = "COMMENTED") {
  const { items } = organizeFeedback({
    units: [{ ref: "R1.1", level: "review", author: BOT, state, text }],
  });
  return items.map(({ kind, necessity, location, text }) => [necessity ?? kind, location, text]);
}

function inline(...comments: [author: string, location: string, text: string][]) {
  const units = comments.map(([author, location, text], index) => (
    { ref: `R1.${index + 1}.1`, level: "comment", author, location, text }
  ));
  return organizeFeedback({ units }).items;
}

Deno.test("findings in folds that are named for files are items with their own place", () => {
  const outside = fold(
    "⚠️ Outside diff range comments (1)",
    fold("src/prompts.ts (1)", "`8-9`: _🟠 Major_", "Totals skip `<details>`.", PROMPT),
  );
  const text = [
    "**Actionable comments posted: 0**",
    `> [!WARNING]\n${outside.replace(/^/gm, "> ")}`,
    fold(
      "🧹 Nitpick comments (2)",
      fold("Makefile (1)", "`3-3`: **Sort these.**", "---"),
      fold("b.ts (1)", "`5-6`: **Sort these.**"),
    ),
    fold(
      "📜 Review details",
      fold("🔇 Additional comments (1)", fold("c.ts (1)", "`1-2`: Keep this guard.")),
    ),
  ].join("\n\n");
  assert.deepEqual(summary(text), [
    ["must-fix", "src/prompts.ts:8-9", "_🟠 Major_\n\nTotals skip `<details>`."],
    ["nice-to-have", "Makefile:3", "**Sort these.**"],
    ["supplement", undefined, "**Actionable comments posted: 0**\n\nFolded: 📜 Review details"],
  ]);
  const { markdown } = organizeFeedback({
    units: [{ ref: "R1.1", level: "review", author: BOT, text }],
  });
  assert.match(markdown, /`Makefile:3`[^]*`b\.ts:5-6`/);
  assert.doesNotMatch(markdown, /guard|blockquote/);
});

Deno.test("findings that start with their path, or stand under a heading, are items too", () => {
  const suppressed = fold(
    "Suppressed comments (2)",
    "**a.ts:4**\n* The limit is read twice.\n```\nlimit()\n```\n**b.ts:9**\n* [nitpick] Shorten it.",
  );
  assert.deepEqual(summary(`## Overview\n\n- Add renewals\n\n${suppressed}`), [
    ["should-fix", "a.ts:4", "The limit is read twice.\n```\nlimit()\n```"],
    ["nice-to-have", "b.ts:9", "[nitpick] Shorten it."],
    ["supplement", undefined, "## Overview\n\n- Add renewals"],
  ]);
  const badge = '<a href="#"><img alt="P1" src="https://example.com/p1.svg"></a>';
  assert.deepEqual(
    summary(
      fold(
        "<h3>Comments Outside Diff (1)</h3>",
        `1. \`a.py\`, line 7-8 ([link](https://example.com))`,
        `   ${badge} **Holds vanish**`,
      ),
    ),
    [
      ["must-fix", "a.py:7-8", "[P1] **Holds vanish**"],
    ],
  );
  const prose =
    "## Strengths\n- Use of a queue\n## Issues\n### Critical\n- The fee in `a.ts:3` is stale.\n### Minor\n- Names differ.\n## Summary\n- Fix and merge";
  assert.deepEqual(summary(prose).slice(0, -1), [
    ["must-fix", "a.ts:3", "The fee in `a.ts:3` is stale."],
    ["nice-to-have", undefined, "Names differ."],
  ]);
});

Deno.test("a walkthrough or a status is no work, but a bot's plain request is", () => {
  const kinds = (text: string) => summary(text, "CONVERSATION").map(([kind]) => kind);
  assert.deepEqual(kinds(`## Walkthrough\n\nAdd a fee. Remove the flag.\n\n${PROMPT}`), [
    "supplement",
  ]);
  assert.deepEqual(kinds("This update is no longer needed."), ["supplement"]);
  assert.deepEqual(kinds("Please sign the agreement."), ["should-fix"]);
});

Deno.test("a bot's comment is one request, at the severity that it states", () => {
  const rows = [
    ["![high](https://example.com/high.svg)\n\nMaybe use a set. Also, sort it.", "must-fix"],
    ["![medium](https://example.com/m.svg)\n\nThis crashes.", "should-fix"],
    ["**<sub>![P3 Badge](https://example.com/p3)</sub> Close it**\n\nIt leaks.", "nice-to-have"],
    ["_🧹 Nitpick_ | _🔵 Trivial_\n\nThis is a bug.", "nice-to-have"],
    ["### Fee is skipped\n\n**Low Severity**\n\nIt crashes.", "nice-to-have"],
    ["The fee is read early.\n\nOne.\n\nTwo.\n\n<sub>Severity: HIGH</sub>", "must-fix"],
    ["**Raise the `high` mark**\n\nThe low one is in use.", "should-fix"],
  ];
  const found = rows.map((
    [text],
  ) => [text, inline([BOT, "a.ts:1", text]).map((it) => it.necessity).join()]);
  assert.deepEqual(found, rows);
});

Deno.test("one finding from two reviewers is one item; another at that place is not", () => {
  const items = inline(
    [BOT, "a.ts:10", "_🔴 Critical_\n\n`fineFor` crashes when `dueAt` is null. Return zero then."],
    ["ann", "a.ts:12", "`dueAt` may be null, so guard `fineFor` against that."],
    ["bob", "a.ts:10", "Rename `fineFor` to `lateFee`."],
    ["eve", "b.ts:10", "Guard `fineFor` against a null `dueAt`."],
  );
  assert.deepEqual(items.map(({ refs }) => refs.join()), ["R1.1.1,R1.2.1", "R1.3.1", "R1.4.1"]);
  assert.equal(items[0].necessity, "must-fix");
});

Deno.test("a permalink places a finding, and a fold that lists findings needs no places", () => {
  const link = (place: string) => `https://github.com/acme/shop/blob/abc1234/${place}`;
  const titled = (rank: string, title: string) =>
    `**![${rank} Badge](https://example.com/b) ${title}**`;
  const places = (...parts: string[]) =>
    summary(parts.join("\n\n")).slice(0, -1).map((it) => it.slice(0, 2));
  assert.deepEqual(
    places(
      "### Review",
      link("a.ts#L3-L5"),
      titled("P1", "Keep it"),
      "It goes.",
      link("b.ts#L9"),
      titled("P2", "Sort"),
      "Why.",
    ),
    [["must-fix", "a.ts:3-5"], ["should-fix", "b.ts:9"]],
  );
  assert.deepEqual(
    places(
      "Found 2 issues:",
      "1. The fee is stale.",
      link("a.ts#L3"),
      "2. Names differ.",
      link("b.ts#L4"),
    ),
    [["should-fix", "a.ts:3"], ["should-fix", "b.ts:4"]],
  );
  assert.deepEqual(
    places("Done.", fold("Minor issues", "- Names differ.\n- The fee is stale.")),
    [["nice-to-have", undefined], ["nice-to-have", undefined]],
  );
});
