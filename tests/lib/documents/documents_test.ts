import assert from "node:assert/strict";
import { blocksOf } from "../../../lib/documents/blocks.ts";
import { catalogueOf } from "../../../lib/documents/catalogue.ts";
import { currentBlocksOf } from "../../../lib/documents/current.ts";
import { placesOf, referencesIn } from "../../../lib/documents/references.ts";
import { memoryTree } from "../../support/memory_tree.ts";

const treeOf = (paths, more = {}) =>
  memoryTree({ ...Object.fromEntries(paths.map((path) => [path, "Text."])), ...more });

Deno.test("documents are found wherever people keep them", async () => {
  const roles = {
    ".cursor/rules/style.mdc": "instructions",
    ".cursorrules": "instructions",
    ".env.example": "guide",
    ".github/copilot-instructions.md": "instructions",
    ".knowl/atoms/seats.md": "atom",
    "apps/web/AGENTS.md": "instructions",
    "doc/limits.rst": "guide",
    "docs/adr/0002-seats.md": "decision",
    "docs/order-history.md": "guide",
    "docs/plans.adoc": "guide",
    "templates/docs/api.md": "guide",
    "templates/help/faq.html": "guide",
    "templates/login.html": "page",
  };
  const { documents, leftOut } = await catalogueOf(treeOf([...Object.keys(roles), "a.ts", ".env"]));
  assert.deepEqual(Object.fromEntries(documents.map(({ path, role }) => [path, role])), roles);
  assert.deepEqual(leftOut, []);
});

Deno.test("what is left out is listed by its folder, with the reason", async () => {
  const tree = treeOf([
    ".agents/skills/orm/references/cli.md",
    "CHANGELOG.md",
    "docs/2024-05-01-outage.md",
    "docs/api.html",
    "docs/api.md",
    "docs/rfcs/1.md",
    "docs/rfcs/2.md",
    "docs/versioned_docs/version-1/a.md",
  ], { ".agents/skills/orm/SKILL.md": "---\nlicense: MIT\n---\n" });
  const { documents, leftOut } = await catalogueOf(tree);
  assert.deepEqual(documents.map(({ path }) => path), ["docs/api.md"]);
  assert.deepEqual(leftOut.map(({ path, reason }) => `${path}: ${reason.split(": ")[1]}`), [
    ".agents/skills/orm: a skill installed from elsewhere",
    "CHANGELOG.md: a record of the past",
    "docs/2024-05-01-outage.md: a record of the past",
    "docs/api.html: rendered from the Markdown beside it",
    "docs/rfcs: a plan",
    "docs/versioned_docs: a record of the past",
  ]);
});

const ENTRIES = {
  "a.md": ["# Mail\n\n## `PORT`\n\nDefault: `25`\n", 5],
  "a.mdx": ['# Mail\n\n<Field\n  name="PORT"\n>\n    Default: `25`\n</Field>\n\nLater.\n', 6],
  "a.rst": ["Mail\n====\n\n.. envvar:: PORT\n\n   Default: ``25``\n", 6],
  "a.adoc": ["= Mail\n\n----\n== not a heading\n----\n\n== `PORT`\n\nDefault: `25`\n", 9],
  "help.html": [
    "{% block a %}\n<h1>Mail</h1>\n<dl><dt><code>PORT</code></dt>\n<dd\n>Default: <code>25</code></dd></dl>",
    5,
  ],
};

for (const [path, [text, line]] of Object.entries(ENTRIES)) {
  Deno.test(`a block of ${path} keeps its line and its headings`, async () => {
    const block = (await blocksOf(path, text)).find((it) => it.text.includes("Default"));
    assert.deepEqual([block.text, block.line, block.headings], ["Default: `25`", line, [
      "Mail",
      "`PORT`",
    ]]);
  });
}

Deno.test("rows know their columns, and items what leads into them", async () => {
  const text = "Plans:\n\n- Plus\n  - 5 seats\n\nName | Price\n--- | ---\nPlus | $9\n";
  const blocks = await blocksOf("a.md", text);
  assert.deepEqual(blocks.find((it) => it.text === "5 seats").leads, ["Plus", "Plans:"]);
  assert.deepEqual(blocks.at(-1).columns, ["Name", "Price"]);
});

Deno.test("history, and a record that is out of force, claim nothing", async () => {
  const texts = async (path, text) => (await currentBlocksOf(path, text)).map((it) => it.text);
  assert.deepEqual(await texts("a.md", "Now.\n\n## Changelog\n\nThen.\n"), ["Now.", "Changelog"]);
  assert.deepEqual(await texts("adr/1-a.md", "# A\n\nStatus: superseded by 2\n\nThen.\n"), []);
});

Deno.test("references are told apart by how they are written", async () => {
  const text = [
    "See [the guide](../guide.md#top), [a site](https://example.com/a.md) and `src/pay.ts`.",
    "`Invoice.total()` reads SMTP_PORT, and answers GET /loans/:id and/or nothing.",
    "",
    "```sh",
    "pnpm install && pnpm --filter web db:seed --dry-run",
    "```",
  ].join("\n");
  const found = referencesIn(await blocksOf("a.md", text));
  assert.deepEqual(found.map(({ kind, name, line }) => `${line} ${kind} ${name}`), [
    "1 link ../guide.md",
    "1 path src/pay.ts",
    "2 symbol Invoice.total",
    "2 variable SMTP_PORT",
    "2 route /loans/:id",
    "5 script db:seed",
    "5 flag --dry-run",
  ]);
  assert.deepEqual(placesOf(found[1], "apps/web/AGENTS.md"), [
    "apps/web/src/pay.ts",
    "apps/src/pay.ts",
    "src/pay.ts",
  ]);
});

Deno.test("an inlined image is cut short, and what follows it keeps its line", async () => {
  const blocks = await blocksOf(
    "a.md",
    `![](data:${"a".repeat(100_000)})` + "\n\nSee `src/a.ts`.\n",
  );
  assert.deepEqual(blocks.map(({ text, line }) => [text.length, line]), [[400, 1], [15, 3]]);
});
