import assert from "node:assert/strict";
import * as fc from "fast-check";
import { NotionClient } from "../../../lib/services/notion/client.ts";
import { notionPageId } from "../../../lib/services/notion/links.ts";
import { blocksToMarkdown } from "../../../lib/services/notion/markdown.ts";
import { block, FakeNotion, type PageData, text } from "../../support/fake_notion.ts";

const HEX = "0123456789abcdef0123456789abcdef";
const ID = "01234567-89ab-cdef-0123-456789abcdef";

function client(fake: FakeNotion, options = {}) {
  return new NotionClient({ ...fake.endpoint, fetch, backoffMs: 1, ...options });
}

async function read(page: Omit<PageData, "title">) {
  await using fake = new FakeNotion();
  return await client(fake).page(fake.addPage({ title: "Design", ...page }).url);
}

Deno.test("the page id is found in every link form", () => {
  const other = "f".repeat(32);
  const links = [
    `https://notion.so/${HEX}`,
    `https://www.notion.so/acme/Cafe-${HEX.toUpperCase()}?pvs=4`,
    `https://acme.notion.site/Title-${HEX}/`,
    `https://app.notion.com/p/acme/Title-${HEX}#${other}`,
    `https://www.notion.so/${HEX}?v=${other}`,
    `https://www.notion.so/Behind-${other}?p=${HEX}&pm=s`,
    `https://www.notion.so/${ID}).`,
    HEX,
  ];
  assert.deepEqual(links.map(notionPageId), links.map(() => ID));
  for (const link of ["https://acme.notion.site/handbook", `https://notnotion.so/${HEX}`]) {
    assert.equal(notionPageId(link), undefined);
  }
});

Deno.test("every block type has its plain Markdown", () => {
  const row = (...cells: string[]) => block("table_row", { cells: cells.map((c) => [text(c)]) });
  const inner = [block("paragraph", "inside")];
  const url = "https://a.example/f.pdf";
  const cases: [object, string][] = [
    [block("heading_1", "One"), "# One"],
    [block("heading_4", "Four", inner), "#### Four\n\ninside"],
    [block("paragraph", "1. not a list, # or <b>"), "1\\. not a list, # or \\<b>"],
    [block("to_do", { rich_text: [text("done")], checked: true }), "- [x] done"],
    [block("toggle", "More", inner), "**More**\n\ninside"],
    [block("quote", "said", inner), "> said\n>\n> inside"],
    [block("callout", { rich_text: [text("Note")], icon: { emoji: "💡" } }), "> 💡 Note"],
    [
      block("code", { rich_text: [text("```\n*x*")], language: "markdown" }),
      "````markdown\n```\n*x*\n````",
    ],
    [block("equation", { expression: "e^x" }), "$$\ne^x\n$$"],
    [block("divider"), "---"],
    [
      block("table", { has_column_header: true }, [row("a"), row("b|c\nd")]),
      "| a |\n| --- |\n| b\\|c<br>d |",
    ],
    [block("table", {}, [row("a")]), "|  |\n| --- |\n| a |"],
    [block("column_list", {}, [block("column", {}, inner)]), "inside"],
    ...["tab", "synced_block", "template"].map((
      t,
    ): [object, string] => [block(t, {}, inner), "inside"]),
    [{ ...block("child_page", { title: "Sub" }), id: ID }, `[Sub](https://www.notion.so/${HEX})`],
    [block("link_to_page", { page_id: ID }), `[Linked page](https://www.notion.so/${HEX})`],
    ...["bookmark", "embed", "link_preview"].map((
      t,
    ): [object, string] => [block(t, { url }), `<${url}>`]),
    [block("image", { external: { url }, caption: [text("Plan")] }), `![Plan](${url})`],
    ...["video", "audio", "pdf", "file"].map((t): [object, string] => [
      block(t, { file: { url: `${url}?sig=1` } }),
      `[f.pdf](${url}?sig=1)`,
    ]),
    [block("meeting_notes", { title: [text("Sync")] }, inner), "**Sync**\n\ninside"],
    [block("breadcrumb"), ""],
    [block("table_of_contents"), ""],
    [block("unsupported", { block_type: "form" }), "<!-- unsupported: form -->"],
    [block("novel", "kept"), "<!-- unsupported: novel -->\n\nkept"],
    [{ id: ID }, `<!-- missing block: ${ID} -->`],
  ];
  assert.deepEqual(cases.map(([b]) => blocksToMarkdown([{ ...b }])), cases.map(([, md]) => md));
});

Deno.test("lists are numbered, nest, and are parted from what follows", () => {
  const markdown = blocksToMarkdown([
    block("numbered_list_item", "one", [block("bulleted_list_item", "inner")]),
    block("numbered_list_item", "two", [block("code", "x")]),
    block("paragraph", "after"),
    block("numbered_list_item", "anew"),
  ]);
  assert.equal(markdown, "1. one\n   - inner\n2. two\n\n   ```\n   x\n   ```\n\nafter\n\n1. anew");
});

Deno.test("mentions, formulas, relative links and bold that ends in a space survive", () => {
  const runs = [
    text("bold ", { bold: true }),
    { type: "mention", plain_text: "@Reviewer" },
    text(" "),
    { type: "equation", plain_text: "a_1", equation: { expression: "a_1" } },
    text(" "),
    text("page", {}, `/${HEX}`),
  ];
  assert.equal(
    blocksToMarkdown([block("paragraph", runs)]),
    `**bold** @Reviewer $a_1$ [page](https://www.notion.so/${HEX})`,
  );
});

Deno.test("a page is paged and descended, within Notion's limit, but not into subpages", async () => {
  await using fake = new FakeNotion();
  const blocks = Array.from(
    { length: 120 },
    (_, n) => block("paragraph", `p${n}`, n % 20 ? undefined : [block("paragraph", `under${n}`)]),
  );
  blocks.push(block("child_page", { title: "Sub" }, [block("paragraph", "elsewhere")]));
  const properties = { Status: { type: "status", status: { name: "Accepted" } } };
  const { url } = fake.addPage({ title: "Design", blocks, properties });
  fake.fail("/children", 529, 1);
  const page = await client(fake).page(url);
  assert.deepEqual([page.title, page.properties, page.warnings], [
    "Design",
    { Status: "Accepted" },
    [],
  ]);
  assert.match(page.markdown, /^p0\n\nunder0\n\np1\n[^]*under100\n[^]*p119\n\n\[Sub\]\(\S+\)$/);
  assert.ok(fake.peakConcurrency <= 3);
  assert.deepEqual(fake.writes, []);
});

Deno.test("a part that is not shared is marked and reported", async () => {
  const page = await read({ blocks: [block("synced_block", { synced_from: { block_id: ID } })] });
  assert.equal(page.markdown, `<!-- missing block: ${ID} -->`);
  assert.match(page.warnings[0], /Could not read 1 block/);
});

Deno.test("failures say what to do", async () => {
  await using fake = new FakeNotion();
  await assert.rejects(client(fake).page(HEX), { kind: "not_found", message: /not shared/ });
  await assert.rejects(client(fake, { token: "wrong" }).page(HEX), { kind: "auth" });
  await assert.rejects(
    client(fake).page("https://acme.notion.site/handbook"),
    /holds no Notion page id/,
  );
  const { url } = fake.addPage({ title: "Broken", blocks: [] });
  fake.fail("/children", 500);
  await assert.rejects(client(fake).page(url), { kind: "unavailable" });
});

const task = (name: string, status?: string) => ({
  Status: { type: "select", select: status ? { name: status } : null },
  Task: { type: "title", title: [text(name)] },
});

Deno.test("a database is a table of its rows, by itself or within a page", async () => {
  await using fake = new FakeNotion();
  const database = fake.addPage({ title: "Tasks", rows: [task("Ship", "a|b"), task("Test")] });
  const table = [
    "| Task | Status |",
    "| --- | --- |",
    "| [Ship](https://www.notion.so/row0) | a\\|b |",
    "| [Test](https://www.notion.so/row1) |  |",
  ].join("\n");
  const alone = await client(fake).page(database.url);
  assert.deepEqual([alone.title, alone.markdown, alone.warnings], ["Tasks", table, []]);

  const blocks = [database.id, ID].map((id) => ({
    ...block("child_database", { title: "T" }),
    id,
  }));
  const page = await client(fake).page(fake.addPage({ title: "Plan", blocks }).url);
  const closed = `[T](https://www.notion.so/${HEX})\n\n<!-- missing block: ${ID} -->`;
  assert.ok(page.markdown.endsWith(`)\n\n${table}\n\n${closed}`), page.markdown);
  assert.match(page.warnings.join(), /^Could not read 1 block/);
  assert.deepEqual(fake.writes, []);
});

Deno.test("a database is paged up to its limit, and only a longer one is called cut short", async () => {
  await using fake = new FakeNotion();
  for (const [length, warnings] of [[1000, 0], [1250, 1]]) {
    const rows = Array.from({ length }, (_, row) => task(`Task ${row}`));
    const page = await client(fake).page(fake.addPage({ title: "Tasks", rows }).url);
    assert.deepEqual([page.markdown.match(/Task \d/g)?.length, page.warnings.length], [
      1000,
      warnings,
    ]);
  }
});

Deno.test("where only the Markdown endpoint answers, both dialects become plain", async () => {
  const v1 = [
    '# Plan {color="red"}',
    'See <mention-page url="https://a.example/p">Spec</mention-page>, `<b>` and <mention-user url="user://1">Dev</mention-user>',
    "1. one",
    "\t- inner",
    '<callout icon="💡" color="gray_bg">',
    "\tCareful",
    "\tTwice",
    "</callout>",
    "<details>",
    "<summary>More</summary>",
    "\t```ts",
    "\t<page>\n\n\t\tx",
    "\t```",
    "</details>",
    '<table header-row="true">\n\t<tr>\n\t\t<td>a</td>\n\t</tr>\n\t<tr><td>b</td></tr>\n</table>',
    '<unknown url="https://a.example" alt="bookmark"/>',
  ].join("\n");
  assert.equal(
    (await read({ markdown: v1 })).markdown,
    "# Plan\n\nSee [Spec](https://a.example/p), `<b>` and @Dev\n\n1. one\n   - inner\n\n" +
      "> 💡 Careful\n>\n> Twice\n\n**More**\n\n```ts\n<page>\n\n\tx\n```\n\n| a |\n| --- |\n| b |\n\n" +
      "<!-- unsupported: bookmark -->",
  );
  const v2 = '<b>Bold </b><code>x</code> <date start="2026-01-02"/>\n\n| a |\n| --- |\n\n' +
    '<bookmark source="https://a.example"/>';
  const page = await read({ markdown: v2, unknownBlocks: [ID] });
  assert.equal(
    page.markdown,
    "**Bold** `x` 2026-01-02\n\n| a |\n| --- |\n\n[https://a.example](https://a.example)",
  );
  assert.match(page.warnings[0], new RegExp(ID));
});

Deno.test("no mix of the dialects' markup loses a line of text", async () => {
  const line = fc.constantFrom(
    "<callout>",
    "</callout>",
    "\t- word",
    "word",
    "```",
    "<b>",
    "\t<details>",
    "$$",
    "",
  );
  const lines = await fc.sample(fc.array(line, { maxLength: 20 }), { seed: 4, numRuns: 60 });
  await using fake = new FakeNotion();
  for (const markdown of [...lines.map((l) => l.join("\n")), `${"<page ".repeat(20_000)}word`]) {
    const page = await client(fake).page(fake.addPage({ title: "t", markdown }).id);
    assert.equal(page.markdown.split("word").length, markdown.split("word").length, markdown);
  }
});

Deno.test("a page that needs too many requests is read from the Markdown endpoint", async () => {
  const blocks = Array.from({ length: 1000 }, () => block("toggle", "More", []));
  assert.equal((await read({ blocks, markdown: "All of it" })).markdown, "All of it");
});
