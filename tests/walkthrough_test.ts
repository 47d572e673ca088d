import assert from "node:assert/strict";
import { fromMarkdown } from "mdast-util-from-markdown";
import { SKILLS } from "../cli/skills.ts";
import { FakeGitHub, post } from "./support/fake_github.ts";
import { FakeGoogle } from "./support/fake_google.ts";
import { TempProject } from "./support/project.ts";
import { exec, lorekitArgs, repoPath } from "./support/run.ts";

const PAGE = Deno.readTextFileSync(repoPath("docs/walkthrough.md"));

/** A checkout to start in, and a `lorekit` for the PATH that is the real front door. */
function workspace() {
  const command = [Deno.execPath(), ...lorekitArgs([])].map((word) => `'${word}'`).join(" ");
  const folder = new TempProject({
    "bin/lorekit": `#!/bin/sh\nexec ${command} "$@"\n`,
    "gitconfig": "[user]\nname = test\nemail = test@example.com\n",
    "lorekit/README.md": "",
  });
  Deno.chmodSync(folder.path("bin/lorekit"), 0o755);
  Deno.symlinkSync(repoPath("examples"), folder.path("lorekit/examples"));
  return folder;
}

Deno.test("the walkthrough's commands run as written and print what it shows", async () => {
  await using google = new FakeGoogle();
  await using github = new FakeGitHub();
  using folder = workspace();
  const publish = (days: number) => {
    const md = `Customers may ask for a refund for ${days} days.`;
    google.files.set("refund-policy", { title: "Refunds", exports: { md } });
  };
  /** What happens outside the project as a section begins. */
  const events = new Map([
    ["Fetch the policy", () => publish(30)],
    ["The policy changes", () => publish(45)],
    ["The pull request", () => {
      const path = "src/payments/refunds.ts";
      const request = "Please add a test for the last day of the window.";
      github.pulls.set(42, {
        files: [path],
        commits: [{ sha: folder.git("-C", "shop", "rev-parse", "HEAD"), message: "Allow refunds" }],
        reviews: [
          post("reviewer", "", { state: "COMMENTED", submitted_at: "2026-04-01T09:00:00Z" }),
        ],
        reviewComments: [post("reviewer", request, { path, line: 1, pull_request_review_id: 1 })],
      });
    }],
  ]);
  const env = {
    ...google.env,
    ...github.env,
    PATH: `${folder.path("bin")}:${Deno.env.get("PATH")}`,
    GIT_CONFIG_GLOBAL: folder.path("gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  let cwd = folder.path("lorekit");
  let [commands, printed] = ["", ""];
  for (const node of fromMarkdown(PAGE).children) {
    if (node.type === "heading") {
      const { value: title } = node.children[0] as { value: string };
      events.get(title)?.();
      events.delete(title);
    } else if (node.type === "code" && node.lang === "sh") {
      const script = `${node.value}\npwd > '${folder.path("cwd")}'`;
      const result = await exec("bash", ["-euo", "pipefail", "-c", script], { cwd, env });
      assert.equal(result.code, 0, `${node.value}\n${result.stdout}${result.stderr}`);
      [cwd, printed] = [folder.read("cwd").trim(), result.stdout];
      commands += node.value;
    } else if (node.type === "code") {
      for (const line of node.value.split("\n")) {
        assert.ok(printed.includes(line.trim()), `"${line}" is not in:\n${printed}`);
      }
    }
  }
  assert.deepEqual([...events.keys()], []);
  assert.deepEqual([...SKILLS.keys()].filter((name) => !commands.includes(`lorekit ${name} `)), []);
  assert.deepEqual(github.writes, []);
});
