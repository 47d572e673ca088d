import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { atomPath, KnowlProject, PAY } from "./project.ts";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const ID = "00000000000000a1";
const item = (fields = {}) => ({
  type: "item",
  item: {
    id: ID,
    category: "fact",
    status: "active",
    title: "T",
    content: "C",
    tags: null,
    ...fields,
  },
});
const evidence = (id: string, type: string, locator: string, contentHash: string | null = null) => [
  { type: "evidence", evidence: { id, type, locator, contentHash, excerpt: null, metadata: null } },
  {
    type: "knowledge_evidence",
    link: { knowledgeItemId: ID, evidenceId: id, relationship: "supports" },
  },
];

/** A file as knowl writes it. */
function knowlExport(records: object[], version = 3) {
  const header = {
    type: "header",
    format: "knowl-jsonl",
    version,
    namespace: "project",
    origin: null,
  };
  const lines = [header, ...records].map((record) => `${JSON.stringify(record)}\n`).join("");
  return `${lines}${JSON.stringify({ type: "manifest", sha256: sha256(lines) })}\n`;
}

Deno.test("export and import give the same files, and importing again changes nothing", async () => {
  using project = await KnowlProject.create();
  const id = await project.store(
    ...[
      "--content",
      `"${"[".repeat(200)}` + "---\n  漢字 \u2028\n\n```\ncode\n```",
      "--path",
      "src/**",
      "--tag",
      "1e3",
    ],
    ...[
      "--evidence",
      "src/pay.ts#fee",
      "--evidence",
      "contradicts:user:Ana",
      "--reasoning",
      "a\nb",
    ],
    ...[
      "--confidence",
      "0.25",
      "--tier",
      "verified",
      "--alternative",
      "x",
      "--source-commit",
      "1234567",
    ],
  );
  project.edit(atomPath(id), "status: active", "status: active\nowner: billing");
  await project.json("reviewed", id);
  await project.json("supersede", await project.store("--evidence", "src/pay.ts#fee"), id);
  const { stdout } = await project.run(["export"]);
  assert.deepEqual(await project.json("export", "out.jsonl"), { file: "out.jsonl", atoms: 2 });
  assert.equal(project.read("out.jsonl"), stdout);
  const asArray = (await project.run(["export", "--json"])).stdout;
  for (const stdin of [stdout, `\ufeff${stdout.replaceAll("\n", " \r\n")}`, asArray]) {
    using other = await KnowlProject.create({});
    assert.equal((await other.run(["import", "-", "--json"], { stdin })).json.imported, 2);
    assert.deepEqual(other.snapshot(".knowl/atoms"), project.snapshot(".knowl/atoms"));
  }
  const again = await project.json("import", "out.jsonl");
  assert.deepEqual([again.imported, again.updated, again.unchanged], [0, 0, 2]);
});

Deno.test("knowl's hashes vouch for a file that matches, and never for a symbol", async () => {
  const records = [
    item({
      contentHash: sha256(
        '{"title":"T","content":"C","reasoning":null,"source":null,"affectedPaths":[]}',
      ),
    }),
    ...evidence("1", "file", "src/pay.ts", sha256(PAY)),
    ...evidence("2", "file", "src/pay.ts", sha256("earlier")),
    ...evidence("3", "file", "src/pay.ts"),
    ...evidence("4", "symbol", "symbol://src/pay.ts#fee", sha256("function fee(amount: number)")),
    ...evidence("5", "file", "../outside.ts"),
    ...evidence("6", "banana", "x"),
    { type: "tombstone", tombstone: { id: "00000000000000b2" } },
  ];
  using project = await KnowlProject.create({
    "src/pay.ts": PAY,
    "in.jsonl": knowlExport(records),
  });
  assert.match((await project.json("import", "in.jsonl")).skipped[0], /1 tombstone record/);
  project.edit("src/pay.ts", "const", "// A comment\nconst");
  assert.deepEqual(await project.states(ID), [
    "current",
    "stale",
    "untracked",
    "untracked",
    "stale",
    "untracked",
  ]);
});

Deno.test("of two versions of an atom the newer stays", async () => {
  using project = await KnowlProject.create();
  const importing = async (content: string, updatedAt: string) =>
    (await project.run(["import", "-", "--json"], {
      stdin: knowlExport([item({ content, updatedAt })]),
    })).json;
  await importing("Second", "2026-02-01T00:00:00Z");
  assert.equal((await importing("First", "2026-01-01T00:00:00Z")).skipped.length, 1);
  assert.equal((await project.json("show", ID)).content, "Second");
  assert.equal((await importing("Third", "2026-03-01T00:00:00Z")).updated, 1);
  assert.equal((await project.json("show", ID)).content, "Third");
});

Deno.test("a bad file imports nothing, and the message names the fault", async () => {
  using project = await KnowlProject.create();
  const good = item({ id: "00000000000000ff" });
  const whole = knowlExport([good, item()]);
  const faults: [string, RegExp][] = [
    ["", /expected a knowl export/],
    ["[".repeat(10_000), /nests deeper/],
    [whole.split("\n").slice(0, 3).join("\n"), /line 3: .*cut short/],
    [whole.replace('"C"', '"D"'), /line 4: the manifest/],
    [whole.replace('{"type":"item"', "{"), /line 2: /],
    [knowlExport([good], 4), /versions 1 to 3/],
    [knowlExport([good, item({ id: "../../../escaped" })]), /line 3: "id" must be 16 hex/],
    [knowlExport([good, item({ category: "rumour" })]), /line 3: "category" is "rumour"/],
    [knowlExport([good, item({ contentHash: "0" })]), /line 3: the content hash/],
    [knowlExport([good, good]), /line 3: .* twice/],
    [knowlExport([good, ...evidence("1", "file", "a")]), /line 4: it links/],
    [knowlExport([good, item({ content: `ghp_${"a1".repeat(18)}` })]), /GitHub token/],
  ];
  for (const [stdin, message] of faults) {
    const { code, stderr } = await project.run(["import", "-"], { stdin });
    assert.equal(code, 2);
    assert.match(stderr, message);
    assert.deepEqual(project.snapshot(".knowl/atoms"), {});
  }
});

Deno.test("an import whose write fails part of the way is taken back", async () => {
  using project = await KnowlProject.create();
  Deno.mkdirSync(project.path(`.knowl/atoms/.${ID}.md.tmp`));
  const stdin = knowlExport([item({ id: "00000000000000ff" }), item()]);
  assert.match((await project.run(["import", "-"], { stdin })).stderr, /Cannot write/);
  assert.deepEqual(project.snapshot(".knowl/atoms"), {});
});
