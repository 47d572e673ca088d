import assert from "node:assert/strict";
import { Database } from "../../../lib/sqlite.ts";
import { atomPath, ids, KnowlProject, storeArgs } from "./project.ts";

const day = (count: number) => ({ now: new Date(Date.UTC(2026, 0, 1 + count)) });

Deno.test("access reports used, stale and correction-causing atoms", async () => {
  using project = await KnowlProject.create();
  const stale = await project.store("--title", "Heron", "--evidence", "src/pay.ts");
  const wrong = await project.store();
  await project.json("query", "heron");
  const totals = await project.json("feedback", stale, "--used", "--useful");
  assert.deepEqual([totals.retrievals, totals.used, totals.useful, totals.corrections], [
    1,
    1,
    1,
    0,
  ]);
  await project.json("feedback", wrong, "--caused-correction");
  project.edit("src/pay.ts", "3", "4");
  const report = await project.json("access");
  assert.deepEqual(Object.values(report).map(ids), [[stale], [stale], [wrong]]);
  assert.match(await project.refusal("feedback", "0000000000000000", "--used"), /there is none/);
});

Deno.test("the log holds a fingerprint that differs between vaults, and never the query", async () => {
  const fingerprints = [];
  for (let vault = 0; vault < 2; vault++) {
    using project = await KnowlProject.create();
    await project.store("--title", "Heron");
    for (let time = 0; time < 2; time++) await project.json("query", "heron confidential");
    for (const bytes of Object.values(project.snapshot(".knowl"))) {
      assert.ok(!new TextDecoder().decode(bytes).includes("confidential"));
    }
    const db = new Database(project.path(".knowl/vault.db"), []);
    fingerprints.push(...db.all("SELECT DISTINCT query_fingerprint AS value FROM access_log"));
    db.close();
  }
  assert.equal(fingerprints.length, 2);
  assert.notEqual(fingerprints[0].value, fingerprints[1].value);
});

Deno.test("gc archives old state and later compresses it, sparing hot atoms", async () => {
  using project = await KnowlProject.create();
  const retrievedOn = { never: [], twice: [1, 2], thrice: [1, 2, 3], lately: [40] };
  for (const [title, days] of Object.entries(retrievedOn)) {
    await project.run([...storeArgs(title, "é".repeat(200)), "--category", "state"], day(0));
    for (const count of days) await project.run(["query", title], day(count));
  }
  await project.run(storeArgs("An old fact"), day(0));
  const gc = async (count: number, ...flags: string[]) =>
    (await project.run(["gc", "--json", ...flags], day(count))).json.actions
      .map(({ action, title }) => `${action} ${title}`).sort();
  const before = project.snapshot(".knowl/atoms");
  assert.deepEqual(await gc(59), []);
  assert.deepEqual(await gc(61), ["archive never", "archive twice"]);
  assert.equal((await gc(61, "--ignore-access")).length, 4);
  assert.deepEqual(project.snapshot(".knowl/atoms"), before);
  await gc(61, "--apply");
  assert.deepEqual(await gc(90), ["archive lately"]);
  assert.deepEqual(await gc(91, "--apply"), ["archive lately", "compress never", "compress twice"]);
  const archived = await project.json("list", "--status", "archived");
  assert.deepEqual(archived.map(({ content }) => content.length), [200, 120, 120]);
});

Deno.test("gc purges a duplicate only when a survivor holds all that it holds", async () => {
  using project = await KnowlProject.create();
  await project.store("--title", "Cents", "--tag", "a", "--tag", "b");
  const needless = await project.store("--title", "CENTS", "--tag", "a");
  await project.store("--title", "cents", "--tag", "c");
  for (const title of ["Use SQL", "use  sql"]) {
    await project.store("--title", title, "--category", "decision");
  }
  assert.deepEqual(ids((await project.json("gc", "--apply")).actions), [needless]);
  assert.deepEqual([project.exists(atomPath(needless)), (await project.json("list")).length], [
    false,
    4,
  ]);
});
