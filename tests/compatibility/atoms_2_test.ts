/** The second format of atoms, with every kind of part, dependencies, guidance and a review. */

import assert from "node:assert/strict";
import { KnowlProject } from "../skills/knowl/project.ts";
import { exec, repoPath } from "../support/run.ts";

Deno.test("atoms of format 2 keep their fields, their anchors and their review", async () => {
  using project = new KnowlProject();
  await exec("cp", ["-R", `${repoPath("tests/fixtures/atoms_2")}/.`, "."], { cwd: project.root });
  const reviewed = project.read("src/other.ts");
  project.remove("src/other.ts");
  project.commit();
  project.write({ "src/other.ts": reviewed });
  // With other text, the stored fingerprints are compared instead of being taken on trust.
  for (
    const file of [
      "src/plan.ts",
      "src/limits.ts",
      ...["md", "yaml", "json", "toml", "prisma"].map((it) => `plans.${it}`),
    ]
  ) {
    project.write({ [file]: `${project.read(file)}\n` });
  }
  const [advice, fact] = await project.json("list");
  assert.deepEqual([advice.guidance, fact.reviewReason], [true, "Unrelated"]);
  assert.deepEqual(await project.states(fact.id), Array(8).fill("current"));
  assert.deepEqual(await project.flagged("HEAD"), []);
  project.edit("src/limits.ts", "5", "6");
  assert.deepEqual((await project.states(fact.id)).slice(0, 4), [
    "stale",
    "stale",
    "stale",
    "current",
  ]);
});
