import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { gatherLocal } from "../../../../skills/gather/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { run } from "../_support.ts";

type Files = Record<string, string | Uint8Array>;

async function pathsIn(project: TempProject, query: string, ...flags: string[]) {
  const { json } = await run(project, ["--local", query, "--json", ...flags]);
  return json.files.map(({ path }) => path);
}

async function ranked(query: string, files: Files) {
  using project = new TempProject({ "other.txt": "unrelated", ...files });
  return await pathsIn(project, query);
}

Deno.test("a query finds its words in every style, inflection and script", async () => {
  const rows = [
    ["rate limit", "rateLimit"],
    ["rate limit", "MAX_RATE_LIMIT"],
    ["rate limit", "ratelimit"],
    ["ratelimit", "rate_limit"],
    ["RateLimit", ".rate-limit {}"],
    ["server", "HTTPServer"],
    ["retries", "retrying"],
    ["retry", "maxRetries"],
    ["visibility", "visible"],
    ["authentication", "authToken"],
    ["db", "Database"],
    ["404", "error404"],
    ["Größe", "maxGröße"],
    ["café", "cafe\u0301"],
    ["ЗАКАЗ", "новый заказ"],
    ["退款流程", "// 处理退款的流程"],
    ["税", "消費税率"],
    ["user", "获取user信息"],
    ["ログイン", "ユーザーがログインする"],
    ["결제", "결제를 취소합니다"],
    ["the", "The end"],
  ];
  for (const [query, text] of rows) {
    assert.deepEqual([query, await ranked(query, { "a.any": text })], [query, ["a.any"]]);
  }
});

Deno.test("letters inside another word are no match", async () => {
  assert.deepEqual(await ranked("rate id", { "a.ts": "generate(valid, idle)" }), []);
});

Deno.test("the definition comes before its callers, tests and history", async () => {
  const call = "const tax = computeTax(order);\nlog(computeTax(other));\n";
  const paths = await ranked("computeTax", {
    "CHANGELOG.md": call,
    "src/a.ts": `function run() {\n  ${call}}`,
    "src/a.test.ts": call,
    "src/z.rb": "def compute_tax(order)\n  order.net * 0.2\nend\n",
  });
  assert.deepEqual([paths[0], paths.at(-1)], ["src/z.rb", "CHANGELOG.md"]);
});

Deno.test("a name counts for more than a folder, and a path alone is a match", async () => {
  const files = { "a/invoice/x.go": "", "b/invoice.go": "", "c/x.go": "" };
  assert.deepEqual(await ranked("invoices", files), ["b/invoice.go", "a/invoice/x.go"]);
});

Deno.test("rare words and words side by side count for more", async () => {
  const common = Object.fromEntries([..."abcde"].map((name) => [`${name}.txt`, "user user user"]));
  assert.equal((await ranked("user lockout", { ...common, "z.txt": "lockout" }))[0], "z.txt");
  const files = { "a.txt": "limit the rate", "b.txt": "the rate limit" };
  assert.deepEqual(await ranked("rate limit", files), ["b.txt", "a.txt"]);
});

Deno.test("every text file counts however it is saved, but not ignored or binary ones", async () => {
  const paths = await ranked("größe", {
    ".gitignore": "secret/\n",
    "Makefile": "\ufeffgröße:\r\n",
    "utf16.cs": Buffer.from("\ufeffint größe;\r\n", "utf16le"),
    "query.sql": "select größe",
    "secret/a.txt": "größe",
    "node_modules/a/index.js": "größe",
    "blob.dat": "\0\0\0\x01 größe \x02\0\0",
  });
  assert.deepEqual(paths.toSorted(), ["Makefile", "query.sql", "utf16.cs"]);
});

Deno.test("earlier output is no result, though what people wrote beside it is", async () => {
  using project = new TempProject({
    "docs/refunds.md": "# Refunds",
    "docs/page.md": "# Refunds\n\n> Source: https://example.com/",
    "docs/page.meta.yaml": "source_url: https://example.com/refunds\nretrieved_at_utc: x\n",
    "docs/attachments/a.txt": "refunds",
    "docs/debug/20260101T000000Z-refunds/console.txt": "refunds",
    "gather-output/b.md": "refunds",
  });
  for (const flags of [[], ["-o", "docs"], ["-o", "."], ["-o", "elsewhere"], []]) {
    assert.deepEqual(await pathsIn(project, "refunds", ...flags), ["docs/refunds.md"]);
  }
});

Deno.test("any identifier is found by each of its words", async () => {
  using project = new TempProject();
  const word = fc.stringMatching(/^[a-z]{3,9}(|ies|ing|ed|ility|ational|ly|y)$/);
  const styles = [
    (words) => words.join("_").toUpperCase(),
    (words) => words.join("-"),
    (words) => words.map((it) => it[0].toUpperCase() + it.slice(1)).join(""),
  ];
  const property = fc.asyncProperty(
    fc.array(word, { minLength: 1, maxLength: 4 }),
    fc.constantFrom(...styles),
    fc.nat(),
    async (words, style, pick) => {
      project.write({ "a.c": `x = ${style(words)};` });
      assert.deepEqual(await pathsIn(project, words[pick % words.length]), ["a.c"]);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

Deno.test("no query or source breaks the search", async () => {
  using project = new TempProject();
  using out = new TempProject();
  const piece = fc.constantFrom(
    ...`use |import |from |a::|{|}|(|)|;|"|\n|\r|\`\`\`|# |def |cart|税|𠮷|\ud800|\\|*|,| `.split(
      "|",
    ),
  );
  const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  const property = fc.asyncProperty(text, text, async (query, source) => {
    const names = ["cart.rs", "cart.py", "cart.md", "cart.go"];
    project.write(Object.fromEntries(names.map((name) => [name, source])));
    const result = await gatherLocal(`cart ${query}`, { root: project.root, outputDir: out.root });
    assert.equal(result.files.length, names.length);
    assert.ok(Deno.readTextFileSync(result.output).endsWith("\n<!-- AGENT_COMPLETE -->\n"));
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});
