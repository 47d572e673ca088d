import assert from "node:assert/strict";
import { TempProject } from "../../support/project.ts";
import { atomPath, KnowlProject, PAY, storeArgs } from "./project.ts";

const FEE = "symbol://src/pay.ts#fee";
const LEVY = "export function levy(amount: number) {\n  return amount * 0.02;\n}\n";
const WITHOUT_FEE = PAY.slice(0, PAY.indexOf("export function fee"));

Deno.test("all eight types and three relationships are stored, and six types are untracked", async () => {
  using project = await KnowlProject.create();
  const id = await project.store(...[
    "./src/pay.ts",
    "derived_from:symbol:src/pay.ts#fee",
    "commit:9f8e7d6",
    "test:tests/pay_test.ts",
    "contradicts:command:deno test --filter a:b",
    "supports:https://example.com/a#b",
    "user:Ana",
    "agent:reviewer",
  ].flatMap((locator) => ["--evidence", locator]));
  const rows = (await project.json("evidence", id))
    .map(({ type, locator, relationship, state }) => [type, locator, relationship, state]);
  assert.deepEqual(rows, [
    ["file", "src/pay.ts", "supports", "current"],
    ["symbol", FEE, "derived_from", "current"],
    ["commit", "9f8e7d6", "supports", "untracked"],
    ["test", "tests/pay_test.ts", "supports", "untracked"],
    ["command", "deno test --filter a:b", "contradicts", "untracked"],
    ["url", "https://example.com/a#b", "supports", "untracked"],
    ["user", "Ana", "supports", "untracked"],
    ["agent", "reviewer", "supports", "untracked"],
  ]);
});

Deno.test("evidence that does not resolve is refused with the nearest that does", async () => {
  using project = await KnowlProject.create({
    "src/pay.ts": PAY,
    "src/cart.ts": "export class Cart { total() { return 1; } #secret() {} }",
  });
  using outside = new TempProject({ "a.ts": PAY });
  Deno.symlinkSync(outside.root, project.path("out"));
  const refusal = (locator: string) => project.refusal(...storeArgs("T"), "--evidence", locator);
  assert.match(await refusal("lib/pay.ts"), /nearest is "src\/pay.ts"/);
  assert.match(await refusal("symbol://src/cart.ts#totl"), /"symbol:\/\/src\/cart.ts#Cart.total"/);
  assert.match(await refusal("src"), /is a folder; cite a folder with --path/);
  assert.match(await refusal("../a.ts"), /not inside/);
  assert.match(await refusal("symbol://out/a.ts#fee"), /outside the project/);
  assert.deepEqual(await project.json("list"), []);
  const id = await project.store("--evidence", "symbol://src/cart.ts#Cart.#secret");
  assert.deepEqual(await project.states(id), ["current"]);
});

Deno.test("other files go by their bytes, with line ends normalised in text only", async () => {
  using project = await KnowlProject.create({
    "a, b.md": "One\nTwo\n",
    "logo.bin": new Uint8Array([0, 13, 10]),
  });
  const id = await project.store("--evidence", "a, b.md", "--evidence", "logo.bin");
  project.write({ "a, b.md": "One\r\nTwo\r\n", "logo.bin": new Uint8Array([0, 10]) });
  assert.deepEqual(await project.states(id), ["current", "stale"]);
  project.move("a, b.md", "docs/é.md");
  assert.equal((await project.states(id))[0], "moved docs/é.md");
  project.edit("docs/é.md", "One", "One ");
  assert.equal((await project.states(id))[0], "stale");
});

Deno.test("a look-alike that existed already does not hide a deletion, even if it moves", async () => {
  using project = await KnowlProject.create({
    "src/pay.ts": PAY,
    "src/tax.ts": LEVY,
    "a.txt": "same",
    "b.txt": "same",
  });
  const id = await project.store("--evidence", FEE, "--evidence", "a.txt");
  project.write({ "src/pay.ts": WITHOUT_FEE });
  project.remove("a.txt");
  assert.deepEqual(await project.states(id), ["stale", "stale"]);
  project.move("src/tax.ts", "lib/tax.ts");
  project.move("b.txt", "docs/b.txt");
  assert.deepEqual(await project.states(id), ["stale", "stale"]);
  project.write({ "src/fee.ts": LEVY.replace("levy", "fee"), "docs/a.txt": "same" });
  assert.deepEqual(await project.states(id), ["moved symbol://src/fee.ts#fee", "moved docs/a.txt"]);
});

Deno.test("an equal constant of another name in another file is no move", async () => {
  using project = await KnowlProject.create({ "a.ts": "export const RETRIES = 3;" });
  const id = await project.store("--evidence", "a.ts#RETRIES");
  project.write({ "a.ts": "", "b.ts": "export const COLUMNS = 3;" });
  assert.deepEqual(await project.states(id), ["stale"]);
});

Deno.test("a file that cannot be parsed is never current", async () => {
  using project = await KnowlProject.create();
  const id = await project.store("--evidence", FEE, "--evidence", "src/pay.ts");
  for (const tail of ["x = " + "[".repeat(10_000), `// ${"x".repeat(3_000_000)}`, "  + ("]) {
    project.write({ "src/pay.ts": PAY + tail });
    assert.deepEqual(await project.states(id), ["stale", "stale"]);
  }
});

Deno.test("unfinished code elsewhere in a file leaves a symbol current, and lets it move", async () => {
  using project = await KnowlProject.create();
  const id = await project.store("--evidence", FEE, "--evidence", "src/pay.ts");
  project.write({ "src/pay.ts": `${PAY}\nfunction later(` });
  assert.deepEqual(await project.states(id), ["current", "stale"]);
  project.write({ "src/pay.ts": `${PAY}\nfunction fee(` });
  assert.deepEqual(await project.states(id), ["stale", "stale"]);
  project.write({ "src/pay.ts": "", "src/b.ts": `${PAY}\nfunction later(` });
  assert.deepEqual(await project.states(id), ["moved symbol://src/b.ts#fee", "stale"]);
});

Deno.test("a file that never parsed in full can still be evidence", async () => {
  using project = await KnowlProject.create({ "src/pay.ts": `${PAY}\nlet = = ;\n` });
  const id = await project.store("--evidence", FEE);
  project.edit("src/pay.ts", "tries < LIMIT", "tries <= LIMIT");
  assert.deepEqual(await project.states(id), ["current"]);
  project.edit("src/pay.ts", "0.02", "0.03");
  assert.deepEqual(await project.states(id), ["stale"]);
});

Deno.test("a fingerprint of another scheme, or a locator edited by hand, is not trusted", async () => {
  using project = await KnowlProject.create();
  const [other, edited] = [
    await project.store("--evidence", FEE),
    await project.store("--evidence", FEE),
  ];
  project.edit(atomPath(other), "fingerprint: f1:", "fingerprint: f9:");
  project.edit(atomPath(edited), "#fee", "#mayRetry");
  assert.match((await project.json("evidence", other))[0].reason, /another scheme/);
  assert.deepEqual([await project.states(other), await project.states(edited)], [["stale"], [
    "stale",
  ]]);
  await project.json("reviewed", other);
  assert.deepEqual(await project.states(other), ["current"]);
});

Deno.test("an edit that keeps a file's size and times is seen, at once and later", async () => {
  using project = await KnowlProject.create();
  const id = await project.store("--title", "Aardvark", "--evidence", FEE);
  const quietly = (path: string, from: string, to: string) => {
    project.edit(path, from, to);
    Deno.utimeSync(project.path(path), 1e9, 1e9);
  };
  for (const wait of [0, 2200]) {
    quietly("src/pay.ts", "0.02", "0.02");
    quietly(atomPath(id), "Aardvark", "Aardvark");
    await new Promise((resolve) => setTimeout(resolve, wait));
    assert.deepEqual(await project.states(id), ["current"]);
    quietly("src/pay.ts", "0.02", "0.03");
    quietly(atomPath(id), "Aardvark", "Anteater");
    assert.equal((await project.json("query", "anteater"))[0].stale, true);
    quietly("src/pay.ts", "0.03", "0.02");
    quietly(atomPath(id), "Anteater", "Aardvark");
  }
});

Deno.test("index-code parses only what changed, and symbols resolves imports", async () => {
  using project = await KnowlProject.create({
    "src/pay.ts": PAY,
    "src/mod.ts":
      'import "left-pad";\nexport { fee as levy } from "./pay.js";\nexport type Id = string;\n',
    "node_modules/x/index.js": "function hidden() {}",
  });
  using outside = new TempProject({ "a.ts": PAY });
  Deno.symlinkSync(outside.root, project.path("out"));
  const first = await project.json("index-code");
  assert.deepEqual([first.files, first.parsed, first.symbols], [2, 2, 4]);
  assert.deepEqual(first.skipped.map(({ path }) => path), ["node_modules", "out"]);
  assert.equal((await project.json("index-code")).parsed, 0);
  project.edit("src/pay.ts", "0.02", "0.03");
  assert.equal((await project.json("index-code")).parsed, 1);
  const listed =
    (await project.run(["symbols", "mod.ts", "--json"], { cwd: project.path("src") })).json;
  assert.deepEqual(listed.map(({ name, kind, line, files }) => [name, kind, line, files]), [
    ["import:left-pad", "import", 1, []],
    ["import:./pay.js", "import", 2, ["src/pay.ts"]],
    ["export:levy", "export", 2, ["src/pay.ts"]],
    ["Id", "type", 3, undefined],
  ]);
  const id = await project.store(...listed.flatMap(({ locator }) => ["--evidence", locator]));
  project.edit("src/mod.ts", "fee as", "mayRetry as");
  assert.deepEqual(await project.states(id), ["current", "stale", "stale", "current"]);
});

Deno.test("a body that many symbols share is followed under its own name only", async () => {
  const empty = (name: string) => `export function ${name}() {}\n`;
  const crowd = Array.from({ length: 25 }, (_, index) => empty(`f${index}`)).join("");
  using project = await KnowlProject.create({ "a.ts": empty("mine"), "crowd.ts": crowd });
  const id = await project.store("--evidence", "a.ts#mine");
  project.move("a.ts", "b.ts");
  assert.deepEqual(await project.states(id), ["moved symbol://b.ts#mine"]);
  project.remove("b.ts");
  assert.deepEqual(await project.states(id), ["stale"]);
});

Deno.test("a path that no file can have matches nothing, and a link to the project works", async () => {
  using project = await KnowlProject.create();
  using outside = new TempProject();
  Deno.symlinkSync("loop", project.path("loop"));
  Deno.symlinkSync(project.root, outside.path("alias"));
  const tags = [`${"a".repeat(300)}.txt`, "loop/x", "[a/b", "a/{b", "x/[z-a]"];
  const id = await project.store(
    ...tags.flatMap((tag) => ["--tag", tag]),
    ...["--path", "loop/y", "--evidence", outside.path("alias/src/pay.ts")],
  );
  project.branch();
  project.write({ "a/b": "" });
  assert.deepEqual([await project.states(id), await project.flagged()], [["current"], []]);
  assert.equal((await project.json("about", "src")).length, 1);
  assert.match((await project.json("status")).warnings[0], /"loop\/y", which matches no file/);
});
