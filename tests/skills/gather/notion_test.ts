import assert from "node:assert/strict";
import { block, FakeNotion } from "../../support/fake_notion.ts";
import { FakeNotionPublished, published } from "../../support/fake_notion_published.ts";
import { TempProject } from "../../support/project.ts";
import { metaOf, namesIn, OUT, run } from "./_support.ts";

const bodyOf = (project: TempProject, name: string) =>
  project.read(`${OUT}/${name}.md`).replace(/^.*\n\n> Source: .*\n\n/, "").trimEnd();

Deno.test("with a token a page comes from the official API, without signatures that expire", async () => {
  using project = new TempProject();
  await using notion = new FakeNotion();
  await using site = new FakeNotionPublished();
  const image = block("image", {
    file: { url: "https://files.example/a.png?X-Amz-Signature=1&b=2" },
  });
  const { url } = notion.addPage({ title: "On call: Rules", blocks: [block("code", "x"), image] });
  await run(project, [url], { env: { ...notion.env, ...site.env } });
  assert.equal(
    bodyOf(project, "On-call-Rules"),
    "```text\nx\n```\n\n![](https://files.example/a.png)",
  );
  assert.deepEqual([metaOf(project, "On-call-Rules").method, site.requests], ["notion-api", []]);
});

Deno.test("a page unknown to the integration is read as published, without the token", async () => {
  using project = new TempProject();
  await using notion = new FakeNotion();
  await using site = new FakeNotionPublished();
  const { url } = site.addPage("Theirs", [published("text", "Open")]);
  await run(project, [url], { env: { ...notion.env, ...site.env } });
  assert.deepEqual([bodyOf(project, "Theirs"), site.saw(notion.token)], ["Open", false]);
});

for (const nestsTwice of [true, false]) {
  Deno.test(`a published page keeps every kind of block (records nest twice: ${nestsTwice})`, async () => {
    using project = new TempProject();
    await using site = new FakeNotionPublished();
    Object.assign(site, { nestsTwice, chunkSize: 4 });
    site.users.set("u1", "Owner");
    const other = site.addPage("Other", [published("text", "Shared", { id: "shared" })]);
    const otherUrl = `https://www.notion.so/${other.id.replaceAll("-", "")}`;
    const row = (a: string, b: string) => ({
      type: "table_row",
      properties: { y: [[b]], x: [[a]] },
    });
    const source = (address: string) => ({ source: [[address]] });
    const blocks: [Parameters<typeof site.addPage>[1][0], string][] = [
      [published("sub_header", "Steps"), "## Steps"],
      [
        published("text", [["bold ", [["b"]]], ["link", [["a", "/abc"]]]]),
        "**bold** [link](https://www.notion.so/abc)",
      ],
      [
        published("text", [["‣", [["u", "u1"]]], [" "], ["‣", [["p", other.id]]], [" "], ["⁍", [[
          "e",
          "x^2",
        ]]]]),
        `@Owner [Other](${otherUrl}) $x^2$`,
      ],
      [published("text", [["‣", [["d", { start_date: "2026-01-02" }]]]]), "2026-01-02"],
      [
        published("numbered_list", "One", { children: [published("bulleted_list", "In")] }),
        "1. One\n   - In",
      ],
      [published("text", "After"), "After"],
      [published("to_do", "Done", { properties: { checked: [["Yes"]] } }), "- [x] Done"],
      [
        published("toggle", "More", { children: [published("quote", "Hidden")] }),
        "**More**\n\n> Hidden",
      ],
      [published("callout", "Mind", { format: { page_icon: "💡" } }), "> 💡 Mind"],
      [
        published("code", "```\nx", { properties: { language: [["Python"]] } }),
        "````python\n```\nx\n````",
      ],
      [published("equation", "a+b"), "$$\na+b\n$$"],
      [{ type: "divider" }, "---"],
      [
        {
          type: "table",
          format: { table_block_column_order: ["x", "y"], table_block_column_header: true },
          children: [row("A", "B"), row("1|2", "3")],
        },
        "| A | B |\n| --- | --- |\n| 1\\|2 | 3 |",
      ],
      [{
        type: "column_list",
        children: [{ type: "column", children: [published("text", "Left")] }],
      }, "Left"],
      [
        { type: "image", id: "img", properties: source("attachment:1:a.png") },
        "![](https://www.notion.so/image/attachment%3A1%3Aa.png?table=block&id=img)",
      ],
      [
        published("bookmark", "Site", { properties: { link: [["https://a.example/"]] } }),
        "[Site](https://a.example/)",
      ],
      [
        published("figma", "Design", { properties: source("https://b.example/") }),
        "[Design](https://b.example/)",
      ],
      [{ type: "alias", format: { alias_pointer: { id: other.id } } }, `[Other](${otherUrl})`],
      [
        published("page", "Child", { id: "c", content: ["unread"] }),
        "[Child](https://www.notion.so/c)",
      ],
      [{
        type: "transclusion_reference",
        format: { transclusion_reference_pointer: { id: "shared" } },
      }, "Shared"],
      [{ type: "button" }, "<!-- unsupported: button -->"],
      [
        { type: "column", id: "loop", content: ["gone", "loop"] },
        "<!-- missing block: gone -->\n\n<!-- missing block: loop -->",
      ],
    ];
    const { id } = site.addPage("All", blocks.map(([wire]) => wire));
    const peek = `(${other.url}?p=${id.replaceAll("-", "")}&pm=s)`;
    const { stderr } = await run(project, [peek], { env: site.env });
    assert.equal(bodyOf(project, "All"), blocks.map(([, markdown]) => markdown).join("\n\n"));
    assert.match(stderr, /Could not read 2 blocks/);
  });
}

Deno.test("a private page, and a link without an id, are failures that say what to do", async () => {
  using project = new TempProject();
  await using site = new FakeNotionPublished();
  const urls = [`https://www.notion.so/${"a".repeat(32)}`, "https://acme.notion.site/handbook"];
  const { code, stderr } = await run(project, urls, { env: site.env });
  assert.equal(code, 1);
  assert.match(stderr, /not published.*NOTION_API_KEY\n.*Copy link/);
  assert.deepEqual(namesIn(project).map((name) => name.endsWith(".meta.yaml")), [true, true]);
});

Deno.test("a published database is a table of its rows, and a closed one leaves a note", async () => {
  using project = new TempProject();
  await using site = new FakeNotionPublished();
  site.users.set("u1", "Dev");
  const schema = { title: { name: "Task" }, "a]": { name: "Owner" }, b: { name: "Unused" } };
  const row = published("page", "Ship", { id: "r1", properties: { "a]": [["‣", [["u", "u1"]]]] } });
  const open = { ...site.addDatabase("Tasks", schema, [row]), id: "v1" };
  const closed = { type: "collection_view", id: "v2", collection_id: "closed" };
  const table = "| Task | Owner |\n| --- | --- |\n| [Ship](https://www.notion.so/r1) | @Dev |";
  await run(project, [site.addPage("Plan", [open, closed]).url], { env: site.env });
  assert.equal(
    bodyOf(project, "Plan"),
    `[Tasks](https://www.notion.so/v1)\n\n${table}\n\n[Untitled](https://www.notion.so/v2)`,
  );
  assert.deepEqual(metaOf(project, "Plan").notes, [
    'Could not read the rows of the database "Untitled"',
  ]);

  const id = "01234567-89ab-cdef-0123-456789abcdef";
  site.addPage("Holder", [{ ...open, id, type: "collection_view_page" }]);
  await run(project, [`https://www.notion.so/${id}?v=1`], { env: site.env });
  assert.equal(bodyOf(project, "Tasks"), table);
});
