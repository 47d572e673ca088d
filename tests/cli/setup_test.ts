import assert from "node:assert/strict";
import { dirname } from "node:path";
import { main } from "../../cli/setup/command.ts";
import { shellWord } from "../../cli/deno_command.ts";
import { Agent } from "../skills/knowl/impact/sessions.ts";
import { KnowlProject, PAY } from "../skills/knowl/project.ts";
import { TempProject } from "../support/project.ts";
import { capture, exec, lorekit, repoPath } from "../support/run.ts";

const SETTINGS = ".claude/settings.local.json";
const SKILLS = ["collect-evidence", "gather", "knowl", "knowledge-pipeline", "organized-feedback"];
const WATCHED = { ".knowl/config.json": '{"impact":{"enabled":true}}', "src/pay.ts": PAY };

function setup(cwd: string, args: string[] = [], env = {}) {
  return capture({ cwd, env }, (io) => main(["claude", "--json", ...args], io));
}

const json = (project: TempProject, path: string) =>
  JSON.parse(project.read(path).replace("\ufeff", ""));
const commandLine = ({ command, args }) =>
  args ? [command, ...args].map(shellWord).join(" ") : command;
const own = (path: string) => Deno.readTextFileSync(repoPath(path));

/** Has the hook record a read and then deny an edit, as started by a shell in a subfolder. */
async function assertGates(project: TempProject, command: string, env = {}) {
  const send = (hook_event_name: string, tool_name: string) => {
    const cwd = project.path("src");
    const tool_input = { file_path: project.path("src/pay.ts") };
    const stdin = JSON.stringify({ hook_event_name, tool_name, tool_input, cwd, session_id: "s" });
    return exec("sh", ["-c", command], { cwd, stdin, env });
  };
  const read = await send("PostToolUse", "Read");
  assert.deepEqual([read.code, read.stdout, read.stderr], [0, "", ""]);
  project.edit("src/pay.ts", "0.02", "0.03");
  assert.match((await send("PreToolUse", "Edit")).stdout, /"deny".*fee changed/);
}

async function assertServes(project: TempProject, command: string, args: string[]) {
  const clientInfo = { name: "test", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  const stdin = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
  assert.ok(
    (await exec(command, args, { cwd: project.root, stdin })).json.result.capabilities.tools,
  );
}

for (const name of ["it's a project ", "with, comma "]) {
  Deno.test(`the hook and the server that setup installs work in "${name}"`, async () => {
    using project = new TempProject(WATCHED, name);
    const result = await lorekit(["setup", "claude"], {
      cwd: project.path("src"),
      env: { PATH: "" },
    });
    assert.equal(result.code, 0, result.stderr);
    const command = commandLine(json(project, SETTINGS).hooks.PreToolUse[0].hooks[0]);
    assert.doesNotMatch(command, / -A |--allow-(all|run|net|env)/);
    await assertGates(project, command);
    const server = json(project, ".mcp.json").mcpServers.lorekit;
    await assertServes(project, server.command, server.args);
  });
}

Deno.test("the hook's flags are knowl's grant, and shared files name no path", async () => {
  using project = new TempProject({ ...WATCHED, "tools/lorekit": "" });
  const { hookCommand } = (await setup(project.root, [], { PATH: project.path("tools") })).json;
  const grant =
    (await lorekit(["permissions", "knowl", "hook", "--json"], { cwd: project.root })).json;
  assert.deepEqual(hookCommand.match(/--allow-[^\s']+/g), [
    `--allow-read=${grant.read},.`,
    `--allow-write=${project.path(".knowl")},${
      [0, 1, 2, 3, 4, 5, 6].map((up) => `${"../".repeat(up)}.knowl`)
    }`,
  ]);
  assert.deepEqual(json(project, ".mcp.json"), {
    mcpServers: { lorekit: { command: "lorekit", args: ["knowl", "serve"] } },
  });
  project.commit();
  assert.deepEqual(project.git("ls-files", ".claude").split("\n"), [
    ".claude/.gitignore",
    ...SKILLS.map((name) => `.claude/skills/${name}/SKILL.md`),
  ]);
  for (const name of SKILLS) {
    assert.equal(project.read(`.claude/skills/${name}/SKILL.md`), own(`skills/${name}/SKILL.md`));
  }
  const shared = project.read(".mcp.json");
  await setup(project.root);
  assert.equal(project.read(".mcp.json"), shared);
});

Deno.test("existing settings stay as they were saved, and a second run changes nothing", async () => {
  const theirs = { type: "command", command: "echo theirs" };
  const earlier = { type: "command", command: "deno run /old/skills/knowl/hook.ts" };
  const settings = {
    permissions: { allow: ["Bash(ls)"] },
    hooks: {
      PreToolUse: [{ matcher: "Edit", hooks: [theirs, earlier] }],
      Stop: [{ hooks: [theirs] }],
    },
  };
  using project = new TempProject({
    [SETTINGS]: `\ufeff${JSON.stringify(settings, null, "\t").replaceAll("\n", "\r\n")}`,
    ".mcp.json": '{"mcpServers":{"other":{"command":"other"}}}',
    ".claude/skills/gather/SKILL.md": "Mine.",
  });
  Deno.chmodSync(project.path(SETTINGS), 0o600);
  const untouched = project.snapshot();
  const planned = (await setup(project.root, ["--dry-run"])).json;
  assert.deepEqual(project.snapshot(), untouched);
  assert.deepEqual((await setup(project.root)).json.files, planned.files);

  const { permissions, hooks } = json(project, SETTINGS);
  assert.deepEqual([permissions, hooks.Stop[0]], [settings.permissions, settings.hooks.Stop[0]]);
  const commands = hooks.PreToolUse.map((group) => group.hooks.map(commandLine));
  assert.deepEqual(commands, [["echo theirs"], [planned.hookCommand]]);
  const saved = new TextDecoder("utf-8", { ignoreBOM: true }).decode(project.snapshot()[SETTINGS]);
  assert.ok(saved.startsWith('\ufeff{\r\n\t"') && !/[^\r]\n/.test(saved));
  assert.equal(Deno.statSync(project.path(SETTINGS)).mode! & 0o777, 0o600);
  assert.deepEqual(Object.keys(json(project, ".mcp.json").mcpServers), ["other", "lorekit"]);
  assert.equal(project.read(".claude/skills/gather/SKILL.md"), "Mine.");

  const once = project.snapshot();
  await setup(project.root);
  assert.deepEqual(project.snapshot(), once);
  await setup(project.root, ["--force"]);
  assert.equal(project.read(".claude/skills/gather/SKILL.md"), own("skills/gather/SKILL.md"));
});

Deno.test("a file that cannot be parsed is refused, and nothing is written", async () => {
  for (
    const [path, text] of [
      [SETTINGS, "{ // mine\n}"],
      [SETTINGS, '{"hooks":[]}'],
      [SETTINGS, '{"hooks":{"PreToolUse":{}}}'],
      [".mcp.json", "[]"],
    ]
  ) {
    using project = new TempProject({ [path]: text });
    const { code, stderr } = await setup(project.root);
    assert.deepEqual([code, Object.keys(project.snapshot())], [2, [path]]);
    assert.ok(stderr.includes(path), stderr);
  }
});

Deno.test("a planted link is refused, and nothing is written", async () => {
  for (const link of [".claude", ".claude/skills/knowl", SETTINGS, ".mcp.json"]) {
    using project = new TempProject();
    using outside = new TempProject();
    Deno.mkdirSync(dirname(project.path(link)), { recursive: true });
    Deno.symlinkSync(outside.path(link.endsWith(".json") ? "file" : ""), project.path(link));
    const { code, stderr } = await setup(project.root);
    assert.deepEqual([code, project.snapshot(), outside.snapshot()], [2, {}, {}]);
    assert.match(stderr, /symbolic link/);
  }
});

Deno.test("the plugin has the hooks that setup adds, and its hook and server work", async () => {
  const command = '"${CLAUDE_PLUGIN_ROOT}/hooks/knowl-hook"';
  using plain = new TempProject();
  await setup(plain.root);
  const expected = json(plain, SETTINGS);
  for (const [group] of Object.values(expected.hooks)) {
    group.hooks = [{ type: "command", command, timeout: 30 }];
  }
  assert.deepEqual(JSON.parse(own("hooks/hooks.json")), expected);
  const { name, version } = JSON.parse(own(".claude-plugin/plugin.json"));
  assert.deepEqual([name, version], ["lorekit", JSON.parse(own("deno.json")).version]);
  const env = { CLAUDE_PLUGIN_ROOT: repoPath("") };
  for (const top of [{ ".git/HEAD": "" }, {}]) {
    using project = new TempProject({ ...WATCHED, ...top });
    await assertGates(project, command, env);
  }
  using project = new TempProject(WATCHED);
  const server = JSON.parse(own(".mcp.json")).mcpServers.lorekit;
  await assertServes(
    project,
    server.command.replace("${CLAUDE_PLUGIN_ROOT}", repoPath("")),
    server.args,
  );
});

Deno.test("run from a registry, it fetches the skills and starts the hook by its address", async () => {
  await using registry = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => {
      const path = new URL(request.url).pathname.slice(1);
      const type = path.endsWith(".json") ? "application/json" : "text/typescript";
      return new Response(own(path), { headers: { "content-type": type } });
    },
  );
  const address = `http://127.0.0.1:${registry.addr.port}`;
  const { imports } = JSON.parse(own("deno.json"));
  using project = new TempProject({ "map.json": JSON.stringify({ imports }) });
  const flags = ["--quiet", "-A", "--no-config", "--import-map=map.json", `--reload=${address}`];
  const args = ["run", ...flags, `${address}/cli/main.ts`, "setup", "claude", "--json"];
  const { hookCommand } = (await exec(Deno.execPath(), args, { cwd: project.root })).json;
  assert.ok(hookCommand.includes(" --no-config "), hookCommand);
  assert.ok(hookCommand.endsWith(` --ignore-env ${address}/skills/knowl/hook.ts`), hookCommand);
  assert.equal(project.read(".claude/skills/knowl/SKILL.md"), own("skills/knowl/SKILL.md"));
});

Deno.test("the installed hook works in a worktree, and in a folder of one", async () => {
  using project = new TempProject(WATCHED);
  const { hookCommand } = (await setup(project.root)).json;
  project.commit();
  project.git("worktree", "add", "--quiet", ".claude/worktrees/one");
  const path = (name: string) => project.path(`.claude/worktrees/one/${name}`);
  const edit = (name, from, to) => project.edit(`.claude/worktrees/one/${name}`, from, to);
  await assertGates({ path, edit }, hookCommand);
  assert.ok(!project.exists(".knowl/vault.db"));
});

/** Settings that a team has already, in every host's files. */
const THEIRS = {
  "tools/lorekit": "",
  ".mcp.json": '{\n  "mcpServers": {\n    "other": {}\n  }\n}\n',
  ".codex/config.toml": '# Ours.\nmodel = "m"\n\n[mcp_servers.other]\ncommand = "other"\n',
  ".cursor/hooks.json": `${
    JSON.stringify({ version: 1, hooks: { stop: [{ command: "x" }] } }, null, 2)
  }\n`,
  ".gemini/settings.json":
    '{\n  // Ours.\n  "hooks": {\n    "AfterAgent": [\n      // Too.\n      {\n        "hooks": []\n      }\n    ]\n  }\n}\n',
  "opencode.jsonc": '{\n  // Ours.\n  "model": "m"\n}\n',
};

function setUpHost(project: TempProject, ...args: string[]) {
  const env = { PATH: project.path("tools") };
  return capture({ cwd: project.root, env }, (io) => main([...args, "--json"], io));
}

for (const host of ["claude", "codex", "cursor", "copilot", "gemini", "opencode"]) {
  Deno.test(`setup ${host} is safe to repeat, shares no path, and --remove undoes it`, async () => {
    for (const files of [THEIRS, { "tools/lorekit": "" }]) {
      using project = new TempProject(files);
      const before = project.snapshot();
      const planned = (await setUpHost(project, host, "--dry-run")).json;
      assert.deepEqual(project.snapshot(), before);
      const report = (await setUpHost(project, host)).json;
      assert.deepEqual([report.hosts, report.files], [[host], planned.files]);
      assert.equal(report.remarks.some((remark) => /trust/.test(remark)), host !== "opencode");
      const texts = report.files.filter(({ path }) => !path.endsWith(".local.json"))
        .map(({ path }) => project.read(path)).join();
      assert.match(texts, /"knowl",\s+"serve"/);
      assert.ok(!texts.includes(project.root));
      const once = project.snapshot();
      await setUpHost(project, host);
      await setUpHost(project, host, "--remove", "--dry-run");
      assert.deepEqual(project.snapshot(), once);
      await setUpHost(project, host, "--remove");
      for (const path of Object.keys(files)) assert.equal(project.read(path), files[path]);
      assert.deepEqual(Object.keys(project.snapshot()).sort(), Object.keys(files).sort());
    }
  });
}

Deno.test("bare setup finds the project's hosts, and removing one leaves what another uses", async () => {
  using project = new TempProject({ "tools/lorekit": "", ".github/workflows/ci.yml": "" });
  assert.match((await setUpHost(project)).stderr, /name one of claude, codex/);
  project.write({ "AGENTS.md": "" });
  assert.deepEqual((await setUpHost(project, "--dry-run")).json.hosts, ["codex"]);
  project.write({ "CLAUDE.md": "", "GEMINI.md": "", ".github/copilot-instructions.md": "" });
  assert.deepEqual((await setUpHost(project)).json.hosts, ["claude", "copilot", "gemini"]);
  await setUpHost(project, "copilot", "--remove");
  const left = () =>
    [".github/hooks", ".mcp.json", ".agents/skills/knowl"].filter((path) => project.exists(path));
  assert.deepEqual(left(), [".mcp.json", ".agents/skills/knowl"]);
  await setUpHost(project, "--remove");
  assert.deepEqual(left(), []);
});

Deno.test("a server that was set up by path gets its name once lorekit is on PATH", async () => {
  const after = '\n# The next one.\n[profiles.fast]\nmodel = "m"\n';
  using project = new TempProject();
  assert.match((await setUpHost(project, "codex")).stderr, /hooks.json names this machine's paths/);
  project.write({
    "tools/lorekit": "",
    ".codex/config.toml": project.read(".codex/config.toml") + after,
  });
  await setUpHost(project, "codex");
  assert.equal(
    project.read(".codex/config.toml"),
    `${after.trimStart()}\n[mcp_servers.lorekit]\ncommand = "lorekit"\nargs = [ "knowl", "serve" ]\n`,
  );
  assert.deepEqual(json(project, ".codex/hooks.json").hooks.Stop, [
    { hooks: [{ type: "command", command: "lorekit knowl hook --host codex", timeout: 30 }] },
  ]);
});

Deno.test("the hook of Claude Code needs no shell, unless Cursor would run it without its args", async () => {
  using project = new TempProject(WATCHED);
  const hook = () => json(project, SETTINGS).hooks.Stop[0].hooks[0];
  const { hookCommand } = (await setup(project.root)).json;
  assert.deepEqual([hook().command, hook().args[0], hook().bash], [
    Deno.execPath(),
    "run",
    hookCommand,
  ]);
  await setUpHost(project, "cursor");
  assert.deepEqual(hook(), { type: "command", command: hookCommand, timeout: 30 });
});

Deno.test("a hook as the first release installed it still gates, and briefs too", async () => {
  using project = await KnowlProject.create(WATCHED);
  const { read } =
    (await lorekit(["permissions", "knowl", "hook", "--json"], { cwd: project.root })).json;
  const command = [
    ...[Deno.execPath(), "run", "--quiet", "--no-prompt", "--config", repoPath("deno.json")],
    ...[`--allow-read=${read}`, `--allow-write=${project.path(".knowl")}`, "--ignore-env"],
    ...["--unstable-lazy-dynamic-imports", repoPath("skills/knowl/hook.ts")],
  ].map(shellWord).join(" ");
  await assertGates(project, command);
  await project.store("--content=The fee is 0.03.", "--evidence=src/pay.ts#fee");
  project.edit("src/pay.ts", "0.03", "0.04");
  const edit = { old_string: "0.03", new_string: "0.04" };
  const stdin = new Agent(project, "other").toolJson("PostToolUse", "Edit", "src/pay.ts", edit);
  const { stdout } = await exec("sh", ["-c", command], { cwd: project.root, stdin });
  assert.match(stdout, /likely untrue now/);
});

Deno.test("servers that TOML lists inline are refused, and nothing is written", async () => {
  using project = new TempProject({ ".codex/config.toml": "mcp_servers = { a = {} }\n" });
  const { code, stderr } = await setUpHost(project);
  assert.deepEqual([code, Object.keys(project.snapshot())], [2, [".codex/config.toml"]]);
  assert.match(stderr, /config.toml": it lists its servers inline/);
});
