import assert from "node:assert/strict";
import * as fc from "fast-check";
import { openKnowl } from "../../../skills/knowl/mod.ts";
import { queryAtoms } from "../../../skills/knowl/search/query.ts";
import { Store } from "../../../skills/knowl/store.ts";
import { atomPath, ids, KnowlProject, storeArgs } from "./project.ts";

Deno.test("a query stems, splits identifiers and reads CJK", async () => {
  using project = await KnowlProject.create();
  const contents = {
    retry: "Failed payments are retried by the café.",
    camel: "parseHTTPResponse checks max_retry_count.",
    words: "The rate limiter is per user.",
    japanese: "決済は三回まで再試行されます",
    korean: "결제는 세 번 재시도됩니다",
    symbols: "Prefer ?? to ||.",
  };
  for (const [title, content] of Object.entries(contents)) {
    await project.json(...storeArgs(title, content));
  }
  const queries = {
    "how do we retry a payment?": "retry",
    "cafe": "retry",
    "http response": "camel",
    "parsehttpresponse": "camel",
    "maxRetryCount": "camel",
    "rateLimiter": "words",
    "limit": "words",
    "再試行": "japanese",
    "済": "japanese",
    "결제": "korean",
    "??": "symbols",
    "-limiter": "words",
    'NOT "rate* NEAR(': "words",
    "zebra": undefined,
    "": undefined,
  };
  for (const [query, title] of Object.entries(queries)) {
    assert.deepEqual({ query, title: (await project.json("query", query))[0]?.title }, {
      query,
      title,
    });
  }
});

Deno.test("any text is a valid query", async () => {
  using project = await KnowlProject.create();
  await project.store();
  using knowl = openKnowl(project.root);
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), fc.string(), async (a, b) => {
      assert.equal((await knowl.query(`holds ${a} ${b}`)).length, 1);
      assert.ok((await knowl.query(a + b)).length <= 1);
    }),
    { seed: 5, numRuns: 100 },
  );
});

Deno.test("hits are ranked, limited, active and checked against the disk", async () => {
  using project = await KnowlProject.create();
  const some = await project.store("--title", "Fee fee fee");
  const all = await project.store(
    "--content",
    "The card fee is 2%.",
    "--evidence",
    "src/pay.ts#fee",
  );
  await project.json("supersede", await project.store("--title", "Card fee"), all);
  assert.deepEqual(ids(await project.json("query", "card fee")), [all, some]);
  assert.deepEqual(await project.json("query", "card fee", "--category", "goal"), []);
  project.edit("src/pay.ts", "0.02", "0.03");
  const hits = await project.json("query", "card", "fee", "--limit", "1");
  assert.deepEqual(hits.map(({ id, freshness, stale }) => [id, freshness, stale]), [[
    all,
    "stale",
    true,
  ]]);
  assert.match(
    (await project.run(["query", "card"])).stdout,
    /stale: fee in src\/pay.ts has changed/,
  );
});

Deno.test("about finds atoms by symbol, file, folder, glob and new place", async () => {
  using project = await KnowlProject.create({
    "src/cart.ts": "export class Cart { total() { return 1; } empty() { return true; } }",
    "srcs/a.ts": "",
  });
  const flags = {
    total: ["--evidence", "src/cart.ts#Cart.total"],
    empty: ["--evidence", "src/cart.ts#Cart.empty"],
    folder: ["--path", "src"],
    glob: ["--path", "**/cart.*"],
    other: ["--path", "srcs/a.ts", "--evidence", "https://example.com/a"],
  };
  for (const [title, rest] of Object.entries(flags)) await project.store("--title", title, ...rest);
  const about = async (subject: string) =>
    (await project.json("about", subject)).map(({ title }) => title).sort();
  assert.deepEqual(await about("symbol://src/cart.ts#Cart.total"), ["folder", "glob", "total"]);
  assert.deepEqual(await about("symbol://src/cart.ts#Cart"), ["empty", "folder", "glob", "total"]);
  assert.deepEqual(await about("src/"), ["empty", "folder", "glob", "total"]);
  assert.deepEqual(await about("https://example.com/a"), ["other"]);
  project.move("src/cart.ts", "lib/basket.ts");
  assert.deepEqual(await about("lib/basket.ts"), ["empty", "total"]);
});

Deno.test("a store that is told of changes scans no more, but still checks its hits", async () => {
  using project = await KnowlProject.create();
  const first = await project.store("--title", "Heron");
  using store = new Store(project.root);
  const report = store.atoms.trackChanges();
  assert.deepEqual(ids(await queryAtoms(store, "heron")), [first]);
  project.write({ [atomPath("new")]: "---\ncategory: fact\ntitle: Heron nests\n---\nText" });
  project.edit(atomPath(first), "status: active", "status: rejected");
  assert.deepEqual(await queryAtoms(store, "heron"), []);
  report(atomPath("new"));
  assert.equal((await queryAtoms(store, "heron"))[0].title, "Heron nests");
});
