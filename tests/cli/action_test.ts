/** The Action's steps, run as a runner runs them, on checkouts shaped like GitHub's. */

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { parseYaml } from "../../lib/yaml.ts";
import { FakeServer, json } from "../support/fake_server.ts";
import { TempProject } from "../support/project.ts";
import { exec, repoPath } from "../support/run.ts";
import { testWithProgram } from "../support/tools.ts";

const yamlOf = (path) => parseYaml(Deno.readTextFileSync(repoPath(path)), { label: path }).value;
const ACTION = yamlOf("action.yml");

/** A forge whose `main` has moved on since the pull request left it, and the merge of the two. */
function forge() {
  const origin = new TempProject({ "src/plans.ts": "export const MAX_SEATS = 5;\n" });
  const start = origin.commit();
  origin.git("config", "uploadpack.allowAnySHA1InWant", "true");
  origin.git("checkout", "--quiet", "-b", "feature");
  origin.edit("src/plans.ts", "5", "10");
  // What a hostile fork might add, to be run in the action's place.
  origin.write({ "deno.json": '{ "imports": { "ignore": "./trap.ts" } }', "trap.ts": "throw 1;" });
  origin.commit();
  origin.commit();
  const head = origin.commit();
  origin.git("checkout", "--quiet", "main");
  origin.write({ "src/fees.ts": "export const LATE_FEE_CENTS = 500;\n" });
  origin.commit();
  origin.git("checkout", "--quiet", "--detach");
  origin.git("merge", "--quiet", "--no-ff", "--no-edit", "feature");
  return Object.assign(origin, { start, head, merge: origin.git("rev-parse", "HEAD") });
}

/** Enough of GitHub's expressions for this action: names, `||`, `&&`, `==` and `!cancelled()`. */
function evaluate(expression, context) {
  const code = expression.replace(/^\$\{\{|\}\}$/g, "").replace("!cancelled()", "true")
    .replace(
      /\b(inputs|github|steps)(\.[\w-]+)+/g,
      (name) => JSON.stringify(name.split(".").reduce((value, key) => value?.[key], context) ?? ""),
    );
  return new Function(`return ${code}`)();
}

async function runAction(origin, { commit, event, inputs = {}, api = "" }) {
  using runner = new TempProject({ "summary": "", "temp/.keep": "" });
  runner.git("init", "--quiet", "work");
  runner.git("-C", "work", "remote", "add", "origin", `file://${origin.root}`);
  runner.git("-C", "work", "fetch", "--quiet", "--depth=1", "origin", commit);
  runner.git("-C", "work", "checkout", "--quiet", commit);
  const github = { token: "made-up", event: { repository: { default_branch: "main" }, ...event } };
  const context = { github, inputs: {}, steps: {} };
  const expand = (text) => text.replace(/\$\{\{.*?\}\}/g, (it) => evaluate(it, context));
  for (const [name, input] of Object.entries(ACTION.inputs)) {
    context.inputs[name] = inputs[name] ?? expand(input.default);
  }
  const job = { code: 0, log: "", path: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}` };
  for (const step of ACTION.runs.steps.filter(({ run }) => run)) {
    const mayRun = job.code === 0 || step.if?.includes("!cancelled()");
    if (!mayRun || !evaluate(step.if ?? "true", context)) continue;
    runner.write({ output: "", path: "" });
    const { code, stdout, stderr } = await exec("bash", ["-ec", step.run], {
      cwd: runner.path(`work/${expand(step["working-directory"] ?? ".")}`),
      env: {
        ...Object.fromEntries(Object.entries(step.env ?? {}).map(([k, v]) => [k, expand(v)])),
        PATH: job.path,
        RUNNER_TEMP: runner.path("temp"),
        GITHUB_ACTION_PATH: repoPath("."),
        GITHUB_API_URL: api,
        GITHUB_SERVER_URL: "https://forge.invalid",
        GITHUB_REPOSITORY: "shop/shop",
        GITHUB_OUTPUT: runner.path("output"),
        GITHUB_PATH: runner.path("path"),
        GITHUB_STEP_SUMMARY: runner.path("summary"),
      },
    });
    job.code ||= code;
    job.log += stdout + stderr;
    job.path = runner.read("path").replace("\n", ":") + job.path;
    const outputs = runner.read("output").split("\n").map((line) => line.split("="));
    context.steps[step.id] = { outputs: Object.fromEntries(outputs) };
  }
  return { ...job, summary: runner.read("summary") };
}

const pullRequest = ({ start, head }) => ({
  pull_request: { number: 7, base: { sha: start }, head: { sha: head } },
});

Deno.test("the action reports a pull request's own change, however it was checked out", async () => {
  using origin = forge();
  const runs = [
    { commit: origin.merge, event: pullRequest(origin) },
    { commit: origin.head, event: pullRequest(origin) },
    { commit: origin.head, event: { before: "0".repeat(40) } },
  ];
  for (const run of runs) {
    const { code, log, summary } = await runAction(origin, run);
    assert.equal(code, 0, log);
    assert.match(log, /^::notice title=lorekit check::Since .*: 1 rule change\.\n/);
    assert.match(log, /^::notice file=src\/plans.ts,line=1,.*MAX_SEATS/m);
    assert.match(summary, /MAX_SEATS/);
    assert.doesNotMatch(log + summary, /LATE_FEE|made-up/);
  }
});

Deno.test("the action keeps one comment of its own, and only warns where it may not", async () => {
  using origin = forge();
  const comments = [{ id: 1, body: "<!-- lorekit check -->", user: { login: "x", type: "User" } }];
  await using github = new FakeServer(({ method, path, body }) => {
    if (path === "/user") return json({ message: "Resource not accessible by integration" }, 403);
    if (method === "POST") comments.push({ id: 2, ...JSON.parse(body), user: { type: "Bot" } });
    return json(method === "GET" ? comments : comments.at(-1));
  });
  const run = (inputs) =>
    runAction(origin, {
      commit: origin.merge,
      event: pullRequest(origin),
      api: github.origin,
      inputs: { comment: "true", ...inputs },
    });
  assert.equal((await run({ "fail-on": "breaking, rule" })).code, 1);
  github.fail(({ method }) => method === "PATCH", 403);
  const { code, log } = await run({});
  assert.equal(code, 0);
  assert.match(log, /^::warning::Cannot write the comment: GitHub answered 403/m);
  assert.deepEqual(
    github.received(({ method }) => method !== "GET").map(({ method, path }) => method + path),
    ["POST/repos/shop/shop/issues/7/comments", "PATCH/repos/shop/shop/issues/comments/2"],
  );
  assert.match(comments[1].body, /MAX_SEATS/);
});

testWithProgram(
  "actionlint",
  "the example workflows use the action rightly",
  async (actionlint) => {
    using project = new TempProject({
      "action.yml": Deno.readTextFileSync(repoPath("action.yml")),
    });
    project.commit();
    for (const name of ["check.yml", "record-facts.yml"]) {
      const text = Deno.readTextFileSync(repoPath(`examples/workflows/${name}`));
      const local = text.replace(/YOUR_ORG\/lorekit@\S+/, "./");
      project.write({ [`.github/workflows/${name}`]: local });
    }
    const { code, stdout, stderr } = await exec(actionlint, [], { cwd: project.root });
    assert.equal(code, 0, stdout + stderr);
  },
);
