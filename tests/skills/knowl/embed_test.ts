import assert from "node:assert/strict";
import { skill as pipeline } from "../../../skills/knowledge-pipeline/command.ts";
import { modelCache } from "../../../skills/knowl/embedding/cache.ts";
import { defaultModelFolder } from "../../../skills/knowl/embedding/install.ts";
import { RUNTIME_SCRIPT, runtimeFolder } from "../../../skills/knowl/embedding/runtime.ts";
import { openKnowl } from "../../../skills/knowl/mod.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { sleep } from "../../../lib/sleep.ts";
import { Store } from "../../../skills/knowl/store.ts";
import { FakeServer } from "../../support/fake_server.ts";
import { TempProject } from "../../support/project.ts";
import { exec, lorekit, repoPath, runInProcess, spawn } from "../../support/run.ts";
import { assertSandbox } from "../../support/sandbox.ts";
import { testWithout } from "../../support/tools.ts";
import { byHand, Host } from "./mcp/host.ts";
import { atomPath, KnowlProject } from "./project.ts";

const CACHE = modelCache((name) => Deno.env.get(name))!;
const MODEL = defaultModelFolder(CACHE);
const env = { LOREKIT_CACHE_DIR: `${CACHE}/..` };

const ATOMS = {
  [atomPath("refund")]: byHand("Refund window", "Customers may return an order for 30 days."),
  [atomPath("lockout")]: byHand("Login lockout", "Five wrong passwords lock the account."),
  [atomPath("backups")]: byHand("Backups", "A snapshot of the database is taken every night."),
};
const MONEY_BACK = "how late can a buyer get their money back";

function testWithModel(name: string, body: () => Promise<void>) {
  if (lstatIfPresent(MODEL)) Deno.test(name, body);
  else testWithout(name, 'the model is absent: "lorekit knowl embed" fetches it');
}

async function embed(project: KnowlProject, flags: string[] = [], options = {}) {
  const result = await project.run(["embed", "--json", ...flags], { env, ...options });
  assert.equal(result.code, 0, result.stderr);
  return result.json;
}

async function titles(project: KnowlProject, ...args: string[]) {
  return (await project.json("query", ...args)).map(({ title }) => title);
}

/** A cache that holds the runtime and no model. */
async function cacheWithRuntime() {
  const home = new TempProject({ "models/.keep": "" });
  await exec("cp", ["-R", runtimeFolder(CACHE), "models"], { cwd: home.root });
  return home;
}

Deno.test("nothing that installs lorekit names the runtime", () => {
  for (const file of ["deno.json", "deno.lock", "package.json"]) {
    assert.doesNotMatch(Deno.readTextFileSync(repoPath(file)), /onnxruntime/, file);
  }
});

Deno.test("a failed download keeps nothing, and says what to do", async () => {
  using project = await KnowlProject.create(ATOMS);
  using home = new TempProject();
  await using elsewhere = new FakeServer();
  const replies = {
    "answered 404": () => new Response("", { status: 404 }),
    "pinned SHA-256": () => new Response("<html>Sign in to the network</html>"),
    "not followed": () => Response.redirect(elsewhere.origin),
  };
  for (const [reason, reply] of Object.entries(replies)) {
    await using hub = new FakeServer(reply);
    const env = { LOREKIT_CACHE_DIR: home.root, HF_ENDPOINT: hub.origin };
    const { code, stderr } = await project.run(["embed"], { env });
    assert.equal(code, 2);
    assert.match(stderr, new RegExp(`${reason}.*\n.*--model-dir`));
  }
  assert.deepEqual([...Deno.readDirSync(home.root)], []);
  const { json, stderr } = await project.run(["query", "refund", "--json"]);
  assert.deepEqual([json.length, stderr], [1, ""]);
});

Deno.test("only embed may reach the hub and write the cache", async () => {
  using project = await KnowlProject.create();
  using home = new TempProject({ "models/file": "" });
  await using hub = new FakeServer();
  const options = {
    cwd: project.root,
    env: { LOREKIT_CACHE_DIR: home.root, HF_ENDPOINT: hub.origin },
  };
  const read = ["read", home.path("models/file")];
  const rest = [["write", home.path("models/new")], ["net", String(hub.port)]];
  await assertSandbox(["knowl", "embed", "--runtime-dir", "."], {
    ...options,
    allowed: [read, ...rest],
  });
  await assertSandbox(["knowl", "query", "a"], { ...options, allowed: [read], refused: rest });
  const offline = ["permissions", "knowl", "embed", "--model-dir", ".", "--json"];
  assert.deepEqual((await lorekit(offline, options)).json.net, []);
});

testWithModel("after embed, queries find by meaning and keep the index current", async () => {
  using project = await KnowlProject.create(ATOMS);
  assert.deepEqual(await titles(project, "stopping brute force attacks on sign-in"), []);
  assert.deepEqual(await embed(project), { model: MODEL, atoms: 3, embedded: 3 });
  assert.equal(
    (await titles(project, "stopping brute force attacks on sign-in"))[0],
    "Login lockout",
  );
  assert.deepEqual(await titles(project, MONEY_BACK, "--limit", "1"), ["Refund window"]);
  assert.deepEqual(await titles(project, MONEY_BACK, "--category", "goal"), []);
  assert.deepEqual(await titles(project, "zebra"), []);

  const filler = "The office has a kitchen with a kettle and some mugs. ".repeat(40);
  project.write({
    [atomPath("refund")]: byHand(
      "Office",
      filler + "Dogs and cats are welcome at work. ".repeat(8),
    ),
    [atomPath("signs")]: byHand("Signs", "Prefer ?? to ||. 決済は三回まで再試行されます"),
  });
  using knowl = openKnowl(project.root);
  assert.equal((await knowl.query("may I bring my pet"))[0].title, "Office");
  assert.ok(!(await titles(project, MONEY_BACK)).includes("Office"));
  for (const text of ["??", "再試行"]) assert.equal((await titles(project, text))[0], "Signs");

  project.edit(atomPath("signs"), "category: fact", "category: goal");
  assert.deepEqual(await embed(project), { model: MODEL, atoms: 4, embedded: 0 });
  await embed(project, ["--off"]);
  assert.deepEqual(await titles(project, "pet"), []);
});

testWithModel("by meaning too, imported facts come after written knowledge", async () => {
  using project = await KnowlProject.create({
    ...ATOMS,
    "src/returns.ts": "export const MONEY_BACK_DAYS = 30, MAX_UPLOAD_MB = 5;\n",
  });
  const facts = await runInProcess(pipeline, ["--json", "--no-write"], { cwd: project.root });
  await project.run(["import", "-"], { stdin: facts.stdout });
  await embed(project);
  const found = await titles(project, "money back days");
  const both = ["Refund window", "MONEY_BACK_DAYS"];
  assert.deepEqual(found.filter((title) => both.includes(title)), both);
  assert.equal((await titles(project, "largest file size"))[0], "MAX_UPLOAD_MB");
});

testWithModel("a running server takes up embed, and follows the atoms", async () => {
  using project = await KnowlProject.create(ATOMS);
  await using host = await Host.start(project.root);
  assert.deepEqual(await host.titles("disaster recovery"), []);
  const embedded = await lorekit(["knowl", "embed"], {
    cwd: project.root,
    env,
    launcher: "worker",
  });
  assert.equal(embedded.code, 0, embedded.stderr);
  assert.ok((await host.titles("disaster recovery")).includes("Backups"));
  project.remove(atomPath("backups"));
  await host.call("store", { category: "fact", title: "Pets", content: "Dogs are welcome." });
  assert.deepEqual(await host.titles("puppy"), ["Pets"]);
  assert.ok(!(await host.titles("disaster recovery")).includes("Backups"));
});

testWithModel("embed goes on where it was killed", async () => {
  const atoms = Array.from({ length: 60 }, (_, at) => [atomPath(`n${at}`), byHand(`Rule ${at}`)]);
  using project = await KnowlProject.create(Object.fromEntries(atoms));
  using store = new Store(project.root);
  const done = () => store.vault.db.all("SELECT key FROM embedded_atoms").length;
  const script = ["run", "-A", repoPath("skills/knowl/main.ts"), "embed"];
  const child = spawn(Deno.execPath(), script, { cwd: project.root, env });
  let hasEnded = false;
  const ended = child.stdin.close().then(() => child.output()).then(() => hasEnded = true);
  while (done() === 0 && !hasEnded) await sleep(10);
  child.kill("SIGKILL");
  await ended;
  const before = done();
  assert.ok(before > 0 && before < 60, `${before} were done`);
  assert.equal((await embed(project)).embedded, 60 - before);
});

testWithModel("the model comes through the hub's redirect, once; damage is named", async () => {
  using project = await KnowlProject.create(ATOMS);
  using home = await cacheWithRuntime();
  const asked: string[] = [];
  const fetch = (address: string) => {
    const { host, pathname } = new URL(address);
    asked.push(host);
    if (pathname.endsWith(".onnx")) return Response.redirect("https://us.aws.cdn.hf.co/blob");
    const file = pathname === "/blob" ? "model.onnx" : "tokenizer.json";
    return new Response(Deno.readFileSync(`${MODEL}/${file}`));
  };
  const options = { env: { LOREKIT_CACHE_DIR: home.root }, fetch };
  await embed(project, [], options);
  await embed(project, [], options);
  assert.deepEqual(asked, ["huggingface.co", "huggingface.co", "us.aws.cdn.hf.co"]);

  const script = `${runtimeFolder(home.path("models"))}/${RUNTIME_SCRIPT.name}`;
  Deno.writeTextFileSync(script, "Deno.exit(9);");
  for (const [cache, reason] of [[options.env, /its SHA-256 is not/], [env, /outside this/]]) {
    const result = await lorekit(["knowl", "query", "refund", "--json"], {
      cwd: project.root,
      env: cache,
    });
    assert.equal(result.json.length, 1);
    assert.match(result.stderr, /^Searched by words only/);
    assert.match(result.stderr, reason);
  }
});

testWithModel("--model-dir takes a folder that works, and keeps none that does not", async () => {
  using project = await KnowlProject.create(ATOMS);
  using home = await cacheWithRuntime();
  using folder = new TempProject({
    "tokenizer.json": Deno.readFileSync(`${MODEL}/tokenizer.json`),
  });
  const run = () =>
    project.run(["embed", "--model-dir", folder.root], { env: { LOREKIT_CACHE_DIR: home.root } });
  assert.match((await run()).stderr, /Cannot find a model in/);
  folder.write({ "onnx/model.onnx": "version https://git-lfs.github.com/spec/v1\n" });
  assert.match((await run()).stderr, /Cannot run the sentence model/);
  assert.ok(![...Deno.readDirSync(home.path("models"))].some(({ name }) => /^model/.test(name)));
  folder.write({ "onnx/model.onnx": Deno.readFileSync(`${MODEL}/model.onnx`) });
  assert.equal((await run()).code, 0);
  assert.equal((await titles(project, MONEY_BACK))[0], "Refund window");
});
