import assert from "node:assert/strict";
import { temporarySibling, withLock, writeAtomic } from "../../../lib/files/write.ts";
import { TempProject } from "../../support/project.ts";
import { exec } from "../../support/run.ts";

Deno.test("a write creates its folders and leaves nothing else behind", () => {
  using project = new TempProject();
  writeAtomic(project.path("a/b/c.txt"), "text", { within: project.root });
  assert.deepEqual(Object.keys(project.snapshot()), ["a/b/c.txt"]);
  assert.equal(project.read("a/b/c.txt"), "text");
});

Deno.test("what a killed writer left is taken over", () => {
  using project = new TempProject({ ".c.txt.tmp": "a long unfinished text" });
  writeAtomic(project.path("c.txt"), "text");
  assert.deepEqual(Object.keys(project.snapshot()), ["c.txt"]);
  assert.equal(project.read("c.txt"), "text");
});

Deno.test("a planted link cannot move a write", () => {
  using project = new TempProject();
  using outside = new TempProject({ "victim.txt": "untouched" });
  const within = project.root;
  Deno.symlinkSync(outside.root, project.path("store"));
  assert.throws(() => writeAtomic(project.path("store/x"), "", { within }), /symbolic link/);
  Deno.symlinkSync(outside.path("victim.txt"), project.path("file"));
  Deno.symlinkSync(outside.path("victim.txt"), temporarySibling(project.path("file")));
  writeAtomic(project.path("file"), "ours", { within });
  assert.throws(() => writeAtomic(outside.path("x"), "", { within }), /is outside/);
  assert.deepEqual(Object.keys(outside.snapshot()), ["victim.txt"]);
  assert.equal(outside.read("victim.txt"), "untouched");
  assert.equal(project.read("file"), "ours");
});

Deno.test("racing writers each leave a whole file", async () => {
  using project = new TempProject();
  const script = `
    import { writeAtomic } from "${import.meta.resolve("../../../lib/files/write.ts")}";
    for (let round = 0; round < 100; round++) {
      writeAtomic(Deno.cwd() + "/out", Deno.args[0].repeat(50_000), { flush: false });
      if (!/^(a{50000}|b{50000}|c{50000})$/.test(Deno.readTextFileSync("out"))) Deno.exit(1);
    }`;
  const results = await Promise.all(
    ["a", "b", "c"].map((letter) =>
      exec(Deno.execPath(), ["eval", script, letter], { cwd: project.root })
    ),
  );
  assert.deepEqual(results.map(({ code, stderr }) => [code, stderr]), [[0, ""], [0, ""], [0, ""]]);
});

Deno.test("holders of one lock take turns", async () => {
  using project = new TempProject();
  const events: string[] = [];
  const turn = () =>
    withLock({ path: project.path("store/lock"), within: project.root }, async () => {
      events.push("in");
      await new Promise((resolve) => setTimeout(resolve, 10));
      events.push("out");
    });
  await Promise.all([turn(), turn()]);
  assert.deepEqual(events, ["in", "out", "in", "out"]);
});
