import assert from "node:assert/strict";
import { json } from "../../support/fake_server.ts";
import { World } from "./world.ts";

function addPulls(world: World, days: Record<number, string | null>) {
  world.github.pulls.clear();
  for (const [number, day] of Object.entries(days)) {
    const time = `${day ?? "2026-06-01"}T10:00:00Z`;
    const fields = { merged: day !== null, merged_at: day && time, updated_at: time };
    world.github.pulls.set(Number(number), { ...world.pull, comments: [], fields });
  }
}

async function outcomes(world: World, ...args: string[]) {
  const { code, stdout } = await world.run([...args, "--discover"]);
  const lines = stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  return [code, ...lines.map((line) => `${line.pr_number} ${line.sufficiency.missing}`.trim())];
}

Deno.test("several numbers give a line each, in order, past one that is insufficient", async () => {
  await using world = new World();
  addPulls(world, { 1: "2026-01-01", 2: "2026-01-02", 5: "2026-01-03", 6: "2026-01-03" });
  assert.deepEqual(await outcomes(world, "5", "3", "1", "#5", "6", "2"), [
    1,
    "5",
    "3 pull_request",
    "1",
    "6",
    "2",
  ]);
  assert.equal(world.github.received("matching-refs").length, 1);
});

Deno.test("--merged-since takes merges from that day on, and leaves the list at older ones", async () => {
  await using world = new World();
  const old = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [100 + n, "2025-01-01"]));
  addPulls(world, { ...old, 1: "2026-03-05", 2: "2026-03-01", 3: null, 4: "2026-02-28" });
  world.github.pulls.get(4)!.fields!.updated_at = "2026-07-01T00:00:00Z";
  assert.deepEqual(await outcomes(world, "--merged-since", "2026-03-01"), [0, "2", "1"]);
  assert.equal(world.github.received(/pulls$/).length, 1);
  assert.deepEqual(await outcomes(world, "--merged-since", "2026-03-01T12:00+01:00"), [0, "1"]);
  assert.deepEqual(await outcomes(world, "--merged-since", "2027-01-01"), [0]);
  world.github.fail(/pulls$/, 401);
  assert.deepEqual(await outcomes(world, "--merged-since", "2026-03-01"), [
    1,
    "undefined github_auth",
  ]);
});

Deno.test("an expired token ends the lines, and a spent budget ends the requests", async () => {
  await using world = new World();
  const numbers = ["1", "2", "3", "4", "5", "6"];
  addPulls(world, Object.fromEntries(numbers.map((number) => [number, "2026-01-01"])));
  const fromSecond = /\/(pulls|issues)\/[2-6]/;
  world.github.throttle(fromSecond, { seconds: 3600 });
  const limited = numbers.slice(1).map((number) => `${number} github_rate_limit`);
  assert.deepEqual(await outcomes(world, ...numbers), [1, "1", ...limited]);
  assert.deepEqual(world.github.received(/pulls\/[56]/), []);
  world.github.override(fromSecond, () => json({ message: "Bad credentials" }, 401));
  assert.deepEqual(await outcomes(world, ...numbers), [1, "1", "2 github_auth"]);
});

Deno.test("a bad date, number or combination is refused before any request", async () => {
  await using world = new World();
  const dates = ["2026-02-30", "01/02/2026", "yesterday"].map((date) => ["--merged-since", date]);
  for (const args of [...dates, [], ["1", "x"], ["1", "2", "--print-manifest"]]) {
    assert.equal((await world.run(args)).code, 2, args.join(" "));
  }
  assert.deepEqual(world.github.requests, []);
});
