import assert from "node:assert/strict";
import { Database } from "../../../lib/sqlite.ts";
import { openKnowl } from "../../../skills/knowl/mod.ts";
import { exec, repoPath, spawn } from "../../support/run.ts";
import { atomPath, ids, KnowlProject } from "./project.ts";

const VAULT = ".knowl/vault.db";
const writer = (
  name: string,
  count: number,
) => ["run", "--quiet", "-A", repoPath("tests/skills/knowl/writer.ts"), name, String(count)];

Deno.test("eight processes storing at once lose nothing and duplicate nothing", async () => {
  using project = await KnowlProject.create();
  project.remove(VAULT);
  const names = [..."abcdefgh"];
  const runs = await Promise.all(
    names.map((name) => exec(Deno.execPath(), writer(name, 3), { cwd: project.root })),
  );
  assert.deepEqual(runs.map(({ code, stderr }) => [code, stderr]), names.map(() => [0, ""]));
  const atoms = await project.json("list");
  assert.equal(atoms.length, 3 + 8 * 3);
  assert.deepEqual(
    new Set(runs.flatMap(({ stdout }) => stdout.trim().split("\n"))),
    new Set(ids(atoms)),
  );
  for (const { tags } of atoms.filter(({ title }) => title.startsWith("Shared"))) {
    assert.deepEqual(tags.sort(), names);
  }
});

Deno.test("a writer that is killed leaves a store that opens, with all that it had reported", async () => {
  using project = await KnowlProject.create();
  for (const delay of [0, 3, 7, 13, 29]) {
    const child = spawn(Deno.execPath(), writer(`w${delay}`, 10_000), { cwd: project.root });
    let printed = "";
    for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
      if (printed === "") setTimeout(() => child.kill("SIGKILL"), delay);
      printed += chunk;
    }
    await Promise.all([child.status, child.stdin.close(), child.stderr.cancel()]);
    assert.deepEqual((await project.json("status")).problems, []);
    const found = ids(await project.json("query", "text", "--limit", "10000"));
    assert.deepEqual(printed.match(/\w{16}/g)!.filter((id) => !found.includes(id)), []);
  }
});

Deno.test("an import that is killed is taken back, except where a person has edited since", async () => {
  using source = await KnowlProject.create();
  const count = 1000;
  for (let index = 0; index < count; index++) {
    source.write({ [atomPath(`a${index}`)]: `---\ncategory: fact\ntitle: T${index}\n---\nText` });
  }
  using project = await KnowlProject.create();
  project.write({ "all.jsonl": (await source.run(["export"])).stdout });
  const written = () =>
    [...Deno.readDirSync(project.path(".knowl/atoms"))]
      .map(({ name }) => `.knowl/atoms/${name}`).filter((file) => file.endsWith(".md"));

  const main = repoPath("skills/knowl/main.ts");
  const child = spawn(Deno.execPath(), ["run", "-A", main, "import", "all.jsonl"], {
    cwd: project.root,
  });
  let hasEnded = false;
  child.status.then(() => hasEnded = true);
  while (!hasEnded && written().length < 2) await new Promise((next) => setTimeout(next, 1));
  if (!hasEnded) child.kill("SIGKILL");
  await Promise.all([child.output(), child.stdin.close()]);

  // On a busy machine the kill can come after the last file, and the journal's removal.
  const isCutShort = [...Deno.readDirSync(project.path(".knowl"))]
    .some(({ name }) => name === ".unfinished.tmp");
  Deno.writeTextFileSync(project.path(written()[0]), "More.\n", { append: true });
  assert.equal((await project.json("list")).length, isCutShort ? 1 : count);
  await project.json("import", "all.jsonl");
  assert.equal((await project.json("status")).atoms, count);
});

Deno.test("a planted journal changes nothing outside the atoms", async () => {
  using project = await KnowlProject.create();
  const undos = [{ file: ".knowl/atoms/../planted", from: "text" }];
  project.write({ ".knowl/.unfinished.tmp": JSON.stringify({ format: 1, undos }) });
  assert.match(await project.refusal("list"), /it is outside/);
  assert.throws(() => Deno.statSync(project.path(".knowl/planted")), Deno.errors.NotFound);
});

Deno.test("a vault that is deleted or damaged is rebuilt, and no atom is lost", async () => {
  using project = await KnowlProject.create();
  const id = await project.store("--evidence", "src/pay.ts#fee");
  const bytes = () => Deno.readFileSync(project.path(VAULT));
  const sql = (statement: string) => {
    const db = new Database(project.path(VAULT), []);
    db.exec(statement);
    db.close();
  };
  const damages = [
    () => project.remove(VAULT),
    () => project.write({ [VAULT]: "not a database".repeat(100) }),
    () => project.write({ [VAULT]: bytes().slice(0, 9000) }),
    () => project.write({ [VAULT]: bytes().fill(0xa5, 3 * 4096) }),
    () => sql("DROP TABLE atom_search"),
    () => sql("UPDATE atoms SET json = '{'"),
  ];
  for (const damage of damages) {
    damage();
    assert.deepEqual(ids(await project.json("query", "holds")), [id]);
  }
});

Deno.test("without a vault that can be written, queries work and feedback is refused", async () => {
  using project = await KnowlProject.create();
  const id = await project.store();
  project.remove(VAULT);
  Deno.mkdirSync(project.path(VAULT));
  assert.deepEqual(ids(await project.json("query", "holds")), [id]);
  assert.match(await project.refusal("feedback", id, "--used"), /cannot be written/);
});

Deno.test("an open project follows a vault that is replaced under it", async () => {
  using project = await KnowlProject.create();
  const id = await project.store();
  using knowl = openKnowl(project.root);
  await knowl.query("holds");
  project.remove(VAULT);
  await knowl.feedback(id, { useful: true });
  assert.equal((await project.json("access")).frequentlyUsed[0].useful, 1);
});
