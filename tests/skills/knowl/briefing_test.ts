import assert from "node:assert/strict";
import { Agent } from "./impact/sessions.ts";
import { KnowlProject } from "./project.ts";

const FILE = "src/refund.ts";
const GUARD = '  if (order.days > WINDOW) throw new Error("too late");\n';
const FILES = {
  [FILE]: `import { WINDOW } from "./limits.ts";

export function refund(order: { days: number; total: number }) {
${GUARD}  return order.total;
}

export function label(name: string) {
  return name.trim();
}
`,
  "src/limits.ts": "export const WINDOW = 30;\nexport const PAGE = 20;\n",
  "legacy/old.ts": "let old;\n",
};

function store(project: KnowlProject, [category, title, content]: string[], ...flags: string[]) {
  return project.store("--category", category, "--title", title, "--content", content, ...flags);
}

/** Change impact is off, as it is by default. */
async function shop() {
  const project = await KnowlProject.create(FILES);
  const window = await store(
    project,
    ["fact", "Refunds end after 30 days", "An order that is older than 30 days is too late."],
    `--evidence=${FILE}#refund`,
  );
  const agent = new Agent(project, "a");
  return { project, window, agent, [Symbol.dispose]: () => project[Symbol.dispose]() };
}

const idsIn = (notice: string) => notice.match(/(?<=^\* )\w{16}/gm) ?? [];

/** What the agent is asked to do before it stops. */
async function stop(agent: Agent, stop_hook_active = false) {
  const stdin = agent.json("Stop", { stop_hook_active });
  const result = await agent.project.run(["hook"], { stdin });
  if (result.stdout === "") return "";
  assert.deepEqual(Object.keys(result.json), ["decision", "reason"]);
  assert.equal(result.json.decision, "block");
  return result.json.reason;
}

Deno.test("the start tells constraints, then decisions, in 2,000 characters, and once", async () => {
  using s = await shop();
  const decision = await store(s.project, ["decision", "We use Postgres", "Not MySQL."]);
  const cents = await store(s.project, ["constraint", "Amounts are cents", "Never a float."]);
  const first = await s.agent.event("SessionStart", { source: "startup" });
  assert.deepEqual(idsIn(first), [cents, decision]);
  assert.match(first, /3 atoms[^]*Never a float[^]*knowl_query/);
  assert.equal(await s.agent.event("SessionStart", { source: "resume" }), "");
  assert.equal(await s.agent.event("SessionStart", { source: "compact" }), first);
  for (let count = 0; count < 8; count++) {
    await store(s.project, ["constraint", `Rule ${count}`, "Long. ".repeat(200)]);
  }
  const full = await new Agent(s.project, "b").event("SessionStart");
  assert.ok(full.length > 1500 && full.length <= 2000, `${full.length}`);
  assert.match(full, /knowl_query/);
});

Deno.test("a prompt brings the atoms that clearly match it, or nothing", async () => {
  using s = await shop();
  const redis = await store(s.project, ["decision", "No Redis", "Caching stays in process."]);
  const frozen = await store(s.project, ["constraint", "Frozen", "Add nothing."], "--path=legacy");
  let sessions = 0;
  for (
    const [prompt, expected] of [
      ["Please allow refunds after 90 days", [s.window]],
      ["add a redis cache in front of the catalogue", [redis]],
      ["Put a helper in legacy/helpers.ts.", [frozen]],
      ["Sort the order list by name", []],
      ["fix the failing test and update the file", []],
      ['" OR * NEAR( \0 \ud800', []],
      ["lorekit: Refunds end after 30 days", []],
    ] as const
  ) {
    const told = await new Agent(s.project, `${++sessions}`).event("UserPromptSubmit", { prompt });
    assert.deepEqual(idsIn(told), expected, prompt);
  }
  const ask = () => s.agent.event("UserPromptSubmit", { prompt: "refunds after 90 days" });
  assert.match(await ask(), /older than 30 days/);
  assert.equal(await ask(), "");
});

Deno.test("the first write to a file, a new one too, brings its atoms and is not denied", async () => {
  using s = await shop();
  const frozen = await store(s.project, ["constraint", "Frozen", "Add nothing."], "--path=legacy");
  const sql = await store(
    s.project,
    ["skill", "SQL", "Be reversible."],
    "--path=**/*.sql",
    "--guidance",
  );
  const before = (file: string, agent = s.agent) =>
    agent.send(agent.toolJson("PreToolUse", "Write", file, { content: "" }));
  assert.equal(await before("src/other.ts"), "");
  assert.match(
    await before("legacy/deep/new.ts"),
    new RegExp(`^lorekit.*\n.*${frozen}.*\n  Add nothing.$`),
  );
  assert.equal(await before("legacy/another.ts"), "");
  assert.deepEqual(idsIn(await before("db/001.sql")), [sql]);
  const shell = { tool_name: "Bash", tool_input: { command: `cd src && echo >> refund.ts` } };
  assert.deepEqual(idsIn(await s.agent.event("PreToolUse", shell)), [s.window]);
  // A subagent has a context of its own.
  s.project.edit(FILE, "> WINDOW", "> 9");
  assert.match(await before(FILE, new Agent(s.project, "a", "sub")), /may be out of date/);
});

for (
  const [name, act, lines] of [
    ["an edit", (a) => a.edit(FILE, GUARD, ""), /- if \(order.days > WINDOW\)/],
    ["a write", (a) => a.write(FILE, FILES[FILE].replace(GUARD, "")), /- if \(order.days/],
    ["a shell command", (a) => a.shell(`sed -i.bak /late/d ${FILE}`), /- if \(order.days/],
    ["a removal", (a) => a.shell(`rm ${FILE}`), /refund in src\/refund.ts no longer exists/],
    ["an edit of a dependency", (a) => a.edit("src/limits.ts", "30", "90"), /- .*30;\n.*\+ .*90;/],
  ] as [string, (agent: Agent) => Promise<string>, RegExp][]
) {
  Deno.test(`an atom that ${name} undermines is told with the lines, and asked for once`, async () => {
    using s = await shop();
    const told = await act(s.agent);
    assert.deepEqual(idsIn(told), [s.window]);
    assert.match(told, /likely untrue/);
    assert.match(told, lines);
    assert.equal(await stop(s.agent, true), "");
    assert.equal(await stop(new Agent(s.project, "b")), "");
    assert.deepEqual(idsIn(await stop(s.agent)), [s.window]);
    assert.equal(await stop(s.agent), "");
  });
}

Deno.test("an edit is understood from the event after it alone, and is told once", async () => {
  using s = await shop();
  s.project.edit(FILE, "> WINDOW", "> 90");
  const input = { old_string: "> WINDOW", new_string: "> 90" };
  assert.match(
    await s.agent.send(s.agent.toolJson("PostToolUse", "Edit", FILE, input)),
    /\+ .*> 90/,
  );
  assert.equal(await s.agent.edit(FILE, "> 90", "> 91"), "");
});

Deno.test("other code, layout and another writer's change undermine nothing", async () => {
  using s = await shop();
  assert.equal(await s.agent.edit("src/limits.ts", "20", "50"), "");
  assert.equal(await s.agent.edit(FILE, "name.trim()", "name"), "");
  assert.equal(await s.agent.edit(FILE, "  return order", "  // All of it.\n\n  return order"), "");
  s.project.edit(FILE, GUARD, "");
  assert.equal(await s.agent.edit(FILE, "return name", "return name + 1"), "");
  assert.equal(await stop(s.agent), "");
});

Deno.test("the stop does not ask for an atom that was reviewed, updated or made true again", async () => {
  for (const settle of ["reviewed", "update", "undo"]) {
    using s = await shop();
    await s.agent.edit(FILE, "> WINDOW", "> 90");
    if (settle === "undo") await s.agent.edit(FILE, "> 90", "> WINDOW");
    else {await s.project.json(
        settle,
        s.window,
        ...settle === "update" ? ["--content=90 days."] : [],
      );}
    assert.equal(await stop(s.agent), "", settle);
    assert.deepEqual(idsIn(await s.agent.edit(FILE, "throw new Error", "console.log")), [s.window]);
  }
});

Deno.test("a setting turns the briefing off", async () => {
  using s = await shop();
  await s.project.json("config", "set", "briefing.enabled", "false");
  const before = s.project.snapshot(".knowl");
  assert.equal(await s.agent.event("SessionStart"), "");
  assert.equal(await s.agent.edit(FILE, GUARD, ""), "");
  assert.equal(await stop(s.agent), "");
  assert.deepEqual(s.project.snapshot(".knowl"), before);
});

Deno.test("fifty tool calls that each undermine an atom are told 8,000 characters at most", async () => {
  const paths = Array.from({ length: 25 }, (_, index) => `rules/${index}.txt`);
  using project = await KnowlProject.create(
    Object.fromEntries(paths.map((at) => [at, "cap 30\n"])),
  );
  await project.json("config", "set", "impact.enabled", "true");
  for (const path of paths) {
    await store(
      project,
      ["constraint", `Cap of ${path}`, "It is 30. ".repeat(60)],
      `--evidence=${path}`,
    );
  }
  const agent = new Agent(project, "a");
  const told = [await agent.event("SessionStart")];
  for (const path of paths) {
    told.push(await agent.read(path), await agent.send(agent.toolJson("PreToolUse", "Edit", path)));
    told.push(await agent.edit(path, "30", "90"));
  }
  const request = await stop(agent);
  assert.equal(idsIn(request).length + Number(/(\d+) more/.exec(request)![1]), 25);
  const { length } = told.join("") + request;
  assert.ok(length > 6000 && length <= 8000, `${length}`);
  await agent.read(paths[0]);
  const renewed = await store(project, ["fact", "New", "It holds."], "--path=new.txt");
  assert.deepEqual(idsIn(await agent.send(agent.toolJson("PreToolUse", "Write", "new.txt"))), [
    renewed,
  ]);
});

Deno.test("a dependency is followed through a re-export, and moved code is not asked for", async () => {
  using project = await KnowlProject.create({
    ...FILES,
    [FILE]: FILES[FILE].replace("limits", "index"),
    "src/index.ts": 'export * from "./limits.ts";\n',
  });
  const window = await project.store("--content=It is 30 days.", `--evidence=${FILE}#refund`);
  const label = await project.store(`--evidence=${FILE}#label`);
  const agent = new Agent(project, "a");
  assert.deepEqual(idsIn(await agent.edit("src/limits.ts", "30", "90")), [window]);
  const moved = FILES[FILE].slice(FILES[FILE].indexOf("export function label"));
  assert.deepEqual(idsIn(await agent.edit(FILE, moved, "")), [label]);
  await agent.write("src/label.ts", moved);
  assert.deepEqual(idsIn(await stop(agent)), [window]);
});
