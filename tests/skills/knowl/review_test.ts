import assert from "node:assert/strict";
import { atomPath, ids, KnowlProject, PAY } from "./project.ts";

const FEE = "symbol://src/pay.ts#fee";
const FILES = {
  "src/pay.ts": PAY,
  "src/a.ts": "export const a = 1;\n",
  "src/b.ts": "export const b = 1;\n",
};

/** A branch with one likely flag and two possible ones. */
async function flagged() {
  const project = await KnowlProject.create(FILES);
  const likely = await project.store("--title", "The fee is 2%", "--evidence", FEE);
  const possible = [
    await project.store("--path", "src"),
    await project.store("--tag", "src/pay.ts"),
  ];
  project.branch();
  project.edit("src/pay.ts", "0.02", "0.03");
  return { project, likely, possible: possible.sort() };
}

async function onBranch(project: KnowlProject, name: string, work: () => Promise<unknown>) {
  project.git("checkout", "--quiet", "-b", name, "main");
  await work();
  project.commit();
}

Deno.test("--possible leaves the likely flags, --all leaves none, and the reason is kept", async () => {
  const { project, likely, possible } = await flagged();
  using _ = project;
  assert.deepEqual(
    ids(await project.json("reviewed", "--possible", "--reason", "Unrelated")),
    possible,
  );
  assert.deepEqual(await project.flagged(), [likely]);
  assert.deepEqual(ids(await project.json("reviewed", "--all", "--reason", "Agreed")), [likely]);
  assert.deepEqual(await project.flagged(), []);
  const reasonOf = async (id: string) => (await project.json("show", id)).reviewReason;
  assert.deepEqual([await reasonOf(possible[0]), await reasonOf(likely)], ["Unrelated", "Agreed"]);
});

Deno.test("of several ids, one that is unknown reviews none", async () => {
  const { project, likely } = await flagged();
  using _ = project;
  assert.match(await project.refusal("reviewed", likely, "ffff"), /Cannot read the atom "ffff"/);
  assert.match(await project.refusal("reviewed"), /ids, --all or --possible/);
  assert.equal((await project.flagged()).length, 3);
});

Deno.test("review walks through the flags with their lines, and needs a terminal", async () => {
  const { project, likely, possible } = await flagged();
  using _ = project;
  assert.equal((await project.run(["review"])).code, 3);
  const answers = ["e", "The fee is 3%", "", "what?", "y", "q"];
  const { json, stderr } = await project.run(["review", "--json"], { answers });
  assert.deepEqual(json, {
    reviewed: [possible[0]],
    updated: [likely],
    retired: [],
    skipped: [possible[1]],
  });
  assert.match(stderr, /1 of 3, likely\n.*The fee is 2%[^]*\+ return amount \* 0.03;/);
  assert.equal((await project.json("show", likely)).title, "The fee is 3%");
  assert.deepEqual(await project.flagged(), [possible[1]]);
});

Deno.test("two branches that review one atom for different files merge cleanly", async () => {
  using project = await KnowlProject.create(FILES);
  const id = await project.store("--path", "src", "--evidence", FEE);
  project.commit();
  for (const name of ["a", "b"]) {
    await onBranch(project, name, async () => {
      project.edit(`src/${name}.ts`, "1", "2");
      await project.json("pr", "--since", "main");
      await project.json("reviewed", id, "--reason", `Only ${name}`);
    });
  }
  project.git("merge", "--quiet", "--no-edit", "a");
  assert.deepEqual(await project.flagged(), []);
  project.edit("src/a.ts", "2", "1");
  assert.deepEqual(await project.flagged("a"), [id]);
});

for (const style of ["merge", "diff3"]) {
  Deno.test(`one review settles a conflict between two, in the style ${style}`, async () => {
    const body = "export function fee(n) {\n  log(1);\n  a();\n  b();\n  log(2);\n}\n";
    using project = await KnowlProject.create({ "src/pay.ts": body });
    const [id, reworded] = [
      await project.store("--evidence", FEE),
      await project.store("--evidence", FEE),
    ];
    project.commit();
    for (const name of ["1", "2"]) {
      await onBranch(project, name, async () => {
        project.edit("src/pay.ts", name, `${name}0`);
        await project.json("update", reworded, "--content", `Says ${name}`);
        await project.json("reviewed", "--all");
      });
    }
    assert.throws(() => project.git("-c", `merge.conflictStyle=${style}`, "merge", "1"));
    assert.equal((await project.json("reviewed", id.slice(0, 6))).freshness, "fresh");
    assert.deepEqual(await project.states(id), ["current"]);
    assert.match(await project.refusal("reviewed", reworded), /both branches changed what it says/);
  });
}

Deno.test("a hand-written atom keeps its comments and spellings when it is rewritten", async () => {
  const written = [
    "# Ask billing first",
    "category: fact",
    "title: Fix for issue #123 in cart",
    "ticket: 007 # in the old tracker",
    "release: 1.10",
    "guidance: see the wiki",
    "paths: src/a.ts, src/b.ts",
    "tags:",
    "  - cart # not checkout",
  ];
  using project = await KnowlProject.create({
    ...FILES,
    [atomPath("h")]: `---\n${written.join("\n")}\n---\nBody.\n`,
  });
  const [{ id, title }] = await project.json("list");
  assert.equal(title, "Fix for issue #123 in cart");
  assert.deepEqual((await project.json("update", id, "--tag", "x")).tags, ["cart", "x"]);
  const text = project.read(atomPath("h"));
  for (const kept of [...written.slice(0, 6), "# not checkout"]) {
    assert.ok(text.includes(`${kept}\n`), text);
  }
  project.branch();
  project.edit("src/b.ts", "1", "2");
  assert.deepEqual(await project.flagged(), [id]);
});

Deno.test("a path that matches nothing is warned of, and one in another form of Unicode matches", async () => {
  using project = await KnowlProject.create({ "cafe\u0301.ts": "export const a = 1;\n" });
  const { id, warnings } = await project.json(
    ...[
      "store",
      "--category=fact",
      "--title=T",
      "--content=C",
      "--path=caf\u00e9.ts",
      "--path=scr/*.ts",
    ],
  );
  assert.deepEqual(warnings, ['"scr/*.ts" matches no file']);
  project.branch();
  project.edit("cafe\u0301.ts", "1", "2");
  const report = await project.json("pr", "--since", "main");
  assert.deepEqual(ids(report.candidates), [id]);
  assert.deepEqual(report.warnings.map(({ message }) => message), [
    'T cites "scr/*.ts", which matches no file',
  ]);
});

Deno.test("gc prunes the reviews of an atom that is gone, but not while its file is malformed", async () => {
  const { project, possible: [gone, kept] } = await flagged();
  using _ = project;
  await project.json("reviewed", "--possible");
  const reviewed = () =>
    [...Deno.readDirSync(`${project.root}/.knowl/reviews`)].map(({ name }) => name).sort();
  Deno.writeTextFileSync(`${project.root}/${atomPath(gone)}`, "---\ntitle: [\n---\n");
  assert.deepEqual(await project.json("gc", "--apply"), { applied: true, actions: [] });
  Deno.removeSync(`${project.root}/${atomPath(gone)}`);
  assert.deepEqual((await project.json("gc")).prunedReviews, [gone]);
  assert.deepEqual(reviewed(), [gone, kept]);
  await project.json("gc", "--apply");
  assert.deepEqual(reviewed(), [kept]);
});
