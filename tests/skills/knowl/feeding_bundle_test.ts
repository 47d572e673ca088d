import assert from "node:assert/strict";
import { manifest, World } from "../collect-evidence/world.ts";
import { post } from "../../support/fake_github.ts";
import { atomPath, KnowlProject } from "./project.ts";

const FEE = "symbol://src/pay.ts#fee";
const PULL_URL = "https://github.com/acme/shop/pull/42";

/** What collect-evidence prints for a pull request with one commit for each list of note lines. */
async function bundleOf(...notes: string[][]) {
  await using world = new World();
  const shas = notes.map((lines) => {
    const sha = world.project.commit(lines.join());
    world.project.git("notes", "add", "-m", `## Vault Entries Referenced\n\n${lines.join("\n")}`);
    return sha;
  });
  const memento = shas.map((sha) => ({ sha, has_notes: true }));
  world.pull.comments = [
    post("member", manifest({ memento }), { html_url: `${PULL_URL}#issuecomment-1` }),
  ];
  const result = await world.run(["42"]);
  assert.equal(result.code, 0, result.stderr);
  return result.stdout;
}

const says = (id: string, signal: string, note = "a remark") => `- \`${id}\` [${signal}]: ${note}`;

async function imported(project: KnowlProject, stdin: string) {
  const result = await project.run(["import", "-", "--json"], { stdin });
  assert.equal(result.code, 0, result.stderr);
  return result.json;
}

async function everything(project: KnowlProject) {
  return [project.snapshot(".knowl/atoms"), await project.json("access")];
}

Deno.test("signals become feedback, and outdated and conflicted flag the atom", async () => {
  using project = await KnowlProject.create();
  const signals = ["followed", "insufficient", "outdated", "conflicted"];
  const atoms: string[] = [];
  for (const _ of signals) atoms.push(await project.store("--evidence", FEE));
  const bundle = await bundleOf([
    ...signals.map((signal, at) => says(atoms[at], signal, "it is 3% now")),
    says("no-such-entry", "outdated"),
    `- ${atoms[0]}`,
  ]);
  const report = await imported(project, bundle);
  assert.deepEqual([report.kind, report.feedback, report.flagged], [
    "evidence-bundle",
    4,
    atoms.slice(2),
  ]);
  assert.equal(report.skipped.length, 2);
  assert.match(report.skipped[0], /it has no signal/);
  assert.equal(report.skipped[1], '"no-such-entry" [outdated]: no atom has that id');

  const { frequentlyUsed, correctionCausing } = await project.json("access");
  const rows = new Map([...frequentlyUsed, ...correctionCausing].map((row) => [row.id, row]));
  assert.deepEqual(
    atoms.map((id) => rows.get(id)).map((
      row,
    ) => [row.used, row.useful, row.corrections, row.freshness]),
    [[1, 1, 0, "fresh"], [1, 0, 0, "fresh"], [0, 0, 1, "needs_review"], [0, 0, 1, "needs_review"]],
  );
  const [, { type, locator, relationship, metadata }] = await project.json("evidence", atoms[2]);
  assert.deepEqual([type, locator, relationship], ["url", PULL_URL, "contradicts"]);
  assert.deepEqual([metadata.signals[0].signal, metadata.signals[0].note], [
    "outdated",
    "it is 3% now",
  ]);
});

Deno.test("a second import changes nothing, even after a review or in another clone", async () => {
  using project = await KnowlProject.create();
  const [kept, old] = [await project.store(), await project.store("--evidence", FEE)];
  const first = [says(kept, "followed"), says(old, "outdated", "")];
  const bundle = await bundleOf(first);
  await imported(project, bundle);
  for (const between of ["show", "reviewed"]) {
    await project.json(between, old);
    const before = await everything(project);
    const { updated, unchanged, feedback, flagged } = await imported(project, bundle);
    assert.deepEqual([updated, unchanged, feedback, flagged], [0, 2, 0, []]);
    assert.deepEqual(await everything(project), before);
  }
  project.commit();
  using clone = project.clone();
  assert.deepEqual((await imported(clone, bundle)).flagged, []);

  const later = await bundleOf(first, [says(old, "conflicted", "the fee has gone")]);
  assert.deepEqual((await imported(project, later)).flagged, [old]);
  assert.deepEqual((await project.json("evidence", old)).map(({ locator }) => locator), [
    FEE,
    PULL_URL,
  ]);
});

Deno.test("an entry may be a short id or a file's name; retired atoms and secrets are left alone", async () => {
  using project = await KnowlProject.create();
  const [active, retired] = [await project.store(), await project.store()];
  await project.json("update", retired, "--status", "deprecated");
  project.write({
    ".knowl/atoms/retry-twice.md": "---\ncategory: fact\ntitle: Retries\n---\nTwice.\n",
  });
  const token = `ghp_${"a1".repeat(18)}`;
  const bundle = await bundleOf([
    says(active.slice(0, 8).toUpperCase(), "outdated", `use ${token}`),
    says("retry-twice", "conflicted"),
    says(retired, "outdated"),
  ]);
  const withoutAddress = JSON.stringify({
    ...JSON.parse(bundle),
    manifest: { method: "discovered" },
  });
  const { flagged, skipped } = await imported(project, withoutAddress);
  assert.deepEqual([flagged.length, skipped], [2, [
    `the flag on ${retired}: the atom is deprecated`,
  ]]);
  assert.equal((await project.json("evidence", active))[0].locator, "#42");
  assert.ok(!project.read(atomPath(active)).includes(token));
  assert.match(project.read(".knowl/atoms/retry-twice.md"), /needs_review/);
});

Deno.test("a bad bundle imports nothing", async () => {
  using project = await KnowlProject.create();
  const id = await project.store();
  const good = await bundleOf([says(id, "outdated"), says(id, "followed")]);
  await using world = new World();
  world.say("No manifest here");
  const before = await everything(project);
  const inputs: [string, RegExp, ...string[]][] = [
    [(await world.run(["42"])).stdout, /its evidence is insufficient: .*manifest/i],
    [
      good.replace('"signal": "followed"', '"signal": "liked"'),
      /evidence\.memento\.0\.vault_refs\.1\.signal/,
    ],
    [good.slice(0, -40), /it is not JSON .* a bundle from collect-evidence/],
    ["", /it is empty/],
    [`${JSON.stringify(JSON.parse(good))}\n`.repeat(2), /one at a time/],
    [good, /Cannot filter stdin/, "--domain", "payments"],
  ];
  for (const [stdin, message, ...flags] of inputs) {
    const result = await project.run(["import", "-", ...flags], { stdin });
    assert.deepEqual([result.code, result.stdout], [2, ""]);
    assert.match(result.stderr, message);
  }
  assert.deepEqual(await everything(project), before);
});
