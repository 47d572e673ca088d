import assert from "node:assert/strict";
import { main } from "../../cli/doctor/command.ts";
import { runKnowledgePipeline } from "../../mod.ts";
import { TempProject } from "../support/project.ts";
import { capture } from "../support/run.ts";

async function doctor(cwd: string, env: Record<string, string> = {}) {
  const result = await capture({ cwd, env }, (io) => main(["--json"], io));
  const checks = Object.fromEntries(result.json.checks.map((check) => [check.name, check]));
  return { ...result, checks };
}

Deno.test("what is absent gets a remedy, and is no failure", async () => {
  using project = new TempProject();
  const { code, checks } = await doctor(project.root);
  assert.equal(code, 0);
  assert.match(checks.git.remedy, /Install/);
  assert.match(checks.Jira.remedy, /JIRA_API_KEY and JIRA_BASE_URL/);
  assert.match(checks.Atoms.remedy, /knowl init/);
  assert.deepEqual(project.snapshot(), {});
});

Deno.test("a token is named but never shown, and one without an address is broken", async () => {
  using project = new TempProject();
  const { code, checks, stdout } = await doctor(project.root, {
    GH_TOKEN: "s3cret",
    JIRA_API_KEY: "s3cret",
  });
  assert.deepEqual([code, checks.GitHub.state, checks.Jira.state], [1, "ok", "broken"]);
  assert.doesNotMatch(stdout, /s3cret/);
});

Deno.test("stores are opened, and damage is located", async () => {
  using project = new TempProject({ "src/refund.py": "REFUND_WINDOW_DAYS = 30\n" });
  await runKnowledgePipeline(project.root, { fix: true });
  assert.equal((await doctor(project.path("src"))).checks["Knowledge graph"].detail, "1 fact");
  project.edit(".harness/knowledge/graph.jsonl", "\n", "\n<<<<<<< HEAD\n");
  project.write({ ".knowl/atoms/0123456789abcdef.md": "no front matter" });
  const { code, checks } = await doctor(project.root);
  assert.equal(code, 1);
  assert.match(checks["Knowledge graph"].detail, /graph\.jsonl:2/);
  assert.match(checks.Atoms.detail, /0123456789abcdef\.md:1/);
});
