import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { MERGE_SHA } from "../../support/fake_github.ts";
import { TempProject } from "../../support/project.ts";
import { exec } from "../../support/run.ts";
import { manifest, SHA, World } from "./world.ts";

const shaOf = (n: number) => createHash("sha1").update(String(n)).digest("hex");
const noteOf = (n: number) =>
  `${"A long shared opening, so that git stores deltas.\n".repeat(30)}Note ${n} ü\n`;

/** Notes on commits that the repository does not have, as after a squash merge. */
function addNotes(project: TempProject, notes: [sha: string, text: string][]) {
  project.commit();
  for (const [sha, text] of notes) {
    project.write({ note: text });
    project.git("notes", "add", "--force", "-C", project.git("hash-object", "-w", "note"), sha);
  }
}

/** Enough notes for git to fan them out into folders. */
async function addManyNotes(project: TempProject) {
  project.commit();
  const script = Array.from(
    { length: 300 },
    (_, n) => `M 100644 inline ${shaOf(n)}\ndata <<.\n${noteOf(n)}.\n`,
  );
  const stdin = `commit refs/notes/commits\ncommitter t <t@example.com> 0 +0000\ndata 0\n${
    script.join("")
  }`;
  await exec("git", ["fast-import", "--quiet"], { cwd: project.root, stdin });
  project.git("notes", "add", "-m", "Rewrites the tree", SHA);
  assert.match(project.git("ls-tree", "refs/notes/commits"), /^040000 tree/);
}

async function notesFor(world: World, shas: string[], options = {}) {
  world.say(manifest({ memento: shas.map((sha) => ({ sha, has_notes: true })) }));
  const { evidence: { memento }, warnings, sufficiency } = await world.collect(options);
  assert.equal(sufficiency.verdict, "sufficient");
  return { memento, warnings, summaries: memento.map(({ summary }) => summary) };
}

async function assertReads(world: World, numbers: number[], options = {}) {
  const { summaries, warnings } = await notesFor(
    world,
    numbers.map((n) => shaOf(n).slice(0, 7)),
    options,
  );
  assert.deepEqual([summaries, warnings], [numbers.map(noteOf), []]);
}

Deno.test("local notes are read from packs of each kind, worktrees and alternates", async () => {
  await using world = new World();
  const { project } = world;
  const all = Array.from({ length: 300 }, (_, n) => n);
  await addManyNotes(project);
  await assertReads(world, all);
  project.git("pack-refs", "--all");
  for (const setting of ["repack.useDeltaBaseOffset=false", "repack.useDeltaBaseOffset=true"]) {
    project.git("-c", setting, "repack", "-adfq");
    await assertReads(world, all);
  }
  const [index] = Object.keys(project.snapshot(".git/objects/pack")).filter((name) =>
    name.endsWith(".idx")
  );
  project.remove(index);
  project.git("index-pack", "--index-version=2,64", index.replace(".idx", ".pack"));
  await assertReads(world, all);

  using other = new TempProject();
  project.git("worktree", "add", "--quiet", other.path("linked"));
  other.git("clone", "--quiet", "--shared", project.root, "borrower");
  other.git(
    "-C",
    "borrower",
    "update-ref",
    "refs/notes/commits",
    project.git("rev-parse", "refs/notes/commits"),
  );
  other.write({ "linked/src/a": "" });
  for (const folder of ["linked/src", "borrower"]) {
    await assertReads(world, [7], { directory: other.path(folder) });
  }
});

Deno.test("GitHub's notes are read from a fanned-out tree, truncated or not, by either route", async () => {
  await using world = new World();
  await addManyNotes(world.github.git = world.project);
  await assertReads(world, [1, 299], { directory: undefined });
  assert.equal(world.github.received("/trees/").length, 1);
  world.github.treeCap = 50;
  world.github.fail("/git/ref/", 404);
  await assertReads(world, [1, 299], { directory: undefined });
});

Deno.test("short SHAs are settled by the PR's commits, and gaps are reported", async () => {
  await using world = new World();
  using pushed = world.github.git = new TempProject();
  addNotes(pushed, [[SHA, "pushed"]]);
  addNotes(world.project, [
    [SHA, "stale"],
    ["a1b2c3d".padEnd(40, "9"), "a namesake"],
    ["bbbbbbb".padEnd(40, "1"), "one"],
    ["bbbbbbb".padEnd(40, "2"), "two"],
    [
      MERGE_SHA,
      "# Git Memento Carried Notes\n## Source Commit ccccccc1\ncarried\n## Source Commit eeeeeee\nx",
    ],
  ]);
  const { summaries, warnings } = await notesFor(world, [
    "a1b2c3d",
    "bbbbbbb",
    "ccccccc",
    "ddddddd",
  ]);
  assert.deepEqual(summaries, ["pushed", "carried\n"]);
  assert.match(
    warnings.join("\n"),
    /found for commit ddddddd.*\nSeveral.*bbbbbbb.*\n.*a1b2c3d differs/,
  );
});

Deno.test("both forms of note are parsed, and no signal is invented", async () => {
  await using world = new World();
  const legacy =
    "\ufeff## Decisions Made\r\n- `x` [followed]: not a reference\r\n## Context\r\nText  ";
  const full = [
    "## Recorded Decisions",
    "- `use-queue` (abc1234): 큐를 쓴다",
    "- no-commit: text",
    "## Vault Entries Referenced",
    "- `retry-twice` [outdated]: now [three]: see",
    "  the ticket",
    "- bare-entry",
    "- `odd` [liked]: text",
    "<!-- git-memento-session:end -->",
    "Trailing text",
    "```\n## Vault Entries Referenced\n- `example` [followed]: in code\n```",
    "```\nRecorded Decisions\n- None\n(해당 없음)",
    "### vault\u00a0entries referenced:\r\n* `second` [Followed]\r\n- (none)",
  ].join("\n");
  addNotes(world.project, [[SHA, full], [shaOf(1), legacy]]);
  const { memento, warnings } = await notesFor(world, ["a1b2c3d", shaOf(1)]);
  assert.deepEqual(memento, [{
    sha: "a1b2c3d",
    summary: full,
    vault_refs: [
      { entry_id: "retry-twice", signal: "outdated", note: "now [three]: see the ticket" },
      { entry_id: "second", signal: "followed", note: "" },
    ],
    decision_refs: [{ slug: "use-queue", commit_sha: "abc1234" }],
    unparsed_lines: ["- no-commit: text", "- bare-entry", "- `odd` [liked]: text"],
  }, { sha: shaOf(1), summary: legacy, vault_refs: [], decision_refs: [], unparsed_lines: [] }]);
  assert.deepEqual(warnings, [
    "The note of a1b2c3d has 3 lines in no known form: see unparsed_lines",
  ]);
});

Deno.test("a damaged pack or index gives the true note or a warning, and a bomb is refused", async () => {
  await using world = new World();
  const { project } = world;
  addNotes(project, [1, 2, 3].map((n) => [shaOf(n), noteOf(n)]));
  project.git("gc", "--quiet");
  const files = Object.entries(project.snapshot(".git/objects/pack")).filter(([name]) =>
    /\.(idx|pack)$/.test(name)
  );
  const flips = await fc.sample(fc.tuple(fc.nat(1), fc.noBias(fc.nat(9999)), fc.nat(255)), {
    seed: 4,
    numRuns: 80,
  });
  let warned = 0;
  for (const [which, at, byte] of flips) {
    const [name, bytes] = files[which];
    project.remove(name);
    project.write({ [name]: bytes.with(at % bytes.length, byte) });
    const { summaries, warnings } = await notesFor(world, [1, 2, 3].map(shaOf));
    if (warnings.length > 0) warned++;
    else assert.deepEqual(summaries, [1, 2, 3].map(noteOf));
    project.write({ [name]: bytes });
  }
  assert.ok(warned > 0);
  addNotes(project, [[SHA, "x".repeat(17 << 20)]]);
  assert.match((await notesFor(world, [SHA])).warnings[0], /larger than 16 MiB/);
});
