/** Each way of installing lorekit, tried outside the checkout on the main job. */

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { FakeJsr } from "../support/fake_jsr.ts";
import { FakeServer } from "../support/fake_server.ts";
import { TempProject } from "../support/project.ts";
import { exec, repoPath, type RunOptions } from "../support/run.ts";
import { findProgram, testWithProgram } from "../support/tools.ts";

async function succeed(program: string, args: string[], options: RunOptions) {
  const result = await exec(program, args, options);
  assert.equal(result.code, 0, `${program} ${args.join(" ")}\n${result.stderr}`);
  return result;
}

/** Records a rule, changes it, and expects the gate to say so. */
async function assertCatchesDrift([program, ...args]: string[], env?: Record<string, string>) {
  using project = new TempProject({ "src/refund.py": "REFUND_WINDOW_DAYS = 30\n" });
  const options = { cwd: project.root, env };
  await succeed(program, [...args, "--fix", "--ci"], options);
  project.edit("src/refund.py", "30", "14");
  const { code, stdout } = await exec(program, [...args, "--ci", "--drift-check"], options);
  assert.equal(code, 1);
  assert.match(stdout, /src\/refund\.py:1/);
}

/** A copy of the files that a release holds. */
async function release() {
  const copy = new TempProject();
  const parts = [
    "cli",
    "lib",
    "skills",
    "mod.ts",
    "deno.json",
    "deno.lock",
    "package.json",
    "LICENSE",
  ];
  await succeed("cp", ["-R", ...parts.map(repoPath), "."], { cwd: copy.root });
  return copy;
}

async function assertNpmInstalls(npm: string, source: string) {
  using prefix = new TempProject();
  // The registry and certificates are the machine's own, so npm gets the whole environment.
  const env = Deno.env.toObject();
  const args = ["install", "--global", "--prefer-offline", "--prefix", prefix.root, source];
  await succeed(npm, args, { cwd: prefix.root, env });
  Deno.mkdirSync(prefix.path("only-node"));
  Deno.symlinkSync(findProgram("node")!, prefix.path("only-node/node"));
  await assertCatchesDrift([prefix.path("bin/lorekit"), "knowledge-pipeline"], {
    PATH: prefix.path("only-node"),
  });
}

Deno.test("a standalone script runs from any folder", () =>
  assertCatchesDrift([
    Deno.execPath(),
    "run",
    "--no-prompt",
    "--allow-read",
    "--allow-write=.harness/knowledge",
    repoPath("skills/knowledge-pipeline/main.ts"),
  ]));

Deno.test("deno task install puts lorekit on PATH", async () => {
  using source = await release();
  using home = new TempProject();
  const PATH = [home.path("bin"), dirname(Deno.execPath()), Deno.env.get("PATH")].join(":");
  const env = { DENO_INSTALL_ROOT: home.root, PATH };
  await succeed(Deno.execPath(), ["task", "install"], { cwd: source.root, env });
  await assertCatchesDrift(["lorekit", "knowledge-pipeline"], env);
});

testWithProgram("npm", "npm installs lorekit from a tarball", async (npm) => {
  using source = await release();
  const { stdout } = await succeed(npm, ["pack", "--silent"], { cwd: source.root });
  await assertNpmInstalls(npm, source.path(stdout.trim()));
});

testWithProgram("npm", "npm installs lorekit from a git URL", async (npm) => {
  using source = await release();
  source.commit();
  await assertNpmInstalls(npm, `git+file://${source.root}`);
});

Deno.test("published to JSR, the front door, each script and the library all run", async () => {
  await using jsr = new FakeJsr();
  using source = await release();
  const env = { JSR_URL: jsr.origin };
  const publish = ["publish", "--token=made-up", "--no-check", "--allow-slow-types"];
  await succeed(Deno.execPath(), publish, { cwd: source.root, env });
  const resolved = jsr.sources.flatMap((text) => text.match(/import\.meta\.resolve\(".{4}/g) ?? []);
  assert.deepEqual([...new Set(resolved)], ['import.meta.resolve("npm:']);

  using project = new TempProject({
    "package.json": "{}",
    "src/refund.py": "REFUND_WINDOW_DAYS = 30\n",
    "review.md": "## Review 1.1 (rev)\n\nPlease add a test.\n",
    "use.ts": `import { runKnowledgePipeline } from "jsr:@lorekit/lorekit";
      const { changes } = await runKnowledgePipeline(".", { since: "HEAD", write: false });
      console.log(changes[0].name);`,
  });
  project.commit();
  project.edit("src/refund.py", "30", "14");
  const run = async (script, ...args) => {
    const start = ["run", "--quiet", "-A", "--no-config", script, ...args];
    return (await succeed(Deno.execPath(), start, { cwd: project.root, env })).stdout;
  };
  const entry = (name) => `jsr:@lorekit/lorekit/${name}`;
  assert.match(await run(entry("knowl/main"), "init"), /\.knowl/);
  assert.match(await run(entry("cli"), "check"), /src\/refund\.py:1/);
  assert.match(await run(entry("knowledge-pipeline/main"), "--no-write"), /REFUND_WINDOW_DAYS/);
  assert.match(await run(entry("gather/main"), "--local", "refund window"), /src\/refund\.py/);
  assert.match(await run(entry("organized-feedback/main"), "review.md", "-o", "out.md"), /1 item/);
  assert.match(await run(entry("collect-evidence/main"), "--help"), /Usage/);
  assert.equal(await run("use.ts"), "REFUND_WINDOW_DAYS\n");
});

Deno.test("a package that cannot be had gets a remedy, not a stack", async () => {
  await using registry = new FakeServer(() => new Response(null, { status: 503 }));
  using project = new TempProject({ "a.ts": "export const MAX_A = 1;\n" });
  using source = await release();
  const env = { DENO_DIR: source.path("cache"), NPM_CONFIG_REGISTRY: registry.origin };
  const args = ["run", "--quiet", "-A", source.path("cli/main.ts"), "knowledge-pipeline"];
  const { code, stderr } = await exec(Deno.execPath(), args, { cwd: project.root, env });
  assert.equal(code, 2);
  assert.match(
    stderr,
    /^lorekit: Cannot download "[^"]+", which this command needs\. Run it .*\n$/,
  );
});
