import assert from "node:assert/strict";
import { listAtoms } from "../../../../skills/knowl/atoms/show.ts";
import { ServedProject } from "../../../../skills/knowl/mcp/served_project.ts";
import { LAUNCHER_NAMES } from "../../../support/run.ts";
import { KnowlProject, storeArgs } from "../project.ts";
import { byHand, Host } from "./host.ts";

const ATOMS = ".knowl/atoms";

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`the ${launcher} launcher's server sees each change to the atoms on the very next call`, async (t) => {
    using project = await KnowlProject.create();
    await using host = await Host.start(project.root, { launcher });
    /** The second query leaves the server watching, so the next change must come as an event. */
    const sees = async (...titles: string[]) => {
      assert.deepEqual(await host.titles("zebras"), titles);
      assert.deepEqual(await host.titles("zebras"), titles);
    };
    const rename = (from: string, to: string) =>
      Deno.renameSync(project.path(from), project.path(to));
    await sees();

    await t.step("added, edited in place, renamed and deleted by hand", async () => {
      for (let round = 0; round < 20; round++) {
        project.write({ [`${ATOMS}/a.md`]: byHand("A", "About lemurs.") });
        await sees();
        project.edit(`${ATOMS}/a.md`, "lemurs", "zebras");
        await sees("A");
        rename(`${ATOMS}/a.md`, `${ATOMS}/b.md`);
        await sees("A");
        project.remove(`${ATOMS}/b.md`);
        await sees();
      }
    });

    await t.step("stored by another process, and by a switch of branch", async () => {
      await project.json(...storeArgs("Main", "About zebras."));
      await sees("Main");
      project.branch();
      project.remove(ATOMS);
      project.commit();
      await sees();
      project.write({ [`${ATOMS}/branch.md`]: byHand("Branch") });
      project.commit();
      await sees("Branch");
      project.git("checkout", "--quiet", "main");
      await sees("Main");
      assert.equal(project.git("status", "--porcelain"), "");
    });

    await t.step("in a subfolder that comes and goes", async () => {
      project.write({ "spare/deep/c.md": byHand("C", "About lemurs.") });
      rename("spare", `${ATOMS}/team`);
      await sees("Main");
      project.edit(`${ATOMS}/team/deep/c.md`, "lemurs", "zebras");
      await sees("C", "Main");
      rename(`${ATOMS}/team`, "spare");
      assert.equal((await host.call("status")).active, 1);
    });

    await t.step("with the folder, or all of .knowl, replaced whole", async () => {
      const replacements = [
        () => (rename(ATOMS, "old-atoms"), Deno.mkdirSync(project.path(ATOMS))),
        () => (project.remove(ATOMS), Deno.mkdirSync(project.path(ATOMS))),
        () => (rename(".knowl", "old-knowl"), project.git("checkout", ".knowl/config.json")),
        () => (project.remove(".knowl"), project.git("checkout", ".knowl/config.json")),
      ];
      for (const [at, replace] of replacements.entries()) {
        replace();
        project.write({ [`${ATOMS}/first-${at}.md`]: byHand(`First ${at}`) });
        await sees(`First ${at}`);
        project.write({ [`${ATOMS}/later.md`]: byHand("Later") });
        await sees(`First ${at}`, "Later");
      }
    });

    await t.step("in a burst of more events than the watch can hold", async () => {
      for (let at = 0; at < 700; at++) {
        project.write({ [`${ATOMS}/n${at}.md`]: byHand("N", "Other.") });
      }
      assert.equal((await host.call("status")).active, 702);
    });

    await t.step("and names a file that it cannot read until that is mended", async () => {
      const unreadable = async () =>
        (await host.call("query", { query: "zebras" })).unreadableAtoms;
      project.edit(`${ATOMS}/later.md`, "fact", "rumour");
      assert.match((await unreadable())[0], /^\.knowl\/atoms\/later\.md:2: /);
      project.edit(`${ATOMS}/later.md`, "rumour", "fact");
      assert.equal(await unreadable(), undefined);
    });
  });
}

Deno.test("where the folder cannot be watched, every call scans it", async () => {
  using project = await KnowlProject.create();
  project.write({ ".knowl/.watch.tmp": "a file where the markers' folder would be" });
  await using host = await Host.start(project.root);
  assert.deepEqual(await host.titles("zebras"), []);
  project.write({ [`${ATOMS}/a.md`]: byHand("A") });
  assert.deepEqual(await host.titles("zebras"), ["A"]);
});

Deno.test("a folder that is replaced just before a call is still watched after it", async () => {
  using project = await KnowlProject.create();
  project.write({ [`${ATOMS}/a.md`]: byHand("A") });
  // Only in one process can the call be sure to come before the events of the replacement.
  using served = new ServedProject(project.root, () => new Date());
  const titles = async () =>
    (await served.use((store) => listAtoms(store, {}))).result.map(({ title }) => title);
  assert.deepEqual(await titles(), ["A"]);
  Deno.renameSync(project.path(ATOMS), project.path("old-atoms"));
  Deno.mkdirSync(project.path(ATOMS));
  assert.deepEqual(await titles(), []);
  project.write({ [`${ATOMS}/b.md`]: byHand("B") });
  assert.deepEqual(await titles(), ["B"]);
});
