import assert from "node:assert/strict";
import { changeSince } from "../../../lib/source/since.ts";
import { TempProject } from "../../support/project.ts";

const LONG = Array.from({ length: 40 }, (_, line) => `export const LIMIT_${line} = ${line};\n`)
  .join("");

/** `main` and a branch that has merged it once, with tags of both kinds. */
function history(...init) {
  const project = new TempProject({ "a b.ts": LONG, "src/keep.ts": "1" });
  project.git("init", "--quiet", "--initial-branch=main", ...init);
  project.commit();
  project.git("tag", "light");
  project.git("branch", "feature/x");
  for (const step of [2, 3]) {
    project.write({ "a b.ts": `${LONG}// ${step}\n` });
    project.commit();
  }
  project.git("tag", "--annotate", "--message", "v1", "v1");
  project.git("checkout", "--quiet", "feature/x");
  project.write({ "src/new.ts": "2" });
  project.commit();
  project.git("merge", "--quiet", "--no-edit", "main~1");
  return project;
}

function changed(root, revision) {
  return changeSince(root, revision).files.map(({ before = "", after = "" }) =>
    `${before}>${after}`
  );
}

for (const format of ["sha1", "sha256"]) {
  Deno.test(`revisions and merge bases are git's own, loose and packed, in ${format}`, () => {
    using project = history(`--object-format=${format}`);
    const hash = project.git("rev-parse", "main");
    const revisions = ["main", "v1", "light", "HEAD", "@", "HEAD^", "HEAD^2", "HEAD~2", "v1^0"]
      .concat("main~1^", "refs/heads/main", "heads/main", hash, hash.slice(0, 7).toUpperCase());
    const expected = revisions.map((revision) => project.git("merge-base", revision, "HEAD"));
    for (const step of ["status", "gc"]) {
      project.git(step);
      assert.deepEqual(revisions.map((it) => changeSince(project.root, it).base.id), expected);
      assert.equal(changeSince(project.root, "main").before.read("a b.ts"), `${LONG}// 2\n`);
      assert.deepEqual(changed(project.root, "main"), [">src/new.ts"]);
    }
  });
}

Deno.test("uncommitted edits, deletions, new files and moves are all part of the change", () => {
  using project = new TempProject({
    ".gitignore": "*.log\n",
    "edited.ts": "1",
    "gone.ts": "gone",
    "same.ts": "same",
    "similar.ts": LONG,
    "forced.log": "1",
  });
  project.commit();
  project.git("add", "--force", "forced.log");
  project.commit();
  project.git("update-index", "--index-version", "4");
  for (const name of ["gone.ts", "same.ts", "similar.ts"]) project.remove(name);
  project.write({
    "edited.ts": "2",
    "lib/same.ts": "same",
    "lib/renamed.ts": LONG.replace("= 3", "= 4"),
    "new.ts": "new",
    "ignored.log": "1",
    "node_modules/a/index.js": "1",
    "nested/.git/HEAD": "ref: refs/heads/main",
    "nested/other.ts": "1",
  });
  assert.deepEqual(changed(project.root, "HEAD"), [
    "edited.ts>edited.ts",
    "gone.ts>",
    "similar.ts>lib/renamed.ts",
    "same.ts>lib/same.ts",
    ">new.ts",
  ]);
});

Deno.test("line ends that git converts, and files that it leaves off the disk, are no change", () => {
  using project = new TempProject({ "a/a.ts": "one\ntwo\n", "b/b.ts": "three\n" });
  project.commit();
  project.write({ "a/a.ts": "one\r\ntwo\r\n" });
  for (const index of ["--no-sparse-index", "--sparse-index"]) {
    project.git("sparse-checkout", "set", "--cone", index, "a");
    assert.equal(project.exists("b/b.ts"), false);
    assert.deepEqual(changed(project.root, "HEAD"), []);
    assert.equal(changeSince(project.root, "HEAD").after.read("b/b.ts"), "three\n");
  }
});

Deno.test("a project in a subfolder of a linked worktree has its own paths and HEAD", () => {
  using project = history();
  project.git("worktree", "add", "--quiet", "--detach", "linked", "main");
  project.write({ "linked/src/keep.ts": "2", "linked/outside.ts": "1" });
  assert.deepEqual(changed(project.path("linked/src"), "HEAD"), ["keep.ts>keep.ts"]);
});

Deno.test("nothing is read through a link or from outside the project", () => {
  using project = new TempProject({ "app/a.ts": "1", "secret/key.ts": "key" });
  project.commit();
  Deno.symlinkSync("../secret", project.path("app/link"));
  const { after } = changeSince(project.path("app"), "HEAD");
  assert.deepEqual(["a.ts", "link/key.ts", "../secret/key.ts"].map(after.read), [
    "1",
    undefined,
    undefined,
  ]);
});

Deno.test("history that is not there to read is refused with what to do", () => {
  using project = history();
  using clones = new TempProject();
  project.git("config", "uploadpack.allowFilter", "true");
  const clone = (name, flag) => clones.git("clone", "-q", flag, `file://${project.root}`, name);
  clone("shallow", "--depth=1");
  clone("partial", "--filter=blob:none");
  const refused = (root, revision, message) =>
    assert.throws(() => changeSince(root, revision).before.read("a b.ts"), message);

  refused(project.root, "mian", /Cannot compare with "mian": .*check the spelling/);
  refused(project.root, "../../config", /no such branch/);
  refused(project.root, "HEAD~9", /has no such parent/);
  refused(project.root, "HEAD^{tree}", /expected a branch, tag or hash/);
  refused(clones.root, "HEAD", /in no git repository/);
  refused(clones.path("shallow"), "HEAD^", /shallow.*--unshallow.*fetch-depth/);
  refused(clones.path("partial"), "main", /try "origin\/main"/);
  refused(clones.path("partial"), "light", /partial.*--refetch/);
  project.write({ ".git/reftable/tables.list": "" });
  refused(project.root, "main", /reftable.*git refs migrate/);
});
