import assert from "node:assert/strict";
import { dirname } from "node:path";
import { packageFolders } from "../../lib/sandbox/own_files.ts";
import { TempProject } from "../support/project.ts";
import { exec, LAUNCHER_NAMES, lorekit, lorekitArgs, repoPath, spawn } from "../support/run.ts";

const RULES = { "src/payments/refund.ts": "export const REFUND_WINDOW_DAYS = 30;\n" };
const namesOf = (facts: { name: string }[]) => facts.map(({ name }) => name);

Deno.test("help lists every skill, and an unknown command exits 2", async () => {
  const cwd = repoPath(".");
  const help = await lorekit([], { cwd });
  assert.equal(help.code, 0);
  assert.match(
    help.stdout,
    /knowledge-pipeline[^]*knowl[^]*collect-evidence[^]*gather[^]*organized/,
  );
  const unknown = await lorekit(["nowl"], { cwd });
  assert.deepEqual([unknown.code, unknown.stdout], [2, ""]);
  assert.match(unknown.stderr, /Unknown command "nowl": expected one of .*knowl/);
});

Deno.test("the version is the same for Deno, npm and the command", async () => {
  const { version } = JSON.parse(Deno.readTextFileSync(repoPath("package.json")));
  assert.equal((await lorekit(["--version"], { cwd: repoPath(".") })).stdout, `${version}\n`);
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`the ${launcher} launcher copes with commas and spaces in paths`, async () => {
    using project = new TempProject(RULES, "one, two ");
    const result = await lorekit(["knowledge-pipeline", project.root, "--fix", "--json"], {
      cwd: dirname(project.root),
      launcher,
    });
    assert.deepEqual(namesOf(result.json.facts), ["REFUND_WINDOW_DAYS"]);
    assert.ok(project.exists(".harness/knowledge/graph.jsonl"));
  });

  Deno.test(`the ${launcher} launcher passes on the exit code to a closed pipe`, async () => {
    using project = new TempProject(RULES);
    const args = lorekitArgs(["knowledge-pipeline", "--drift-check"], launcher);
    const child = spawn(Deno.execPath(), args, { cwd: project.root });
    await Promise.all([child.stdin.close(), child.stdout.cancel()]);
    assert.doesNotMatch(await new Response(child.stderr).text(), /broken pipe|error/i);
    assert.equal((await child.status).code, 1);
  });

  Deno.test(`Ctrl-C under the ${launcher} launcher ends quietly and leaves no child`, async () => {
    using project = new TempProject();
    const args = lorekitArgs(["organized-feedback", "-", "--output", "out.md"], launcher);
    const child = spawn(Deno.execPath(), args, { cwd: project.root });
    // More than a pipe holds, so the write returns only once the skill itself is reading.
    const input = child.stdin.getWriter();
    await input.write(new Uint8Array(512 * 1024).fill(10));
    child.kill("SIGINT");
    // The streams end only when no process holds them any longer.
    const { code, stdout, stderr } = await child.output();
    await input.abort();
    assert.deepEqual([code, stdout.length, stderr.length], [130, 0, 0]);
  });
}

Deno.test("permissions prints one portable line that runs as it stands", async () => {
  using project = new TempProject(RULES, "it's, here ");
  const env = {
    DENO_DIR: dirname(packageFolders()[0]),
    PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
  };
  const options = { cwd: project.root, env };
  const args = ["permissions", "knowledge-pipeline", "--no-write", "--", "--json"];
  const { stdout: line } = await lorekit(args, options);
  assert.match(line, /^deno run --no-prompt .*--allow-read=\.,.*"\$DENO_DIR"\/npm .*\n$/);
  assert.doesNotMatch(line, /--allow-(all|write|run|net|ffi)/);
  const result = await exec("sh", ["-c", line], options);
  assert.deepEqual(namesOf(result.json.facts), ["REFUND_WINDOW_DAYS"]);
  assert.deepEqual(Object.keys(project.snapshot()), Object.keys(RULES));
});

Deno.test("permissions --json prints the grant and creates nothing", async () => {
  using project = new TempProject();
  const { json } = await lorekit(["permissions", "knowledge-pipeline", "--fix", "--json"], {
    cwd: project.root,
  });
  assert.deepEqual([json.write, json.net, json.run], [
    [project.path(".harness/knowledge")],
    [],
    [],
  ]);
  assert.equal(project.exists(".harness"), false);
});

Deno.test("a skill started with too little names the missing flag", async () => {
  using project = new TempProject(RULES);
  const script = repoPath("skills/knowledge-pipeline/main.ts");
  const args = ["run", "--no-prompt", "--allow-read", script, "--fix"];
  const { code, stderr } = await exec(Deno.execPath(), args, { cwd: project.root });
  assert.equal(code, 2);
  assert.match(
    stderr,
    /^lorekit: Missing permission: run again with --allow-write=.*\.harness.*\n$/,
  );
});
