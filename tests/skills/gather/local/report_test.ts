import assert from "node:assert/strict";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gatherLocal } from "../../../../skills/gather/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { metaOf, namesIn, OUT, run } from "../_support.ts";

const SECTIONS = ["Overview", "Key Files", "Code Patterns", "Notable Details"];
const PROJECT = {
  "src/retry.ts": `import { sleep } from "./time.ts";

export class Client {
  @logged
  async retryRequest(times: number) {
    await sleep(times);
  }
}
`,
  "src/time.ts": "export const sleep = (ms) => ms;\n",
  "src/app.ts": '// import "./retry.ts";\nimport {\n  Client,\n} from "./retry.ts";\n',
};

async function reportOn(query: string, files: Record<string, string>) {
  using project = new TempProject(files);
  return project.read((await run(project, ["--local", query, "--json"])).json.output);
}

function sectionsOf(markdown: string) {
  return fromMarkdown(markdown).children.filter(({ depth }) => depth === 2)
    .map(({ children }) => children[0].value);
}

Deno.test("the report has four sections, references, definitions, imports and the marker", async () => {
  using project = new TempProject(PROJECT);
  const { code, json } = await run(project, ["--local", "Retry", "requests", "zebra", "--json"]);
  assert.deepEqual([code, Object.keys(json)], [0, ["output", "files"]]);
  assert.equal(json.output, `${OUT}/local-retry-requests-zebra.md`);
  assert.deepEqual(json.files.map(({ path }) => path), ["src/retry.ts", "src/app.ts"]);
  assert.ok(json.files[0].score > json.files[1].score);

  const report = project.read(json.output);
  assert.deepEqual(sectionsOf(report), SECTIONS);
  assert.match(report, /Defines method `Client\.retryRequest` at `src\/retry\.ts:5`/);
  assert.match(report, /Imported by `src\/app\.ts:4`\n\s+- Imports `src\/time\.ts`/);
  assert.match(report, /### `src\/retry\.ts:3`\n\n```ts\nexport class Client/);
  assert.match(report, /Words that no file holds: `zebra`/);
  assert.ok(report.endsWith("\n<!-- AGENT_COMPLETE -->\n"));
  assert.deepEqual(metaOf(project, "local-retry-requests-zebra"), {
    version: 1,
    mode: "local",
    query_raw: "Retry requests zebra",
    query_slug: "retry-requests-zebra",
    subagent_type: "none",
    attempts: 1,
    status: "success",
    output_md: "local-retry-requests-zebra.md",
    generated_at_utc: "2026-05-04T03:02:01Z",
  });

  const again = await run(project, ["--local", "Retry requests zebra"]);
  assert.match(again.stdout, /^ +[\d.]+ {2}src\/retry\.ts\n.*\nReport: \.cwf/);
  assert.equal(project.read(json.output), report);
  assert.deepEqual((await run(project, ["--refresh", "--json"])).json, {
    results: [],
    skipped: [],
  });
});

Deno.test("no match is said plainly, and is no failure", async () => {
  using project = new TempProject(PROJECT);
  for (const query of ["zebra", "???"]) {
    const { code, json, stderr } = await run(project, ["--local", query, "--json"]);
    assert.deepEqual([code, json.files, stderr], [0, [], `No file matches "${query}"\n`]);
    assert.match(project.read(json.output), /No file matches the query\. 3 text files searched/);
    assert.deepEqual(sectionsOf(project.read(json.output)), SECTIONS);
  }
});

const importersIn = (report: string) => /Imported by (.*)/.exec(report)?.[1];

Deno.test("importers are found in each language", async () => {
  const rows: [Record<string, string>, string][] = [
    [
      { "lib/cart/index.js": "zebra", "lib/cart/a.js": 'const c = require(".");' },
      "lib/cart/a.js:1",
    ],
    [{
      "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
      "src/cart.ts": "zebra",
      "a.ts": 'await import("@/cart");',
    }, "a.ts:1"],
    [{
      "shop/__init__.py": "",
      "shop/cart.py": "zebra",
      "shop/a.py": "\nfrom . import (\n  tax,  # rates\n  cart as c,\n)",
    }, "shop/a.py:2"],
    [{
      "go.mod": "module example.com/shop",
      "cart/x.go": "package cart // zebra",
      "a.go": 'package main\nimport (\n\tc "example.com/shop/cart"\n)',
    }, "a.go:3"],
    [{
      "src/main/java/shop/Cart.java": "class Cart { int zebra; }",
      "src/main/java/web/A.java": "package web;\nimport static shop.Cart.zero;",
    }, "src/main/java/web/A.java:2"],
    [{
      "src/lib.rs": "",
      "src/cart.rs": "fn zebra() {}",
      "src/a.rs": "use crate::{\n  tax::{self, Rate as R},\n  cart::Cart,\n};",
    }, "src/a.rs:1"],
    [{
      "app/models/line_item.rb": "class LineItem\n  def zebra; end\nend",
      "app/jobs/a.rb": "# LineItem\nLineItem.new",
    }, "app/jobs/a.rb:2"],
    [{ "lib/shop/cart.rb": "zebra", "bin/a.rb": 'require "shop/cart"' }, "bin/a.rb:1"],
    [{
      "app/Shop/Cart.php": "<?php class Cart { public $zebra; }",
      "app/A.php": "<?php\nuse App\\Shop\\{Tax, Cart};",
    }, "app/A.php:2"],
    [{
      "Shop/Cart.cs": "class Cart { int zebra; }",
      "Web/A.cs": "using Shop;\nclass A { Cart cart; }",
    }, "Web/A.cs:2"],
  ];
  // So many files leave no time for the parser.
  const crowd = Object.fromEntries(Array.from({ length: 1500 }, (_, at) => [`n/${at}.txt`, ""]));
  using large = new TempProject(crowd);
  for (const [files, importer] of rows) {
    assert.equal(importersIn(await reportOn("zebra", files)), `\`${importer}\``);
    large.write(files);
    const { json } = await run(large, ["--local", "zebra", "--json"]);
    assert.equal(importersIn(large.read(json.output)), `\`${importer}\``);
    Object.keys(files).forEach((path) => large.remove(path));
  }
});

Deno.test("an importer is found through an index file, and not in a string or a comment", async () => {
  const rows: [Record<string, string>, string][] = [
    [{
      "lib/cart.ts": "export class Cart { zebra = 1 }",
      "lib/tax.ts": "export const TAX = 1;",
      "lib/index.ts": 'export * from "./cart";\nexport * from "./tax";',
      "a.ts": 'import { Cart } from "./lib";',
      "b.ts": 'import { TAX } from "./lib";\nconst hint = `import { Cart } from "./lib/cart"`;',
    }, "`a.ts:1`, `lib/index.ts:1`"],
    [{
      "shop/__init__.py": "from .cart import Cart",
      "shop/cart.py": "class Cart:\n  zebra = 1",
      "a.py": "\nfrom shop import Cart",
      "b.py": '"""\nfrom shop.cart import Cart\n"""',
    }, "`a.py:2`, `shop/__init__.py:1`"],
    [{
      "app/models/cart.rb": "class Cart\n  def zebra; end\nend",
      "app/a.rb": 'puts "the Cart is empty"\nCart.new',
      "app/b.rb": 'puts "the Cart is empty"',
    }, "`app/a.rb:2`"],
  ];
  for (const [files, importers] of rows) {
    assert.equal(importersIn(await reportOn("zebra", files)), importers);
  }
});

Deno.test("definitions are found by their look where no parser runs", async () => {
  const padding = `\n${"// filler\n".repeat(5000)}`;
  const rows = [
    ["a.rb", "  def self.zebra_count", "function `zebra_count`"],
    ["a.kt", "data class Zebra(val a: Int)", "class `Zebra`"],
    ["a.c", "static int *zebra(int a)\n{", "function `zebra`"],
    ["a.cs", "  public async Task<int> Zebra(", "method `Zebra`"],
    ["a.sql", "CREATE TABLE IF NOT EXISTS zebras (", "table `zebras`"],
    ["a.md", "## Zebra care", "section `Zebra care`"],
    ["a.go", "func (z *Zoo) Zebra(a int) error {", "function `Zebra`"],
    ["a.go", "const (\n\tZebraLimit = 3\n)", "constant `ZebraLimit`"],
    ["a.ts", "  zebra<T>(done: () => T): T {", "function `zebra`"],
    ["a.ts", "  const zebra = async (a) => {", "function `zebra`"],
    ["a.ts", "  if (zebra) {\n  zebra(a);\n  zebra(() => {\n  // class Zebra", undefined],
    ["a.ts", "  const counter: ZebraCounter = find();", undefined],
    ["a.py", "    zebra = 1\n    return zebra(a)", undefined],
  ];
  for (const [name, text, expected] of rows) {
    const report = await reportOn("zebra", { [name]: text + padding });
    assert.deepEqual([text, /Defines (.*?) at/.exec(report)?.[1]], [text, expected]);
  }
});

Deno.test("outside text stays text, and secrets are not quoted", async () => {
  using project = new TempProject({
    "a`b.md": "zebra\n```\n## Key Files\n\x1b[2J",
    ".env": "ZEBRA_TOKEN=hunter2",
  });
  const query = 'zebra\n## <b>: "x" #\u0085\u2028\x7f';
  const { json } = await run(project, ["--local", query, "--json"]);
  const report = project.read(json.output);
  assert.deepEqual(sectionsOf(report), SECTIONS);
  assert.ok(report.includes("`.env:1`") && !report.includes("hunter2") && !report.includes("\x1b"));
  assert.equal(metaOf(project, json.output.slice(OUT.length + 1, -3)).query_raw, query);
});

Deno.test("a report replaces only that of the same query", async () => {
  using project = new TempProject({ [`${OUT}/local-setup.md`]: "My notes" });
  using elsewhere = new TempProject({ "file": "kept" });
  Deno.symlinkSync(elsewhere.path("file"), project.path(`${OUT}/local-link.md`));
  const names = [];
  for (const query of ["C++", "C#", "c++", "setup", "link", "No", "no"]) {
    names.push((await run(project, ["--local", query, "--json"])).json.output.split("local-")[1]);
  }
  assert.deepEqual(names, ["c.md", "c-2.md", "c.md", "setup-2.md", "link-2.md", "no.md", "no.md"]);
  assert.equal(project.read(`${OUT}/local-setup.md`), "My notes");
  assert.equal(elsewhere.read("file"), "kept");
});

Deno.test("what is too large or behind a link is named as not searched", async () => {
  using project = new TempProject({ "huge.log": "zebra ".repeat(1_500_000) });
  using elsewhere = new TempProject({ "a.txt": "zebra" });
  Deno.symlinkSync(elsewhere.root, project.path("link"));
  Deno.symlinkSync("huge.log", project.path("alias"));
  const { json, stderr } = await run(project, ["--local", "zebra", "--json"]);
  assert.deepEqual([json.files, json.unsearched.map(({ path }) => path)], [[], [
    "link",
    "huge.log",
  ]]);
  assert.match(stderr, /Not searched: link .* and 1 more/);
  assert.match(project.read(json.output), /`huge\.log` \(larger than 8 MiB\)/);
});

Deno.test("a failure writes the meta file and no report", async () => {
  using out = new TempProject();
  await assert.rejects(gatherLocal("zebra", { root: out.path("gone"), outputDir: out.root }));
  assert.deepEqual(namesIn(out, ""), ["local-zebra.meta.yaml"]);
  const meta = metaOf(out, "local-zebra", ".");
  assert.deepEqual([meta.status, meta.output_md], ["failed", ""]);
  assert.match(meta.failure_reason, /gone/);
});

Deno.test("wrong usage exits 2 and writes nothing", async () => {
  using project = new TempProject();
  const rows: [string[], RegExp][] = [
    [["--local"], /without a query/],
    [["--local", "--search", "a"], /choose one/],
    [["--local", "a", "--news"], /--news with --local/],
    [["--page", "http://localhost/"], /--page without --local/],
    [["--local", "error", "--page", "file:///a.html"], /expected an http or https URL/],
  ];
  for (const [args, message] of rows) {
    const { code, stderr } = await run(project, args);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
  assert.deepEqual(namesIn(project, ""), []);
});
