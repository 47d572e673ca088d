import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { KnowlProject } from "../project.ts";
import { Agent, found, PAY, twoSessions, watchedProject } from "./sessions.ts";

const FILE = "src/pay.ts";

function rowsIn(project: KnowlProject, ...tables: string[]) {
  using db = new DatabaseSync(project.path(".knowl/vault.db"));
  return tables.map((table) => db.prepare(`SELECT count(*) AS n FROM impact_${table}`).get()!.n);
}

Deno.test("while it is off, nothing is recorded or told", async () => {
  using project = await KnowlProject.create();
  await project.store("--evidence", FILE);
  assert.doesNotMatch(project.read(".knowl/config.json"), /impact/);
  const before = project.snapshot();
  const a = new Agent(project, "a");
  assert.equal(await a.read(FILE), "");
  assert.deepEqual(project.snapshot(), before);
  assert.equal((await project.json("impact", "read", FILE, "--session=a")).enabled, false);
  project.edit(FILE, "0.02", "0.03");
  await project.json("config", "set", "impact.enabled", "true");
  assert.ok(!await a.isDenied(FILE));
});

Deno.test("only resolving closes a finding, and the resolutions give the precision", async () => {
  using s = await twoSessions();
  for (const rate of ["1", "2", "3", "4"]) {
    s.project.write({ [FILE]: PAY.replace("0.02", rate) });
    await s.a.read(FILE);
  }
  const { findings } = await s.project.json("impact");
  for (const [index, as] of ["repaired", "false_positive", "dismissed", "expired"].entries()) {
    assert.equal((await found(s.project)).length, 4 - index);
    const { resolution } = await s.project.json(
      "impact",
      "--resolve",
      findings[index].id,
      "--as",
      as,
    );
    assert.equal(resolution, as);
  }
  const { precision } = await s.project.json("impact", "--scope", "all");
  assert.deepEqual([precision.certain.precision, precision.likely.precision], [2 / 3, null]);
  assert.match((await s.project.run(["impact"])).stdout, /Precision of certain: 67% \(2 of 3\)/);
  const resolve = (...args: string[]) => s.project.refusal("impact", "--resolve", ...args);
  assert.match(await resolve(findings[0].id, "--as", "expired"), /repaired already/);
  assert.match(await resolve("nothing", "--as", "expired"), /there is none/);
  assert.match(await resolve(findings[0].id), /without --as/);
});

Deno.test("a finding that is resolved denies nothing", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  const { findings: [{ id }] } = await s.project.json("impact");
  await s.project.json("impact", "--resolve", id.slice(0, 6), "--as", "dismissed");
  assert.equal(await s.a.edit(FILE, "<", ">"), "");
});

Deno.test("an ended session's findings are under all, and it is watched again on resuming", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  assert.equal(await s.a.event("SessionEnd"), "");
  s.project.edit(FILE, "<", ">");
  assert.deepEqual(await found(s.project), []);
  assert.deepEqual(await found(s.project, "--scope=all"), ["certain src/pay.ts#fee"]);
  assert.match(await s.a.event("SessionStart"), /fee changed[^]*mayRetry changed/);
});

Deno.test("files whose paths are related are possible, and only when asked for", async () => {
  using s = await twoSessions({ "src/old.ts": "let a;\n" });
  const later = new Date(Date.now() + 5000);
  for (const path of ["src/tax.ts", "tests/pay_test.ts", "docs/other.md"]) {
    s.project.write({ [path]: "let a;\n" });
    Deno.utimeSync(s.project.path(path), later, later);
  }
  const possible = ["possible src/tax.ts#", "possible tests/pay_test.ts#"];
  assert.deepEqual(await found(s.project, "--tier=possible"), possible);
  assert.deepEqual(await found(s.project, "--tier=possible"), possible);
  assert.deepEqual([await found(s.project, "--scope=all"), await s.a.prompt()], [[], ""]);
});

Deno.test("other hosts get the same through read, check, wrote and end", async () => {
  using project = await watchedProject();
  const run = (...args: string[]) =>
    project.run(["impact", ...args, "--session", "s"], { cwd: project.path("src") });
  await run("read", "pay.ts", "--offset", "7");
  project.edit(FILE, "<", ">");
  assert.equal((await run("check", "pay.ts")).code, 0);
  project.edit(FILE, "0.02", "0.03");
  await run("wrote", "pay.ts");
  assert.equal((await run("check", "pay.ts")).code, 0);
  project.edit(FILE, "0.03", "0.04");
  const denied = await run("check", FILE, "--json");
  assert.deepEqual([denied.code, denied.json.allowed, denied.json.findings.length], [1, false, 1]);
  await run("read", "pay.ts");
  assert.equal((await run("check", "pay.ts")).code, 0);
  for (const bad of [["read"], ["read", "nope.ts"], ["read", "/"], ["check", "."]]) {
    assert.equal((await run(...bad)).code, 2, String(bad));
  }
  await run("end");
  assert.deepEqual(await found(project), []);
});

Deno.test("the atoms about the code read are told once, and again when they go stale", async () => {
  using project = await watchedProject();
  await project.json("config", "set", "briefing.enabled", "false");
  const fee = await project.store("--title", "Fee rate", "--evidence", `symbol://${FILE}#fee`);
  const retry = await project.store("--title", "Tries", "--evidence", `symbol://${FILE}#mayRetry`);
  const a = new Agent(project, "a");
  const listed = (notice: string) => notice.match(/^\* \w{16} .*/gm) ?? [];
  assert.deepEqual(listed(await a.read(FILE, { offset: 7 })), [`* ${fee} fact: Fee rate`]);
  assert.deepEqual(listed(await a.shell(`cat ${FILE}`)), [`* ${retry} fact: Tries`]);
  assert.equal(await a.read(FILE), "");
  await a.edit(FILE, "0.02", "0.03");
  assert.deepEqual(listed(await a.read(FILE)), [`* ${fee} fact [stale]: Fee rate`]);
  assert.equal(await a.read(FILE), "");
  for (let count = 0; count < 6; count++) await project.store("--evidence", FILE);
  assert.equal(listed(await a.read(FILE)).length, 5);
  assert.match(await new Agent(project, "b").read(FILE), /:\n.*\[stale\][^]*\* 3 more$/);
});

Deno.test("what silent sessions read is dropped after a week, and their findings stay", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  await s.a.prompt();
  await new Agent(s.project, "c").read(FILE);
  assert.deepEqual(rowsIn(s.project, "files", "texts", "readers"), [2, 1, 2]);
  s.b.now = new Date(Date.now() + 8 * 24 * 3600 * 1000);
  await s.b.prompt();
  assert.deepEqual(rowsIn(s.project, "files", "texts", "told", "readers"), [0, 0, 0, 2]);
  const list = async (scope: string) =>
    (await s.project.run(["impact", "--json", scope], { now: s.b.now })).json.findings.length;
  assert.deepEqual([await list("--scope=mine"), await list("--scope=all")], [0, 1]);
});
