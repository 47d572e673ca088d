import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { TempProject } from "../../../support/project.ts";
import { exec, LAUNCHER_NAMES, lorekit, repoPath, type Result } from "../../../support/run.ts";
import { assertSandbox } from "../../../support/sandbox.ts";
import { Agent, found, twoSessions, watchedProject } from "./sessions.ts";

const FILE = "src/pay.ts";

function assertAllowsAndSays(result: Result, words: RegExp) {
  assert.equal(result.code, 0);
  assert.deepEqual(Object.keys(result.json), ["systemMessage"]);
  assert.match(result.json.systemMessage, words);
  assert.match(result.stderr, words);
}

/** Runs the direct entry with no access to npm packages or grammars. */
function withoutPackages(root: string, stdin: string) {
  const flags = ["--no-config", "--no-npm", `--allow-read=${root}`, `--allow-write=${root}/.knowl`];
  const args = ["run", "--no-prompt", ...flags, repoPath("skills/knowl/hook.ts")];
  return exec(Deno.execPath(), args, { cwd: root, stdin });
}

Deno.test("input that is no event allows the edit and says so", async () => {
  using project = await watchedProject();
  for (const stdin of ["", "{", "null", "[]", '{"hook_event_name":"PreToolUse"}']) {
    assertAllowsAndSays(await project.run(["hook"], { stdin }), /JSON on stdin.*edit is allowed/);
  }
  assert.equal((await project.run(["hook", "--json=1"])).code, 1);
  assertAllowsAndSays(await project.run(["hook"], { answers: [] }), /at a terminal/);
});

Deno.test("odd events, files elsewhere and folders without knowl get no reply", async () => {
  using s = await twoSessions();
  using elsewhere = new TempProject({ "a.ts": "let a;\n" });
  for (
    const file_path of [
      elsewhere.path("a.ts"),
      "src",
      "nope/x",
      `${FILE}/x`,
      "a\0",
      "x".repeat(300),
      7,
    ]
  ) {
    for (const tool_name of ["Read", "Edit"]) {
      assert.equal(await s.a.event("PostToolUse", { tool_name, tool_input: { file_path } }), "");
    }
  }
  assert.equal(await s.a.event("Unheard"), "");
  s.a.cwd = elsewhere.root;
  assert.equal(await s.a.prompt(), "");
  assert.ok(!elsewhere.exists(".knowl"));
});

Deno.test("a damaged vault or config, or a planted link, allows the edit and says so", async () => {
  using s = await twoSessions();
  using elsewhere = new TempProject();
  s.project.edit(FILE, "0.02", "0.03");
  const run = () => s.project.run(["hook"], { stdin: s.a.toolJson("PreToolUse", "Edit", FILE) });
  s.project.write({ ".knowl/vault.db": "no database ".repeat(99) });
  assertAllowsAndSays(await run(), /damaged .*vault\.db was replaced/);
  assert.equal(await s.a.read(FILE), "");
  s.project.remove(".knowl/impact.lock");
  Deno.symlinkSync(elsewhere.path("lock"), s.project.path(".knowl/impact.lock"));
  assertAllowsAndSays(await run(), /symbolic link/);
  assert.ok(!elsewhere.exists("lock"));
  s.project.write({ ".knowl/config.json": "{" });
  assertAllowsAndSays(await run(), /config\.json/);
});

Deno.test("a locked vault allows the edit and says so, and loses nothing", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  {
    using db = new DatabaseSync(s.project.path(".knowl/vault.db"));
    db.exec("BEGIN IMMEDIATE");
    const stdin = s.a.toolJson("PreToolUse", "Edit", FILE);
    assertAllowsAndSays(await withoutPackages(s.project.root, stdin), /locked/);
  }
  assert.ok(await s.a.isDenied(FILE));
});

Deno.test("a hook that was started for another project says so", async () => {
  using s = await twoSessions();
  using other = await watchedProject();
  const stdin = s.a.toolJson("PreToolUse", "Edit", FILE);
  assertAllowsAndSays(await withoutPackages(other.root, stdin), /another project/);
});

Deno.test("a fault with a long cause still says that the edit is allowed", async () => {
  using s = await twoSessions();
  using other = await watchedProject();
  s.a.cwd = s.project.path("folder/".repeat(200));
  const result = await withoutPackages(other.root, s.a.toolJson("PreToolUse", "Edit", FILE));
  assertAllowsAndSays(
    result,
    /Cannot look at .*…\. The event was not checked; the edit is allowed/,
  );
});

Deno.test("both launchers deny an edit, even after a usage error", async () => {
  using s = await twoSessions();
  for (const launcher of LAUNCHER_NAMES) {
    s.project.edit(FILE, "0.02", "0.020 + 0.02");
    const stdin = s.a.toolJson("PreToolUse", "Edit", FILE);
    const cwd = s.project.path("src");
    const { code, json } = await lorekit(["knowl", "hook", "--x", "y"], { cwd, stdin, launcher });
    assert.deepEqual([code, json.hookSpecificOutput.permissionDecision], [0, "deny"]);
    assert.match(json.systemMessage, /ignored "--x y"/);
    assert.equal((await lorekit(["knowl", "--x", "hook"], { cwd, stdin, launcher })).code, 1);
  }
});

Deno.test("the hook reads the project and writes only .knowl", async () => {
  using project = await watchedProject();
  await assertSandbox(["knowl", "hook"], {
    cwd: project.root,
    allowed: [["read", project.path(FILE)], ["write", project.path(".knowl/new")]],
    refused: [["write", project.path(FILE)], ["run", "git"]],
  });
});

Deno.test("while files are unchanged, the direct entry needs no npm package", async () => {
  const order = 'import { fee } from "./pay.ts";\nimport x from "x";\nexport const a = fee(x);\n';
  using s = await twoSessions({ "src/order.ts": order });
  const id = await s.project.store("--evidence", "symbol://src/order.ts#a");
  await s.a.read("src/order.ts");
  const shell = { tool_name: "Bash", tool_input: { command: "cat src/order.ts" } };
  const first = await withoutPackages(s.project.root, s.b.json("PostToolUse", shell));
  assert.match(first.json.hookSpecificOutput.additionalContext, new RegExp(id));
  const edit = s.b.toolJson("PreToolUse", "Edit", "src/order.ts");
  assert.match((await withoutPackages(s.project.root, edit)).stdout, /It holds/);
  const second = await withoutPackages(s.project.root, edit);
  assert.deepEqual([second.code, second.stdout, second.stderr], [0, "", ""]);
  s.project.edit("src/order.ts", "fee(x)", "fee(1)");
  assertAllowsAndSays(await withoutPackages(s.project.root, edit), /not checked/);
});

Deno.test("simultaneous hooks lose no read, and raise and tell a change once", async () => {
  using project = await watchedProject();
  project.remove(".knowl/vault.db");
  const all = (events: string[]) =>
    Promise.all(events.map((stdin) => {
      const env = { CLAUDE_PLUGIN_ROOT: repoPath("") };
      return exec(repoPath("hooks/knowl-hook"), [], { cwd: project.path("src"), stdin, env });
    }));
  project.commit();
  const agents = ["a", "b", "c"].map((name) => new Agent(project, name));
  const reads = await all(agents.map((each) => each.toolJson("PostToolUse", "Read", FILE)));
  assert.deepEqual(reads.map(({ code, stdout }) => [code, stdout]), agents.map(() => [0, ""]));
  project.edit(FILE, "0.02", "0.03");
  const replies = await all(agents.map(() => agents[0].json("UserPromptSubmit")));
  const told = replies.map(({ stdout }) => stdout).filter(Boolean);
  assert.equal(told.length, 1);
  assert.match(told[0], /fee changed/);
  assert.deepEqual(await found(project), agents.map(() => "certain src/pay.ts#fee"));
});

Deno.test("what runs for an unchanged file imports no slow built-in module", async () => {
  const args = ["info", "--json", "skills/knowl/hook.ts"];
  const { modules } = (await exec(Deno.execPath(), args, { cwd: repoPath(".") })).json;
  const entries = /knowl\/(hook|hook\/shell\/effects|impact\/definitions|impact\/atoms_read)\.ts$/;
  const loaded = new Set<string>(
    modules.map((it) => it.specifier).filter((it) => entries.test(it)),
  );
  assert.equal(loaded.size, 4);
  for (const specifier of loaded) {
    const { dependencies = [] } = modules.find((each) => each.specifier === specifier) ?? {};
    for (const { code, isDynamic } of dependencies) {
      if (code && !isDynamic) loaded.add(code.specifier);
    }
  }
  assert.deepEqual([...loaded].filter((it) => !it.startsWith("file:")).sort(), [
    "node:path",
    "node:sqlite",
  ]);
});
