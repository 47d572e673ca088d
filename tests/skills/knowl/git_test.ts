import assert from "node:assert/strict";
import { TempProject } from "../../support/project.ts";
import { ids, KnowlProject, PAY, storeArgs } from "./project.ts";

Deno.test("a dry run leaves every file as it was, with or without a vault", async () => {
  using project = await KnowlProject.create();
  const id = await project.store("--path", "src", "--evidence", "src/pay.ts");
  project.branch();
  project.edit("src/pay.ts", "3", "4");
  project.commit();
  using clone = project.clone();
  for (const [checkout, since] of [[project, "main"], [clone, "origin/main"]] as const) {
    // New times on an unchanged file tempt git to refresh its index.
    Deno.utimeSync(checkout.path("src/pay.ts"), 1e9, 1e9);
    const before = checkout.snapshot();
    assert.deepEqual(await checkout.flagged(since), [id]);
    assert.deepEqual(checkout.snapshot(), before);
  }
});

Deno.test("no program named by the repository's configuration is run", async () => {
  using project = await KnowlProject.create({
    "a.txt": "one",
    ".gitattributes": "*.txt filter=a=b diff=x\n",
  });
  using witness = new TempProject();
  const id = await project.store("--path", "a.txt");
  project.branch();
  // An index no newer than its files makes git read them through their filters.
  Deno.utimeSync(project.path(".git/index"), 1e9, 1e9);
  const touch = `touch ${witness.path("ran")}`;
  for (const key of ["filter.a=b.clean", "core.fsmonitor", "diff.external", "diff.x.textconv"]) {
    project.git("config", key, `${touch}; cat`);
  }
  project.git("config", "filter.a=b.required", "true");
  assert.deepEqual(await project.flagged(), []);
  project.write({ "a.txt": "two" });
  assert.deepEqual([await project.flagged(), witness.snapshot()], [[id], {}]);
});

Deno.test("a missing ref or history says what to fetch, and an option is no ref", async () => {
  using project = await KnowlProject.create();
  assert.match(await project.refusal("pr", "--since", "main"), /not a git repository/);
  project.branch();
  project.commit("on the branch");
  using shallow = project.clone("--depth=1");
  const unknown = await shallow.refusal("pr", "--since", "origin/main");
  assert.match(unknown, /git fetch origin main:refs\/remotes\/origin\/main.*--unshallow/);
  shallow.git("fetch", "--quiet", "--depth=1", "origin", "main:refs/remotes/origin/main");
  assert.match(await shallow.refusal("pr", "--since", "origin/main"), /shallow.*fetch-depth: 0/);
  shallow.git("fetch", "--quiet", "--unshallow");
  assert.deepEqual(await shallow.flagged("origin/main"), []);
  assert.match(await project.refusal("pr", "--since=--output=x"), /expected a branch/);
  assert.match(await project.refusal("pr"), /without --since/);
});

Deno.test("the project may be a subfolder of its repository", async () => {
  using repository = new KnowlProject({
    "shop/package.json": "{}",
    "shop/src/pay.ts": PAY,
    "src/pay.ts": PAY,
  });
  repository.commit();
  const inShop = (...args: string[]) => repository.run(args, { cwd: repository.path("shop/src") });
  assert.equal((await inShop("init", "--json")).json.root, repository.path("shop"));
  const { id } = (await inShop(...storeArgs("T"), "--path", "src/pay.ts", "--json")).json;
  repository.branch();
  repository.edit("src/pay.ts", "3", "4");
  assert.deepEqual((await inShop("pr", "--since", "main", "--json")).json.candidates, []);
  repository.edit("shop/src/pay.ts", "3", "4");
  assert.deepEqual(ids((await inShop("pr", "--since", "main", "--json")).json.candidates), [id]);
  const { stdout } = await inShop("pr", "--since", "main", "--format", "github");
  assert.match(stdout, /^::warning file=shop\/src\/pay.ts,/);
});
