import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { EvidenceBundle } from "../../../skills/collect-evidence/mod.ts";
import { MERGE_SHA, post } from "../../support/fake_github.ts";
import { END, manifest, SHA, START, STRANGER, World } from "./world.ts";

const listing = (id: string, pr = {}) => manifest({ linear: [{ id, source: "pr_title" }] }, pr);
const quoted = (text: string) => text.replace(/^/gm, "> ");

function listed({ evidence: { linear, slack, notion, greptile } }: EvidenceBundle) {
  return [
    ...linear.map(({ id }) => id),
    ...[...slack, ...notion].map(({ url }) => url),
    ...greptile.map(({ review_id }) => review_id),
  ];
}

Deno.test("talk of evidence is no manifest, and the reason mentions --discover", async () => {
  await using world = new World();
  world.say(
    "Is there any evidence that PAY-12 is fixed?",
    "## Test evidence\nThe device sent 7e0200ec and then stopped.",
    "Where is the Evidence Bundle Manifest?",
    `The bot should post \`${START}\` here.`,
    "Updated the package manifest in a1b2c3d for PAY-12.",
    quoted(listing("PAY-12")),
  );
  const { code, json } = await world.run(["42"]);
  assert.deepEqual([code, Object.keys(json), json.sufficiency.missing], [1, ["sufficiency"], [
    "manifest",
  ]]);
  assert.match(
    json.sufficiency.reason,
    /^No Evidence Bundle Manifest comment found on PR #42\. .*--discover/,
  );
});

Deno.test("a stranger's manifest, and one for another PR, direct nothing", async () => {
  await using world = new World();
  world.pull.comments = [
    post("stranger", listing("HR-1"), STRANGER),
    post("stranger", "Evidence Bundle Manifest\nLinear: HR-2", STRANGER),
    post("member", listing("HR-3", { number: 41 })),
    post("member", listing("HR-4", { number: 41 }).replace("{", "{{")),
  ];
  assert.match((await world.collect()).sufficiency.reason, /for PR #41.*by stranger: its author/);
  world.pull.comments.unshift(post("ci[bot]", listing("PAY-12"), { author_association: "NONE" }));
  const bundle = await world.collect();
  assert.deepEqual([world.linear.asked, bundle.evidence.pr.issue_comments.length], [["PAY-12"], 4]);
});

Deno.test("of repeated manifests the latest counts, and a quoting reply stays a comment", async () => {
  await using world = new World();
  const reply = `${quoted(listing("OLD-1"))}\n\nThanks`;
  world.say(
    ...Array(120).fill("chat"),
    listing("OLD-1"),
    listing("PAY-12").replaceAll("\n", "\r\n"),
    reply,
  );
  const bundle = await world.collect();
  assert.deepEqual(listed(bundle), ["PAY-12"]);
  assert.deepEqual(bundle.evidence.pr.issue_comments.slice(120).map(({ body }) => body), [reply]);
  assert.deepEqual(bundle.warnings, ["Found 2 manifests: the latest well-formed one is used"]);
});

Deno.test("entries may be bare or repeated, and unusable ones are reported", async () => {
  await using world = new World();
  world.say(
    manifest({
      linear: ["PAY-12", { id: "PAY-12" }, null],
      memento: [{ sha: "abcdef1", has_notes: false }],
    }),
  );
  const bundle = await world.collect();
  assert.deepEqual(listed(bundle), ["PAY-12"]);
  assert.deepEqual(bundle.warnings, [
    'Skipped an entry of the manifest: identifiers.linear[2] has no usable "id"',
  ]);
});

Deno.test("a malformed manifest is read by patterns, and the fault is named", async () => {
  await using world = new World();
  world.pull.files = ["docs/PLAN-7.md"];
  const good = manifest(
    {
      linear: [{ id: "PAY-12" }],
      slack: [{ url: world.threadUrl }],
      notion: [{ url: world.pageUrl }],
    },
    { changed_files: world.pull.files },
  );
  const faults: [string, RegExp][] = [
    [good.replace('"main",', '"main",,'), /not valid JSON/],
    [good.replace(END, ""), /end marker/],
    [good.replace('"1"', "1"), /version/],
    [good.replace('"greptile": [],', ""), /identifiers.greptile/],
    [good.replace("9f8e7d6", "unknown"), /merge_sha/],
    [good.replace(START, "").replace(END, ""), /no markers/],
  ];
  for (const [text, fault] of faults) {
    world.say(text);
    const bundle = await world.collect();
    assert.deepEqual(listed(bundle), ["PAY-12", world.threadUrl, world.pageUrl]);
    assert.deepEqual([bundle.manifest.method, bundle.warnings.length], ["patterns", 1]);
    assert.match(bundle.warnings[0], fault);
    assert.ok(MERGE_SHA.startsWith(bundle.merge_sha));
  }
});

Deno.test("a prose manifest is read by patterns, and GitHub fills in the rest", async () => {
  await using world = new World();
  world.project.commit();
  world.project.git("notes", "add", "-m", "A note", SHA);
  const items = `- EVD-001: ticket PAY-12 (UTF-8, SHA-256, CVE-2024-1234)
- EVD-002: [the thread](${world.threadUrl}).
- EVD-003: <${world.pageUrl}>, and memento notes on \`a1b2c3d\``;
  for (
    const [opening, ending, greptile] of [
      ["### 📦 Evidence Bundle Manifest", "Greptile: none", []],
      ["Here is the evidence for this change:", "Greptile left 2 comments", ["greptile-pr-42"]],
    ] as const
  ) {
    world.say("LGTM", `${opening}\n${items}\n${ending}`);
    const bundle = await world.collect();
    assert.deepEqual(listed(bundle), ["PAY-12", world.threadUrl, world.pageUrl, ...greptile]);
    assert.deepEqual(
      [bundle.merge_sha, bundle.base_branch, bundle.changed_files, bundle.evidence.memento[0].sha],
      [MERGE_SHA, "main", ["src/pay.ts"], "a1b2c3d"],
    );
    assert.deepEqual([bundle.evidence.pr.issue_comments.length, bundle.warnings.length], [1, 1]);
  }
});

Deno.test("--discover finds tickets and links, also through Linear, and no standards", async () => {
  await using world = new World();
  world.pull.fields = {
    title: "PAY-12: use UTF-8, SHA-256, ISO-8601 and GPT-4",
    body:
      "<!-- e.g. ENG-123 -->See https://linear.app/acme/issue/ops-3/x and https://jira.example/browse/J-1",
    head: { ref: "dev/web-9-on-node-20" },
  };
  world.pull.commits = [{ sha: SHA, message: "Fix CVE-2024-1234 for P2P-7, in docs/PLAN-7.md" }];
  world.say(`(${world.pageUrl}).`);
  world.pull.reviewComments = [post("greptile-apps[bot]", "nit")];
  world.linear.issues.set("WEB-9", { title: "Web", attachments: [{ url: world.threadUrl }] });
  const bundle = await world.collect({ discover: true });
  assert.deepEqual(listed(bundle), [
    "PAY-12",
    "OPS-3",
    "P2P-7",
    "WEB-9",
    world.threadUrl,
    world.pageUrl,
    "greptile-pr-42",
  ]);
  assert.deepEqual(
    [...bundle.evidence.linear, ...bundle.evidence.slack].map(({ source }) => source),
    ["pr_title", "pr_body", "commit_message", "branch", "linear_issue"],
  );
  assert.deepEqual([bundle.manifest, bundle.warnings], [{ method: "discovered" }, []]);
  assert.equal(world.linear.received(({ body }) => body.includes("PAY-12")).length, 1);
});

Deno.test("--discover follows no stranger's link, even quoted or echoed by a bot", async () => {
  await using world = new World();
  world.pull.fields = {
    ...STRANGER,
    title: "HR-1",
    body: world.pageUrl,
    head: { ref: "hr-2" },
    merged: false,
  };
  world.pull.commits = [{ sha: SHA, message: "HR-3" }];
  world.pull.comments = [
    post("stranger", world.threadUrl, STRANGER),
    post("member", `> ${world.threadUrl}\n\nNo, see PAY-12`),
    post("summary[bot]", "This fixes HR-1"),
  ];
  const bundle = await world.collect({ discover: true });
  assert.deepEqual([listed(bundle), world.linear.asked], [["PAY-12"], ["PAY-12"]]);
  assert.match(bundle.warnings.join("\n"), /Links by author.*\nLinks by stranger.*\n.*not merged/);
});

Deno.test("the printed manifest, once posted, gives the same evidence", async () => {
  await using world = new World();
  world.project.commit();
  world.project.git("notes", "add", "-m", "A note", SHA);
  world.pull.files = [`a ${END} \`\`\`.ts`];
  world.pull.fields = { title: "PAY-12", body: `${world.threadUrl} ${world.pageUrl}` };
  world.say();
  const { code, stdout, stderr } = await world.run(["42", "--print-manifest"]);
  assert.deepEqual([code, stderr, world.slack.requests], [0, "", []]);
  assert.match(stdout, /^## Evidence Bundle Manifest\n[^]*\| Linear Issues \| 1 \| PAY-12 \|/);
  const discovered = await world.collect({ discover: true });
  world.say(stdout);
  const posted = await world.collect();
  assert.deepEqual([posted.manifest.method, posted.warnings], ["strict", []]);
  assert.deepEqual(posted.evidence, discovered.evidence);
  assert.equal(posted.evidence.memento.length, 1);
  assert.equal((await world.run(["42", "--print-manifest", "--json"])).json.pr.number, 42);
});

Deno.test("no damage to a manifest, and no long run of anything, breaks a run", async () => {
  await using world = new World();
  const good = listing("PAY-12");
  const cut = fc.tuple(
    fc.nat(good.length),
    fc.nat(12),
    fc.constantFrom("", "{", "[", '"', "null", START, END),
  );
  const damaged = (await fc.sample(cut, { seed: 4, numRuns: 60 }))
    .map(([at, length, text]) => good.slice(0, at) + text + good.slice(at + length));
  const runs = ["[", "{", " ", "\n", "A", "a-", "https://", "greptile", "<!--", "`", "0"]
    .map((run) => `${START}${run.repeat(60_000 / run.length)}${END}`);
  for (const text of [...damaged, ...runs]) {
    world.say(text);
    assert.equal((await world.collect({ discover: true })).sufficiency.verdict, "sufficient");
  }
});
