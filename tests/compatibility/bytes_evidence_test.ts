/** Evidence that was anchored by bytes, in files whose format has been read since. */

import assert from "node:assert/strict";
import { atomPath, KnowlProject } from "../skills/knowl/project.ts";
import { repoPath } from "../support/run.ts";

const FILES = {
  "cited/Retry.cs": "\uFEFF// note\r\nclass Retry { const int Tries = 3; }\r\n",
  "cited/Retry.kt": "// note\nval tries = 3\n",
  "cited/retry.php": "<?php\n// note\nconst TRIES = 3;\n",
  "cited/retry.rb": "# note\nTRIES = 3\n",
  "cited/retry.vue": "<script>\n// note\nconst tries = 3\n</script>\n",
  "cited/retry.yaml": "# note\ntries: 3\n",
  "folder/limit.rb": "LIMIT = 2\n",
  "folder/limit.toml": "limit = 2\n",
};
const CITED = Object.keys(FILES).filter((path) => path.startsWith("cited/"));
/** Written by 7ab5ece for those files, with `--evidence` for each in cited/ and `--path folder`. */
const ATOM = Deno.readTextFileSync(repoPath("tests/fixtures/bytes_evidence/atom.md"));
const ID = /^id: "?(\w+)/m.exec(ATOM)![1];

async function stored() {
  const project = await KnowlProject.create(FILES);
  project.write({ [atomPath(ID)]: ATOM });
  return project;
}

Deno.test("evidence by bytes is current until any edit, and a review makes it a fingerprint", async () => {
  using project = await stored();
  const editAll = (from, to) => CITED.forEach((path) => project.edit(path, from, to));
  const all = (state) => CITED.map(() => state);
  assert.deepEqual(await project.states(ID), all("current"));
  editAll("note", "remark");
  assert.deepEqual(await project.states(ID), all("stale"));
  await project.json("reviewed", ID);
  editAll("remark", "another remark");
  assert.deepEqual(await project.states(ID), all("current"));
  editAll("3", "4");
  assert.deepEqual(await project.states(ID), all("stale"));
});

Deno.test("evidence by bytes follows its file", async () => {
  using project = await stored();
  const moved = (path) => path.replace("cited", "moved");
  for (const path of CITED) project.move(path, moved(path));
  assert.deepEqual(await project.states(ID), CITED.map((path) => `moved ${moved(path)}`));
});

Deno.test("a change that an atom saw by bytes does not flag it, and a later one does", async () => {
  using project = await stored();
  project.write({ "folder/limit.rb": "LIMIT = 1\n", "folder/limit.toml": "limit = 1\n" });
  project.branch();
  project.write(FILES);
  assert.deepEqual(await project.flagged(), []);
  project.edit("folder/limit.toml", "2", "5");
  assert.deepEqual(await project.flagged(), [ID]);
});
