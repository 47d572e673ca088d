import assert from "node:assert/strict";
import { FakeGitHub, post } from "../../support/fake_github.ts";
import { FakeModel } from "../../support/fake_model.ts";
import { FakeServer } from "../../support/fake_server.ts";
import { TempProject } from "../../support/project.ts";
import { LAUNCHER_NAMES, lorekit } from "../../support/run.ts";
import { assertSandbox } from "../../support/sandbox.ts";
import { REFS, REVIEW } from "./_reviews.ts";

Deno.test("with a document it gets that file, its output and nothing else", async () => {
  using project = new TempProject({ "review.md": REVIEW, "other.md": "" });
  await assertSandbox(["organized-feedback", "review.md", "--output", "out.md"], {
    cwd: project.root,
    env: { GITHUB_TOKEN: "secret", OPENAI_API_KEY: "secret" },
    allowed: [["read", "review.md"], ["write", "out.md"], ["write", ".out.md.tmp"]],
    refused: [
      ["read", "other.md"],
      ["write", "review.md"],
      ["write", "new.md"],
      ["env", "GITHUB_TOKEN"],
      ["env", "OPENAI_API_KEY"],
    ],
  });
});

Deno.test("with an address it gets that forge and its variables only", async () => {
  using project = new TempProject();
  await using gitea = new FakeServer();
  await using github = new FakeGitHub();
  await assertSandbox(["organized-feedback", `${gitea.origin}/acme/shop/pulls/1`, "--render"], {
    cwd: project.root,
    env: { ...github.env, GITEA_TOKEN: "secret" },
    allowed: [["net", String(gitea.port)], ["env", "GITEA_TOKEN"]],
    refused: [["net", String(github.port)], ["env", "GITHUB_TOKEN"], ["write", "out.md"]],
  });
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`it works inside its grant under the ${launcher} launcher`, async () => {
    using project = new TempProject();
    await using github = new FakeGitHub();
    await using model = new FakeModel(() => [{ kind: "question", refs: ["R42.1"] }]);
    github.pulls.set(42, { comments: [post("bob", "Rebase this.")] });
    const options = {
      cwd: project.root,
      launcher,
      stdin: REVIEW,
      env: { ...github.env, ...model.env },
    };
    const run = (...args: string[]) => lorekit(["organized-feedback", ...args], options);

    assert.equal((await run("-")).code, 3);
    assert.deepEqual(
      (await run("-", "-o", "new, folder/out.md", "--json")).json.audit.covered,
      REFS,
    );
    assert.deepEqual(Object.keys(project.snapshot()), ["new, folder/out.md"]);
    await run("https://github.com/acme/shop/pull/42", "--model", "small", "-o", "out.md");
    assert.match(project.read("out.md"), /question\*\* · R42\.1\n.*\n +> Rebase this\./);
  });
}

Deno.test("a number names a pull request of origin, unless a file has that name", async () => {
  using project = new TempProject({ "7": REVIEW });
  await using github = new FakeGitHub();
  github.pulls.set(42, { comments: [post("bob", "Rebase this.")] });
  project.git("init", "-q");
  project.git("remote", "add", "origin", "git@github.com:acme/shop.git");
  for (const [operand, refs] of [["42", ["R42.1"]], ["7", REFS]]) {
    const args = ["organized-feedback", operand, "-o", "out.md", "--json"];
    const { json } = await lorekit(args, { cwd: project.root, env: github.env });
    assert.deepEqual(json.audit.all, refs);
  }
});
