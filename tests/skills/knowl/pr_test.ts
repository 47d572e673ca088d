import assert from "node:assert/strict";
import { atomPath, ids, KnowlProject, PAY } from "./project.ts";

const FEE = "symbol://src/pay.ts#fee";
const FILES = { "src/pay.ts": PAY, "src/cart.ts": "export const size = 1;\n", "srcs/a.md": "A\n" };
const CITING_PAY = [
  ["--path", "src/pay.ts"],
  ["--path", "src"],
  ["--path", "**/p*.{ts,js}"],
  ["--source", "a call; see `src/pay.ts:3`."],
  ["--tag", "src/pay.ts"],
  ["--evidence", "src/pay.ts"],
  ["--evidence", FEE],
];

async function storeCitingPay(project: KnowlProject) {
  const stored = [];
  for (const flags of CITING_PAY) stored.push(await project.store(...flags));
  return stored.sort();
}

Deno.test("every way of citing a file is flagged by a change of meaning, and by no other", async () => {
  using project = await KnowlProject.create(FILES);
  const citing = await storeCitingPay(project);
  await project.store(
    "--path",
    "srcs",
    "--tag",
    "src",
    "--source",
    "https://example.com/src/pay.ts",
  );
  await project.json("update", await project.store("--path", "src"), "--status", "deprecated");
  await project.store(
    "--evidence",
    "symbol://src/pay.ts#mayRetry",
    "--path",
    "src",
    "--evidence",
    "src/pay.ts",
  );
  project.branch();
  project.write({ "src/pay.ts": `// Payments\r\n${PAY.replaceAll(";", "")}` });
  assert.deepEqual(await project.flagged(), []);
  assert.equal((await project.run(["pr", "--since", "main", "--check"])).code, 0);
  project.edit("src/pay.ts", "0.02", "0.03");
  assert.deepEqual(await project.flagged(), citing);
  assert.equal((await project.json("show", citing[0])).freshness, "fresh");
  assert.equal((await project.run(["pr", "--since", "main", "--check"])).code, 1);
  assert.deepEqual(ids(await project.json("list", "--freshness", "needs_review")).sort(), citing);
  const flagged = project.snapshot(".knowl/atoms");
  await project.json("pr", "--since", "main");
  assert.deepEqual(project.snapshot(".knowl/atoms"), flagged);
});

Deno.test("a review holds in a fresh clone and after a merge, yet a later change flags again", async () => {
  using project = await KnowlProject.create(FILES);
  const citing = await storeCitingPay(project);
  project.branch();
  project.edit("src/pay.ts", "0.02", "0.03");
  await project.json("pr", "--since", "main");
  for (const id of citing) assert.equal((await project.json("reviewed", id)).freshness, "fresh");
  project.commit();
  project.git("checkout", "--quiet", "main");
  project.edit("src/cart.ts", "1", "2");
  project.commit();
  project.git("checkout", "--quiet", "feature");
  assert.deepEqual(await project.flagged(), []);
  project.git("merge", "--quiet", "--no-edit", "main");
  using clone = project.clone();
  assert.deepEqual(await clone.flagged("origin/main"), []);
  clone.edit("src/pay.ts", "0.03", "0.04");
  assert.deepEqual(await clone.flagged("origin/main"), citing);
});

Deno.test("an atom stored after the change that it describes is not flagged by it", async () => {
  using project = await KnowlProject.create(FILES);
  project.branch();
  project.edit("src/pay.ts", "0.02", "0.03");
  await storeCitingPay(project);
  assert.deepEqual(await project.flagged(), []);
});

Deno.test("an update does not pass for a review", async () => {
  using project = await KnowlProject.create(FILES);
  const id = await project.store("--path", "src");
  project.branch();
  project.edit("src/pay.ts", "0.02", "0.03");
  await project.json("update", id, "--path", "srcs", "--path", "src");
  assert.deepEqual(await project.flagged(), [id]);
});

Deno.test("untracked, deleted and assume-unchanged files count, and ignored ones do not", async () => {
  using project = await KnowlProject.create({
    ...FILES,
    ".gitignore": "*.log\n",
    "src/node_modules/x.js": "1",
  });
  const id = await project.store("--path", "src");
  project.branch();
  project.git("update-index", "--assume-unchanged", "src/pay.ts");
  project.edit("src/pay.ts", "3", "4");
  project.write({
    "src/new é\n.sql": "select 1",
    "src/debug.log": "x",
    "src/node_modules/x.js": "2",
  });
  project.remove("src/cart.ts");
  assert.deepEqual((await project.json("pr", "--since", "main")).candidates[0].reasons, [
    "src/cart.ts was deleted (affected path src)",
    "src/new é\n.sql was added (affected path src)",
    "src/node_modules/x.js has changed (affected path src)",
    "src/pay.ts has changed (affected path src)",
  ]);
  await project.json("reviewed", id);
  assert.deepEqual(await project.flagged(), []);
});

Deno.test("brackets and parentheses in a path are part of its name", async () => {
  using project = await KnowlProject.create({ "app/(shop)/[id]/page.tsx": "export const a = 1;" });
  const citing = [
    await project.store("--path", "app/(shop)/[id]"),
    await project.store("--path", "app/(shop)/**/*.tsx"),
  ];
  project.branch();
  project.edit("app/(shop)/[id]/page.tsx", "1", "2");
  assert.deepEqual(await project.flagged(), citing.sort());
});

Deno.test("a rename flags nothing, is followed, and the new place is watched", async () => {
  using project = await KnowlProject.create(FILES);
  const citing = await storeCitingPay(project);
  project.branch();
  project.move("src/pay.ts", "src/payment.ts");
  const { candidates, moved } = await project.json("pr", "--since", "main");
  assert.deepEqual([candidates, moved.length], [[], 5]);
  project.commit();
  assert.deepEqual((await project.json("pr", "--since", "main")).moved, []);
  project.edit("src/payment.ts", "0.02", "0.03");
  assert.deepEqual(await project.flagged("HEAD"), citing);
});

Deno.test("a symbol that left a cited file is re-anchored once and for all", async () => {
  using project = await KnowlProject.create(FILES);
  const id = await project.store("--evidence", FEE, "--path", "src/pay.ts");
  project.branch();
  const cut = PAY.indexOf("export function fee");
  project.write({ "src/pay.ts": PAY.slice(0, cut), "src/fee.ts": PAY.slice(cut) });
  const { moved } = await project.json("pr", "--since", "main");
  assert.deepEqual(moved, [{ id, from: FEE, to: "symbol://src/fee.ts#fee" }]);
  assert.deepEqual([await project.states(id), await project.flagged()], [["current"], []]);
});

Deno.test("a look-alike that came after the atom but before the branch hides no deletion", async () => {
  using project = await KnowlProject.create(FILES);
  const id = await project.store("--evidence", FEE);
  const cut = PAY.indexOf("export function fee");
  project.write({ "src/tax.ts": PAY.slice(cut).replace("fee", "tax") });
  project.branch();
  project.write({ "src/pay.ts": PAY.slice(0, cut) });
  assert.deepEqual(ids((await project.json("pr", "--since", "main")).candidates), [id]);
  assert.deepEqual(await project.states(id), ["stale"]);
  await project.json("reviewed", id);
  assert.deepEqual([await project.states(id), await project.flagged()], [["untracked"], []]);
});

Deno.test("reviewing a deletion clears it, and says that the evidence is gone", async () => {
  using project = await KnowlProject.create(FILES);
  const id = await project.store("--evidence", FEE, "--path", "src/pay.ts");
  project.branch();
  project.remove("src/pay.ts");
  assert.deepEqual(await project.flagged(), [id]);
  assert.match((await project.run(["reviewed", id])).stderr, /#fee no longer exists/);
  assert.deepEqual(await project.flagged(), []);
  project.write({ "src/pay.ts": PAY });
  assert.deepEqual(await project.flagged(), [id]);
});

Deno.test("evidence without a fingerprint is compared with the base", async () => {
  const byHand = (locator: string) =>
    `---\ncategory: fact\ntitle: ${locator}\nevidence: ${locator}\n---\nText`;
  using project = await KnowlProject.create({
    ...FILES,
    [atomPath("a")]: byHand(FEE),
    [atomPath("b")]: byHand("symbol://src/pay.ts#mayRetry"),
    [atomPath("c")]: byHand("src/pay.ts"),
  });
  project.branch();
  project.edit("src/pay.ts", "0.02", "0.03");
  const { candidates } = await project.json("pr", "--since", "main", "--dry-run");
  assert.deepEqual(candidates.map(({ title }) => title).sort(), ["src/pay.ts", FEE]);
});

Deno.test("outside text stays text in each format", async () => {
  using project = await KnowlProject.create(FILES);
  await project.store("--title", "A|<b>,\x1b[2J\n::error::x", "--path", "src/pay.ts");
  project.branch();
  project.edit("src/pay.ts", "3", "4");
  const output = async (format: string) =>
    (await project.run(["pr", "--since", "main", "--format", format])).stdout;
  assert.ok(!(await output("text")).includes("\x1b"));
  assert.ok((await output("markdown")).includes("A|\\<b>"));
  const commands = (await output("github")).split("\n").filter((line) => line.startsWith("::"));
  assert.equal(commands.length, 1);
  assert.match(commands[0], /^::warning file=src\/pay.ts,line=1,title=Review%3A A\|<b>%2C/);
});

Deno.test("a warm vault gives the verdicts of a fresh clone, in or out of the diff", async () => {
  using project = await KnowlProject.create(FILES);
  const citing = await storeCitingPay(project);
  const other = await project.store("--evidence", "src/cart.ts");
  project.commit();
  const warm = async () => {
    const fresh = await project.json("pr", "--since", "HEAD", "--dry-run");
    assert.deepEqual(await project.json("pr", "--since", "HEAD"), { ...fresh, dryRun: false });
    return ids(fresh.candidates).sort();
  };
  assert.deepEqual([await warm(), await warm()], [[], []]);
  project.edit("src/pay.ts", "0.02", "0.03");
  assert.deepEqual([await warm(), await warm()], [citing, citing]);
  project.edit("src/pay.ts", "0.03", "0.02");
  assert.deepEqual(await warm(), []);
  project.remove("src/cart.ts");
  project.commit();
  assert.deepEqual([await warm(), await warm()], [[other], [other]]);
  const byPath = (await project.json("about", "src/pay.ts")).find(({ tags }) => tags.length > 0).id;
  project.edit(atomPath(byPath), "tags:", "evidence: missing.ts\ntags:");
  assert.deepEqual(await warm(), [other, byPath].sort());
});
