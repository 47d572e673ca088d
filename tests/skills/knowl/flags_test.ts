import assert from "node:assert/strict";
import { findCauses } from "../../../skills/knowl/causes/find.ts";
import { parseEvidence } from "../../../skills/knowl/evidence/locator.ts";
import { changeOf } from "../../support/memory_tree.ts";
import { atomPath, KnowlProject } from "./project.ts";

const SHOP = {
  "src/limits.ts": "export const LIMIT = 3;\n",
  "src/round.ts": `import { LIMIT } from "./limits";
export function roundFee(n: number) {
  return Math.floor(n);
}
export function isSpent(tries: number) {
  return tries >= LIMIT;
}
`,
  "src/pay.ts": `import { isSpent, roundFee } from "./round";
export const fee = (n: number) => roundFee(n * 0.02);
export function charge(order: Order) {
  logger.info("charging");
  if (order.user.banned) throw new Error("Forbidden");
  if (isSpent(order.tries)) throw new Error("Spent");
  const receipt = gateway.send(order.total);
  receipt.currency = "EUR";
  receipt.paidAt = new Date();
  return receipt;
}
`,
};
const CHARGE = "symbol://src/pay.ts#charge";

async function shop() {
  const project = await KnowlProject.create(SHOP);
  const store = (title: string) => project.store("--title", title, "--evidence", CHARGE);
  const tries = await store("A payment is tried three times");
  const banned = await store("Banned users cannot pay");
  project.branch();
  const pr = async () => (await project.json("pr", "--since", "main", "--dry-run")).candidates;
  const exit = async (...flags: string[]) =>
    (await project.run(["pr", "--since", "main", "--dry-run", ...flags])).code;
  return { project, tries, banned, pr, exit };
}

Deno.test("of two atoms on one function, the one whose guard has gone is likely and comes first", async () => {
  const { project, tries, banned, pr, exit } = await shop();
  using _ = project;
  project.edit("src/pay.ts", '  if (order.user.banned) throw new Error("Forbidden");\n', "");
  const [first, second] = await pr();
  assert.deepEqual([first.id, second.id, second.likelihood], [banned, tries, "possible"]);
  assert.deepEqual(first.causes, [{
    likelihood: "likely",
    reason: "charge in src/pay.ts has changed",
    path: "src/pay.ts",
    line: 5,
    removed: ['if (order.user.banned) throw new Error("Forbidden");'],
    added: [],
    via: [],
  }]);
  assert.equal(await exit("--fail-on", "likely"), 1);
  for (const format of ["text", "markdown", "github"]) {
    const { stdout } = await project.run([
      "pr",
      "--since",
      "main",
      "--dry-run",
      "--format",
      format,
    ]);
    assert.ok(stdout.includes("order.user.banned"), format);
    assert.equal(stdout.includes("<details><summary>Atoms possibly"), format === "markdown");
  }
});

Deno.test("an edit to logging fails --check but not --fail-on likely", async () => {
  const { project, pr, exit } = await shop();
  using _ = project;
  project.edit("src/pay.ts", '"charging"', '"charging three banned users"');
  assert.deepEqual((await pr()).map(({ likelihood }) => likelihood), ["possible", "possible"]);
  assert.deepEqual([await exit("--fail-on", "likely"), await exit("--check")], [0, 1]);
});

Deno.test("a constant behind a helper flags the atom with the chain, until it is reviewed", async () => {
  const { project, tries, banned, pr } = await shop();
  using _ = project;
  project.edit("src/limits.ts", "3", "5");
  const [first, second] = await pr();
  assert.deepEqual([first.id, first.likelihood, second.likelihood], [tries, "likely", "possible"]);
  const [{ via, added, path }] = first.causes;
  assert.deepEqual([path, added], ["src/limits.ts", ["export const LIMIT = 5;"]]);
  assert.deepEqual(via, [CHARGE, "symbol://src/round.ts#isSpent", "symbol://src/limits.ts#LIMIT"]);
  assert.deepEqual(await project.states(tries), ["stale"]);
  await project.json("reviewed", tries, banned);
  assert.deepEqual(await pr(), []);
});

Deno.test("a helper that moves, or an unused neighbour that changes, flags nothing", async () => {
  const { project, pr } = await shop();
  using _ = project;
  project.move("src/round.ts", "src/money.ts");
  project.edit("src/pay.ts", "./round", "./money");
  project.edit("src/money.ts", "floor", "ceil");
  assert.deepEqual(await pr(), []);
});

Deno.test("an import that now leads to another constant is a change", async () => {
  const { project, tries, pr } = await shop();
  using _ = project;
  project.write({ "src/other.ts": "export const isSpent = (tries: number) => tries >= 9;\n" });
  project.edit("src/pay.ts", "import { isSpent, ", 'import { isSpent } from "./other";\nimport { ');
  assert.ok((await pr()).some(({ id }) => id === tries));
});

Deno.test("an atom of the first format gets its dependencies from the merge base", async () => {
  using project = await KnowlProject.create(SHOP);
  const id = await project.store("--title", "Fees round down", "--evidence", "src/pay.ts#fee");
  const stored = project.read(atomPath(id)).replace("format: 2", "format: 1");
  project.write({ [atomPath(id)]: stored.replace(/ +dependsOn:.*\n/, "") });
  project.branch();
  assert.deepEqual((await project.json("pr", "--since", "main")).candidates, []);
  project.edit("src/round.ts", "floor", "ceil");
  const [{ likelihood, causes }] = (await project.json("pr", "--since", "main")).candidates;
  assert.deepEqual([likelihood, causes[0].added], ["likely", ["return Math.ceil(n);"]]);
  await project.json("reviewed", id);
  assert.deepEqual(await project.flagged(), []);
});

Deno.test("evidence that went stale before the branch shows what stands there now", async () => {
  const { project, pr } = await shop();
  using _ = project;
  project.edit("src/pay.ts", '"EUR"', '"USD"');
  project.commit();
  project.git("branch", "--force", "main");
  const [{ likelihood, causes: [cause] }] = await pr();
  assert.equal(likelihood, "possible");
  assert.match(
    cause.reason,
    /^charge in src\/pay.ts has changed, before this branch and after \d{4}-/,
  );
  assert.deepEqual([cause.line, cause.added[0]], [3, "export function charge(order: Order) {"]);
});

Deno.test("guidance reminds, and never fails a check or needs a review", async () => {
  using project = await KnowlProject.create(SHOP);
  const id = await project.store("--guidance", "--path", "src", "--evidence", CHARGE);
  project.branch();
  assert.deepEqual((await project.json("pr", "--since", "main")).reminders, []);
  project.edit("src/pay.ts", "EUR", "USD");
  const { candidates, reminders } = await project.json("pr", "--since", "main", "--check");
  assert.deepEqual(candidates, []);
  assert.deepEqual(reminders, [{
    id,
    title: "Atom 1",
    content: "It holds.",
    paths: ["src/pay.ts"],
  }]);
  assert.deepEqual(await project.json("list", "--freshness", "stale"), []);
  await project.json("update", id, "--no-guidance");
  assert.deepEqual(await project.flagged(), [id]);
});

Deno.test("a secret in a changed line is masked, and a mention notifies nobody", async () => {
  using project = await KnowlProject.create({ "app.yaml": "db:\n  password: kY7sq02Lp1xw\n" });
  await project.store("--title", "Ask @octocat", "--evidence", "app.yaml");
  project.branch();
  project.edit("app.yaml", "kY7", "zR4");
  const { stdout } = await project.run(["pr", "--since", "main", "--format", "markdown"]);
  assert.match(stdout, /password: /);
  assert.doesNotMatch(stdout, /sq02Lp1xw|@octocat/);
});

const CALLERS = {
  "Python, by the name of a variable": ["app/views.py#show", {
    "app/views.py":
      "from app.models import Check\n\ndef show(check):\n    return check.is_late()\n",
    "app/models.py": "class Check:\n    def is_late(self):\n        return self.age > 30\n",
  }],
  "Java, by the type of a field": ["shop/Api.java#Api.show", {
    "shop/Api.java":
      "package shop;\nclass Api { Rules r; boolean show() { return r.isLate(1); } }\n",
    "shop/Rules.java":
      "package shop;\nclass Rules {\n boolean isLate(int age) { return age > 30; }\n}\n",
  }],
  "Go, in its package": ["api.go#Show", {
    "api.go": "package shop\n\nfunc Show(age int) bool { return age > Days }\n",
    "days.go": "package shop\n\nconst Days = 30\n",
  }],
  "Ruby, through a callback": ["app/a_controller.rb#L2", {
    "app/a_controller.rb": "class AController < Base\n  before_action :check_age\nend\n",
    "app/base.rb": "class Base\n  def check_age\n    head 403 if age > 30\n  end\nend\n",
  }],
  "PHP, by a promoted parameter": ["app/Api.php#Api.show", {
    "app/Api.php":
      "<?php\nnamespace App;\nclass Api {\n function __construct(private Rules $r) {}\n" +
      " function show() { return $this->r->isLate(1); }\n}\n",
    "app/Rules.php":
      "<?php\nnamespace App;\nclass Rules {\n function isLate($age) { return $age > 30; }\n}\n",
  }],
};

for (const [how, [locator, files]] of Object.entries(CALLERS)) {
  Deno.test(`a dependency is followed in ${how}`, async () => {
    const path = Object.keys(files)[1];
    const change = changeOf(files, { ...files, [path]: files[path].replace("30", "45") });
    const atom = {
      title: "Late after 30 days",
      content: "It holds.",
      evidence: [parseEvidence(locator)],
      affectedPaths: [],
      tags: [],
    };
    const [causes] = await findCauses([atom], change);
    assert.deepEqual(causes.map((it) => [it.likelihood, it.path]), [["likely", path]]);
  });
}

const REPORTS = `export function report(user: User, query: Query) {
  const rows = store.find(query.filter);
  const sums = rows.map((row) => row.net + row.tax);
  const lines = sums.map((sum) => sum.toFixed(2));
  const header = ["Net", "Tax"].join(";");
  const body = lines.join("\\n");
  const file = files.create(header, body);
  file.encoding = "utf-8";
  return file;
}
`;

for (
  const [kind, added, title] of [
    ["guard", "if (!user.isAdmin) throw new Forbidden();", "Anyone can run a report on the store"],
    ["step", "queue.push(query);", "Reports find their rows at once, with no queue"],
  ]
) {
  Deno.test(`an added ${kind} is likely for the atom that says there is none, and for no other`, async () => {
    using project = await KnowlProject.create({ "src/report.ts": REPORTS });
    const store = (title: string) =>
      project.store("--title", title, "--evidence", "symbol://src/report.ts#report");
    const [untrue, other] = [await store(title), await store("The file's encoding is UTF-8")];
    project.branch();
    project.edit("src/report.ts", "  const rows", `  ${added}\n  const rows`);
    const { candidates } = await project.json("pr", "--since", "main", "--dry-run");
    assert.deepEqual(
      candidates.map(({ id, likelihood }) => [id, likelihood]),
      [[untrue, "likely"], [other, "possible"]],
    );
  });
}
