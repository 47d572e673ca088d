import assert from "node:assert/strict";
import { fromMarkdown } from "mdast-util-from-markdown";
import { formatReport } from "../../../../skills/knowledge-pipeline/mod.ts";
import { Project } from "./support.ts";

const change = (fields) => ({
  level: "rule",
  kind: "constant",
  name: "MAX_SEATS",
  path: "src/plans.ts",
  line: 3,
  before: "5",
  after: "10",
  breaking: false,
  summary: "`MAX_SEATS` went from `5` to `10`",
  ...fields,
});
const SEATS = change();
const GUARD = change({
  kind: "guard",
  before: "requireLogin",
  after: null,
  breaking: true,
  summary: "`DELETE /loans/:id` no longer requires `requireLogin`",
});
const COLOUR = change({ level: "detail", name: "WIDTH", summary: "`WIDTH` went from `5` to `10`" });
const PASSAGE = {
  path: "docs/plans.md",
  line: 7,
  text: "Up to 5 users",
  corrected: "Up to 10 users",
  reason: "says `5`",
  change: SEATS,
};

using project = new Project({ "a.txt": "" });
project.commit();
const QUIET = await project.result("--since", "HEAD");
const report = (fields, options) => formatReport({ ...QUIET, ...fields }, options);
const BUSY = { changes: [GUARD, SEATS, COLOUR], outdated: [PASSAGE] };

Deno.test("a quiet change gets one line", () => {
  for (const format of ["text", "markdown", "github"]) {
    assert.match(report({}, { format }), /^.*Nothing has changed since HEAD\..*\n$/);
  }
});

Deno.test("text leads with what breaks, and shows a passage beside its change", () => {
  assert.equal(
    report(BUSY),
    `BREAKING CHANGES (1)
  \`DELETE /loans/:id\` no longer requires \`requireLogin\`
    src/plans.ts:3

RULE CHANGES (1)
  \`MAX_SEATS\` went from \`5\` to \`10\`
    src/plans.ts:3
    Outdated: says \`5\`
      docs/plans.md:7
      - Up to 5 users
      + Up to 10 users

Since HEAD: 1 breaking change, 1 other rule change, 1 outdated passage. ` +
      "Not shown: other changed values (1); --json and --html have all.\n",
  );
});

Deno.test("annotations start with the verdict, and a passage has one on its own line", () => {
  const lines = report(BUSY, { format: "github", base: "app" }).trimEnd().split("\n");
  assert.deepEqual(lines.map((line) => line.replace(/,?title=.*/, "")), [
    "::notice ",
    "::error file=app/src/plans.ts,line=3",
    "::notice file=app/src/plans.ts,line=3",
    "::warning file=app/docs/plans.md,line=7",
  ]);
  assert.match(lines[3], /- Up to 5 users%0A\+ Up to 10 users$/);
  const { results } = JSON.parse(report(BUSY, { format: "sarif" })).runs[0];
  assert.deepEqual(results.map(({ ruleId }) => ruleId), ["breaking", "rule", "outdated"]);
});

Deno.test("a page links to the source", () => {
  const page = report(BUSY, { format: "html", sourceUrl: "https://example.com/r/blob/1/" });
  assert.match(page, /<a href="https:\/\/example.com\/r\/blob\/1\/docs\/plans.md#L7">/);
});

Deno.test("every format is bounded, and a comment's open part fits a screen", () => {
  const many = Array.from(
    { length: 9000 },
    (_, line) =>
      change({ line, breaking: line < 4000, summary: "x".repeat(900), before: "y".repeat(900) }),
  );
  const markdown = report({ changes: many }, { format: "markdown" });
  assert.ok(markdown.length <= 65_536);
  assert.ok(markdown.replace(/<details>[^]*?<\/details>/g, "").match(/^- /gm).length <= 12);
  assert.ok(report({ changes: many }).split("\n").length < 200);
  assert.equal(report({ changes: many }, { format: "github" }).trimEnd().split("\n").length, 101);
  assert.equal(
    JSON.parse(report({ changes: many }, { format: "sarif" })).runs[0].results.length,
    5000,
  );
  assert.match(report({ changes: many }, { format: "html" }), /and 3000 more/);
});

Deno.test("a project's text stays text in every format", () => {
  const text = "::error::x \x1b[31m <img src=x> [a](b) ``` `\n# h ##[error]";
  const hostile = change({ summary: text, before: text, after: `${text}!`, path: text });
  const fields = { changes: [hostile], outdated: [{ ...PASSAGE, text, change: hostile }] };
  for (const format of ["text", "markdown", "github"]) {
    assert.ok(!report(fields, { format }).includes("\x1b"), format);
  }
  assert.doesNotMatch(report(fields), /^\s*::|##\[/m);
  assert.doesNotMatch(report(fields, { format: "html" }), /<img/);
  const kinds = new Set();
  const visit = (node) => {
    if (node.value !== "<br>") kinds.add(node.type);
    node.children?.forEach(visit);
  };
  visit(fromMarkdown(report(fields, { format: "markdown" })));
  assert.deepEqual(["html", "link", "code"].filter((kind) => kinds.has(kind)), []);
});

Deno.test("--fail-on new fails on a fact that the graph lacks, and a blind gate is refused", async () => {
  using shop = new Project({ "limits.ts": "export const MAX_SEATS = 5;\n" });
  assert.equal((await shop.run(["--fail-on", "new"])).code, 1);
  await shop.run(["--fix"]);
  assert.equal((await shop.run(["--fail-on", "new,drift"])).code, 0);
  shop.write({ "more.ts": "export const MAX_GUESTS = 2;\n" });
  assert.equal(await shop.gate(), 0);
  assert.equal((await shop.run(["--fail-on", "new"])).code, 1);
  assert.match((await shop.run(["--fail-on", "rule"])).stderr, /without --since/);
});
