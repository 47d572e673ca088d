import assert from "node:assert/strict";
import { Gitea } from "../../support/gitea.ts";
import { TempProject } from "../../support/project.ts";
import { lorekit } from "../../support/run.ts";
import { testWithProgram } from "../../support/tools.ts";

const REPO = "/repos/contributor/shop";
/** More than a page of each list. */
const COUNT = 52;
const numbers = Array.from({ length: COUNT }, (_, index) => index + 1);

async function openPullRequest(gitea: Gitea) {
  const asAuthor = (path: string, body: object) => gitea.post("contributor", path, body);
  await asAuthor("/user/repos", {
    name: "shop",
    private: true,
    auto_init: true,
    default_branch: "main",
  });
  const content = btoa(numbers.map((n) => `export const v${n} = ${n};\n`).join(""));
  await asAuthor(`${REPO}/contents/cart.ts`, { content, new_branch: "topic" });
  await asAuthor(`${REPO}/pulls`, { title: "Add the cart", head: "topic", base: "main" });
}

testWithProgram("gitea", "a long review on a real Gitea loses no comment", async (program) => {
  await using gitea = await Gitea.start(program, ["contributor", "reviewer"]);
  await openPullRequest(gitea);
  const review = (user: string, event: string, body: string, comments: [number, string][] = []) =>
    gitea.post(user, `${REPO}/pulls/1/reviews`, {
      event,
      body,
      comments: comments.map(([line, body]) => ({ path: "cart.ts", new_position: line, body })),
    });
  const requests = numbers.map((n): [number, string] => [n, `Please rename \`v${n}\`.`]);
  const first = await review("reviewer", "REQUEST_CHANGES", "Thanks for the patch!", requests);
  await review("contributor", "COMMENT", "", [[2, "Done."]]);
  for (const n of numbers) {
    await review("reviewer", "COMMENT", `What is step ${n} for?`);
    await gitea.post("contributor", `${REPO}/issues/1/comments`, { body: `Pushed round ${n}.` });
  }
  await review("reviewer", "PENDING", "A private draft", [[5, "Unsent"]]);
  await gitea.resolve(first.id, 2);

  using project = new TempProject();
  const url = `${gitea.url}/contributor/shop/pulls/1`;
  const env = { GITEA_URL: gitea.url, GITEA_TOKEN: gitea.tokens.reviewer };
  const run = (args: string[], given: Record<string, string> = env) =>
    lorekit(["organized-feedback", ...args], { cwd: project.root, env: given });

  const { json } = await run([url, "--output", "out.md", "--json"]);
  const file = project.read("out.md");
  assert.equal(json.audit.all.length, 3 * COUNT + 2);
  assert.deepEqual(json.audit.missing, []);
  for (const n of numbers) {
    for (const words of [`rename \`v${n}\`.`, `step ${n} for?`, `round ${n}.`]) {
      assert.ok(file.includes(words), words);
    }
  }
  assert.match(
    file,
    /`cart\.ts:2` · answered · resolved · \[link\]\S+#issuecomment-\d+\)\n +```diff\n(?: +\+.*\n)+ +```\n.*\n +- R1\.1\.2\.1 · contributor · supplement/,
  );
  assert.doesNotMatch(file, /Unsent|private draft/);

  project.write({ "review.md": (await run([url, "--render"])).stdout });
  await run(["review.md", "--output", "again.md"]);
  assert.equal(project.read("again.md"), file);

  const anonymous = await run([url, "--render"], { GITEA_TOKEN: env.GITEA_TOKEN });
  assert.equal(anonymous.code, 2);
  assert.match(anonymous.stderr, /GITEA_URL/);
});
