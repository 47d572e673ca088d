import assert from "node:assert/strict";
import { skill } from "../../../skills/collect-evidence/command.ts";
import { Invocation } from "../../../lib/command/invocation.ts";
import { TempProject } from "../../support/project.ts";
import { LAUNCHER_NAMES, lorekit } from "../../support/run.ts";
import { assertSandbox } from "../../support/sandbox.ts";
import { SHA, World } from "./world.ts";

Deno.test("only git's folders and the services are within reach", async () => {
  await using world = new World();
  const { project } = world;
  project.write({ ".knowledge/vault.db": "", "src/pay.ts": "" });
  project.commit();
  await assertSandbox(["collect-evidence", "42", "--discover"], {
    cwd: project.path("src"),
    env: world.env,
    allowed: [
      ["read", project.path(".git/HEAD")],
      ["env", "GITHUB_TOKEN"],
      ...world.services.map(({ port }): ["net", string] => ["net", String(port)]),
    ],
    refused: [
      ["read", project.path(".knowledge/vault.db")],
      ["read", project.path("src/pay.ts")],
      ["write", project.path(".git/HEAD")],
      ["write", project.path("bundle.json")],
      ["run", "git"],
    ],
  });
});

Deno.test("an unconfigured service, and a pointer to an ordinary folder, are not granted", () => {
  using project = new TempProject({ ".git": "gitdir: .\n" });
  const env = (name: string) => name === "NOTION_TOKEN" ? "token" : undefined;
  const { read, net } = skill.grant(new Invocation("", ["42"], new Map()), {
    cwd: project.root,
    env,
  });
  assert.deepEqual([read, net], [[], ["api.github.com:443", "api.notion.com:443"]]);
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`${launcher}: a subfolder of a worktree of a borrowing clone gives the whole bundle`, async () => {
    await using world = new World();
    world.listEverything("a1b2c3d");
    world.project.write({ "src/pay.ts": "" });
    world.project.commit();
    world.project.git("notes", "add", "-m", "A note", SHA);
    world.project.git("gc", "--quiet");
    using other = new TempProject({}, "lorekit, ü ");
    other.git("clone", "--quiet", "--shared", world.project.root, "clone");
    other.git("-C", "clone", "fetch", "--quiet", "origin", "refs/notes/*:refs/notes/*");
    other.git("-C", "clone", "remote", "set-url", "origin", "git@github.com:acme/shop.git");
    other.git("-C", "clone", "worktree", "add", "--quiet", "../linked");
    const before = other.snapshot();

    const env = { ...world.env, GITHUB_REPOSITORY: "" };
    const result = await lorekit(["collect-evidence", "42"], {
      cwd: other.path("linked/src"),
      env,
      launcher,
    });
    assert.deepEqual([result.code, result.stderr], [0, ""]);
    assert.deepEqual(result.json, await world.collect());
    assert.equal(result.json.evidence.memento[0].summary, "A note\n");
    assert.deepEqual(other.snapshot(), before);
  });

  Deno.test(`${launcher}: a refused token exits 1, outside any repository`, async () => {
    await using world = new World();
    const env = { ...world.env, GITHUB_TOKEN: "expired-token" };
    const result = await lorekit(["collect-evidence", "42"], {
      cwd: world.project.root,
      env,
      launcher,
    });
    assert.deepEqual([result.code, result.json.sufficiency.missing], [1, ["github_auth"]]);
  });
}
