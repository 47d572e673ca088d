import assert from "node:assert/strict";
import { openKnowl } from "../../../skills/knowl/mod.ts";
import { TempProject } from "../../support/project.ts";
import { atomPath, ids, KnowlProject, PAY, storeArgs } from "./project.ts";

/** Users commit this, so its id, fingerprints, seal and baseline must never come out otherwise. */
const FORMAT_1 = `---
format: 1
id: "53fcc7f24a75c793"
category: fact
title: "Fee: 2%"
status: active
freshness: fresh
tags:
  - "no"
affectedPaths:
  - src
version: 1
createdAt: "2026-01-31T09:00:00.000Z"
updatedAt: "2026-01-31T09:00:00.000Z"
evidence:
  - type: symbol
    locator: symbol://src/pay.ts#fee
    relationship: supports
    fingerprint: f1:de7b6eb398469661
    body: f1:db8bdac2af01c3ee
    seal: dfbcc131daefe366
baselines:
  - path: src
    state: p1:c8429c13
---

It holds.
`;

const BY_HAND = `---
# A comment
Category: Decision
title: 1.10
tags: [payments, 2024]
affected_paths: src/
owner: { team: billing }
evidence:
- src/pay.ts
---
We bill in cents.
`;

const FORMAT_2 = FORMAT_1.replace("format: 1", "format: 2")
  .replace("baselines:", "    dependsOn: []\nbaselines:");

Deno.test("a stored atom has a fixed id and layout", async () => {
  using project = await KnowlProject.create();
  const args = [
    ...storeArgs("Fee: 2%"),
    "--evidence",
    "src/pay.ts#fee",
    "--path",
    "src/",
    "--tag",
    "no",
  ];
  await project.run(args, { now: new Date("2026-01-31T09:00:00Z") });
  const [{ file }] = await project.json("list");
  assert.deepEqual([file, project.read(file)], [atomPath("53fcc7f24a75c793"), FORMAT_2]);
});

Deno.test("storing the same atom again keeps its id and adds only what is new", async () => {
  using project = await KnowlProject.create();
  const first = await project.json(...storeArgs("Rate limit"), "--evidence", "src/pay.ts");
  const text = project.read(first.file);
  project.edit("src/pay.ts", "3", "4");
  const again = await project.json(...storeArgs("Rate limit"), "--evidence", "src/pay.ts");
  assert.deepEqual([again.id, again.created, again.stale], [first.id, false, true]);
  assert.equal(project.read(first.file), text);
  assert.deepEqual((await project.json(...storeArgs("Rate limit"), "--tag", "api")).tags, ["api"]);
  await project.json(...storeArgs("Login rate limit"));
  assert.equal((await project.json("list")).length, 2);
});

Deno.test("an update keeps the id, and frees the old wording for another atom", async () => {
  using project = await KnowlProject.create();
  const { id } = await project.json(
    ...storeArgs("T", "Old"),
    "--tag",
    "a",
    "--path",
    "src",
    "--source",
    "s",
  );
  const updated = await project.json(
    ...["update", id.slice(0, 6), "--content", "New", "--tag", "b", "--source", ""],
    ...["--remove-tag", "a", "--remove-path", "src/"],
  );
  const { content, tags, affectedPaths, source, version } = updated;
  assert.deepEqual([updated.id, content, tags, affectedPaths, source, version], [
    id,
    "New",
    ["b"],
    [],
    undefined,
    2,
  ]);
  assert.equal((await project.json(...storeArgs("T", "New"))).id, id);
  assert.notEqual((await project.json(...storeArgs("T", "Old"))).id, id);
  assert.equal((await project.json("show", id)).content, "New");
  assert.match(await project.refusal("update", id), /without a change/);
  assert.match(await project.refusal("update", id, "--confidence", "2"), /from 0 to 1/);
  assert.match(await project.refusal("show", "../../etc/passwd"), /there is none/);
});

Deno.test("supersede retires one atom in favour of an active one", async () => {
  using project = await KnowlProject.create();
  const [old, successor] = [await project.store(), await project.store()];
  const { status, supersededById } = await project.json("supersede", old, successor);
  assert.deepEqual([status, supersededById], ["superseded", successor]);
  assert.deepEqual(ids(await project.json("list")), [successor]);
  assert.deepEqual(ids(await project.json("list", "--status", "superseded")), [old]);
  assert.match(await project.refusal("supersede", successor, "--by", old), /is superseded/);
  assert.match(await project.refusal("supersede", successor, successor), /by itself/);
});

Deno.test("a recognisable credential is refused without being repeated; names are not", async () => {
  using project = await KnowlProject.create();
  const random = "x9Kq2Lm7Zp4Rt8Vw1Bn6Cd3Fg5Hj0Ys2Ua7E";
  const secrets = {
    "GitHub token": `ghp_${random}`,
    "AWS access key": `AKIA${random.slice(0, 16).toUpperCase()}`,
    "private key": ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" "),
    "password in a URL": `postgres://app:${random}@db/shop`,
    "secret's value": `API_KEY="${random}"`,
  };
  for (const [kind, secret] of Object.entries(secrets)) {
    const message = await project.refusal(...storeArgs("T", `Use ${secret} here`));
    assert.ok(message.includes(kind) && !message.includes(random), message);
  }
  const id = await project.store(
    "--content",
    "credentials.ts reads GITHUB_TOKEN; password: process.env.DB_PASSWORD, secret = load_secret_v2, " +
      "postgres://user:${PASSWORD}@db, Bearer <token>, task-management-and-risk-assessment-module",
  );
  assert.match(await project.refusal("update", id, "--tag", secrets["GitHub token"]), /tags holds/);
});

Deno.test("an atom written by hand is read as people save it, and never rewritten by reading", async () => {
  const utf16 = new Uint8Array(
    Uint16Array.from(`\ufeff${BY_HAND}`, (char) => char.charCodeAt(0)).buffer,
  );
  const crlf = `\ufeff${BY_HAND.replaceAll("\n", " \r\n")}`;
  for (const text of [BY_HAND, crlf, utf16]) {
    using project = await KnowlProject.create({
      "src/pay.ts": PAY,
      ".knowl/atoms/billing/céntimos.md": text,
    });
    const before = project.snapshot(".knowl/atoms");
    const [atom] = await project.json("query", "cents");
    const { category, title, content, tags, affectedPaths, evidence } = atom;
    assert.deepEqual(
      [category, title, content, tags, affectedPaths, evidence[0].state],
      ["decision", "1.10", "We bill in cents.", ["payments", "2024"], ["src/"], "untracked"],
    );
    for (
      const command of [["status"], ["show", atom.id], ["about", "src"], ["feedback", atom.id], [
        "gc",
      ]]
    ) {
      await project.json(...command);
    }
    assert.deepEqual(project.snapshot(".knowl/atoms"), before);
    const reviewed = await project.json("reviewed", atom.id);
    assert.deepEqual([reviewed.evidence[0].state, reviewed.extra], ["current", {
      owner: { team: "billing" },
    }]);
    project.remove(atom.file);
    assert.deepEqual(await project.json("query", "cents"), []);
  }
});

Deno.test("a malformed atom is reported with its line and left alone, and the rest work", async () => {
  using project = await KnowlProject.create();
  const good = await project.store();
  const head = "---\ncategory: fact\ntitle: T\n";
  const aliases = [..."bcdefghi"].map((key, at) =>
    `${key}: &${key} [${`*${"abcdefgh"[at]},`.repeat(9)}]\n`
  );
  const faults = {
    "a-plain": ["Just text", 1, /front matter/],
    "b-syntax": [`${head}title: again\n---\nText`, 4, /unique/],
    "c-value": [`${head}status: alive\n---\nText`, 4, /"status" is "alive"/],
    "d-slip": [`${head}evidense: src/pay.ts\n---\nText`, 4, /did you mean "evidence"/],
    "e-empty": [`${head}---\n`, 5, /"content" is empty/],
    "f-conflict": [`${head}---\n<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n`, 5, /merge conflict/],
    "g-newer": [`${head}format: 3\n---\nText`, 4, /newer lorekit/],
    "h-bomb": [`${head}a: &a [x]\n${aliases.join("")}---\nText`, 2, /alias/],
    "i-copy": [project.read(atomPath(good)), 1, /belongs to/],
    "j-huge": [`${head}---\n${"x".repeat(2_000_000)}`, 1, /1 MiB/],
    "k-long": [`${head}${"\n".repeat(5000)}---\nText`, 1, /5000 lines/],
  };
  for (const [name, [text]] of Object.entries(faults)) project.write({ [atomPath(name)]: text });
  const before = project.snapshot(".knowl/atoms");
  const { problems } = await project.json("status");
  assert.equal(problems.length, Object.keys(faults).length);
  for (const [index, [name, [, line, message]]] of Object.entries(faults).entries()) {
    assert.deepEqual([problems[index].file, problems[index].line], [atomPath(name), line]);
    assert.match(problems[index].message, message);
  }
  const found = await project.run(["query", "atom", "--json"]);
  assert.deepEqual([found.code, ids(found.json)], [0, [good]]);
  assert.match(found.stderr, /c-value\.md:4: /);
  project.commit();
  for (const mode of [[], ["--dry-run"]]) {
    const checked = await project.run(["pr", "--since", "main", "--check", "--json", ...mode]);
    assert.deepEqual([checked.code, checked.json.problems], [1, problems]);
  }
  assert.match(await project.refusal("export"), /a-plain\.md:1/);
  assert.deepEqual(project.snapshot(".knowl/atoms"), before);
});

Deno.test("commands work from a subfolder and in a linked worktree", async () => {
  using project = await KnowlProject.create();
  const stored = await project.run(
    [
      ...storeArgs("T"),
      "--evidence",
      "pay.ts",
      "--evidence",
      "symbol://src/pay.ts#fee",
      "--path",
      "*.ts",
      "--json",
    ],
    { cwd: project.path("src") },
  );
  assert.deepEqual([stored.json.evidence[0].locator, stored.json.affectedPaths], ["src/pay.ts", [
    "src/*.ts",
  ]]);
  project.commit();
  using linked = new KnowlProject();
  project.git("worktree", "add", "--quiet", "-b", "feature", linked.root);
  linked.edit("src/pay.ts", "0.02", "0.03");
  assert.deepEqual(ids((await linked.json("pr", "--since", "main")).candidates), [stored.json.id]);
  assert.equal((await project.json("show", stored.json.id)).freshness, "fresh");
  assert.equal(project.git("status", "--porcelain"), "");
});

Deno.test("init is safe to repeat, and warns when git would ignore the atoms", async () => {
  using project = new KnowlProject({ "src/a.ts": "", ".gitignore": ".knowl/\n" });
  project.commit();
  assert.match(await project.refusal("list"), /lorekit knowl init/);
  const first = await project.run(["init", "--json"], { cwd: project.path("src") });
  assert.deepEqual(first.json, { root: project.root, created: true });
  assert.match(first.stderr, /never committed/);
  assert.equal((await project.json("init")).created, false);
});

Deno.test("settings are absent until set, checked, and leave unknown keys alone", async () => {
  using project = await KnowlProject.create();
  assert.deepEqual(JSON.parse(project.read(".knowl/config.json")), { format: 1 });
  project.write({ ".knowl/config.json": '\ufeff{"theirs": 1}' });
  await project.json("config", "set", "impact.enabled", "true");
  assert.equal((await project.run(["config", "get", "impact.enabled"])).stdout, "true\n");
  await project.json("config", "unset", "impact.enabled");
  assert.deepEqual(JSON.parse(project.read(".knowl/config.json")), { format: 1, theirs: 1 });
  assert.match(await project.refusal("config", "set", "impact.enabled", "maybe"), /true or false/);
  assert.match(
    await project.refusal("config", "set", "__proto__.x", "1"),
    /expected impact.enabled/,
  );
});

Deno.test("a link planted in .knowl moves no write outside it", async () => {
  for (const planted of [".knowl/atoms", ".knowl/vault.db", ".knowl/write.lock", ".knowl"]) {
    using project = await KnowlProject.create();
    using outside = new TempProject();
    if (project.exists(planted)) project.remove(planted);
    Deno.symlinkSync(
      /db|lock/.test(planted) ? outside.path("x") : outside.root,
      project.path(planted),
    );
    assert.match(await project.refusal(...storeArgs("T")), /symbolic link/);
    assert.deepEqual(outside.snapshot(), {});
  }
});

Deno.test("the library keeps evidence metadata, and sees changes between calls", async () => {
  using project = await KnowlProject.create();
  using knowl = openKnowl(project.path("src"));
  const metadata = { sourceUrl: "https://example.com/a", nested: [1, { b: null }] };
  const draft = { category: "fact", title: "T", content: "C" } as const;
  const { id } = await knowl.store({ ...draft, evidence: [{ locator: "pay.ts", metadata }] });
  project.edit("src/pay.ts", "3", "4");
  assert.equal((await knowl.show(id)).stale, true);
  assert.deepEqual((await knowl.reviewed(id)).evidence[0].metadata, metadata);
  using readOnly = openKnowl(project.root, { readOnly: true });
  assert.deepEqual(ids(await readOnly.query("T")), [id]);
  await assert.rejects(readOnly.store(draft), /read-only/);
});
