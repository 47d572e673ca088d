import assert from "node:assert/strict";
import { GRAPH, recorded, SHOP, WINDOW } from "./support.ts";

const REFUNDS = "src/payments/refunds.ts";
/** Syntax that the grammar does not know, as real files have for good. */
const ODDITY = "function pipe(x) {\n  return x |> double(%);\n}\n";
const HELPER = "export function one() {\n  return 1;\n}\n";

const BREAKAGES = {
  "garbage": (project) => project.write({ [REFUNDS]: "}}} not (( code" }),
  "a cut-off file": (project) =>
    project.write({ [REFUNDS]: "export const REFUND_WINDOW_DAYS = (3" }),
  "a broken statement": (project) => project.edit(REFUNDS, "= 30", "= = {{ 3"),
  "an open string": (project) => project.edit(REFUNDS, "export", "const s = `\nexport"),
  "merge markers": (project) =>
    project.write({
      [REFUNDS]: "<<<<<<< ours\nexport const REFUND_WINDOW_DAYS = 45;\n=======\n>>>>>>> theirs\n",
    }),
  "binary": (project) => project.write({ [REFUNDS]: new Uint8Array([0, 0, 1, 2, 0, 0, 3]) }),
  "too large": (project) => project.write({ [REFUNDS]: "// padding\n".repeat(300_000) }),
  "a dangling link": (project) => {
    project.remove(REFUNDS);
    Deno.symlinkSync("nowhere", project.path(REFUNDS));
  },
};

for (const [name, breakIt] of Object.entries(BREAKAGES)) {
  Deno.test(`${name} is reported, and costs the graph nothing`, async () => {
    using project = await recorded();
    const graph = project.read(GRAPH);
    breakIt(project);
    const { code, json, stderr } = await project.run([
      "--fix",
      "--accept",
      "all",
      "--drift-check",
      "--json",
    ]);
    assert.deepEqual([code, json.findings, project.read(GRAPH)], [0, [], graph]);
    assert.match(stderr, /Warning: Cannot read src\/\w+\/refunds.ts/);
  });
}

Deno.test("a broken mount file makes no route stale, and none new", async () => {
  using project = await recorded();
  const graph = project.read(GRAPH);
  project.write({ "src/app.ts": 'import express from "express";\nconst app = express(((;\n' });
  const { findings, unreadable: [{ path, unchecked }] } = await project.result("--fix");
  assert.deepEqual([findings, path, unchecked.length], [[], "src/app.ts", 2]);
  assert.equal(project.read(GRAPH), graph);
});

Deno.test("a broken file shields no other", async () => {
  using project = await recorded();
  BREAKAGES.garbage(project);
  project.remove("src/accounts");
  project.write({ "src/returns/policy.ts": "export const REFUND_WINDOW_DAYS = 7;\n" });
  assert.deepEqual(await project.findings(), [
    "stale signUp.password src/accounts/schema.ts",
    "new REFUND_WINDOW_DAYS src/returns/policy.ts",
  ]);
});

Deno.test("an error that was always there hides no change and no deletion", async () => {
  using project = await recorded({ [REFUNDS]: ODDITY + SHOP[REFUNDS] });
  const { unreadable, skipped } = await project.result();
  assert.deepEqual([unreadable, skipped.map(({ path }) => path)], [[], [REFUNDS]]);
  project.write({ [REFUNDS]: `\n\n${ODDITY}export const REFUND_WINDOW_DAYS = 45;\n` });
  assert.deepEqual(await project.findings(), [
    `stale MAX_REFUND_CENTS ${REFUNDS}`,
    `drifted REFUND_WINDOW_DAYS ${REFUNDS}`,
  ]);
  BREAKAGES.garbage(project);
  assert.deepEqual(await project.findings(), []);
});

Deno.test("nor does a new error that is plainly elsewhere", async () => {
  using project = await recorded();
  const rest = `${ODDITY}${HELPER}`;
  project.write({ [REFUNDS]: `${rest}export const REFUND_WINDOW_DAYS = 30;\n` });
  assert.deepEqual(await project.findings(), [`stale MAX_REFUND_CENTS ${REFUNDS}`]);
  const changed = SHOP[REFUNDS].replace("30", "45");
  for (const text of [rest + changed, `${changed}function unfinished( {`]) {
    project.write({ [REFUNDS]: text });
    assert.deepEqual(await project.findings(), [`drifted REFUND_WINDOW_DAYS ${REFUNDS}`]);
  }
});

Deno.test("a fact that could not be checked is dropped when accepted by id", async () => {
  using project = await recorded();
  BREAKAGES.garbage(project);
  await project.result("--accept", WINDOW);
  assert.doesNotMatch(project.read(GRAPH), /REFUND_WINDOW_DAYS/);
  assert.match(project.read(GRAPH), /MAX_REFUND_CENTS/);
});

Deno.test("a broken tsconfig.json makes no route stale", async () => {
  using project = await recorded({
    ...SHOP,
    "src/app.ts": SHOP["src/app.ts"].replace("./orders", "@/orders"),
    "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
  });
  project.edit("tsconfig.json", "}}}", "}}");
  const { findings, unreadable } = await project.result();
  assert.deepEqual([findings, unreadable.map(({ path }) => path)], [[], ["tsconfig.json"]]);
});

Deno.test("a stray bracket that ends a block early is no drift", async () => {
  const source =
    "from enum import Enum\n\nclass Plan(Enum):\n    FREE = 1\n    PRO = 2\n    TEAM = 3\n";
  using project = await recorded({ "plans.py": source });
  project.edit("plans.py", "    PRO", "} ] )    PRO");
  const { findings, unreadable } = await project.result();
  assert.deepEqual([findings, unreadable.map(({ line }) => line)], [[], [5]]);
});

Deno.test("a file that has become generated is named as the reason", async () => {
  using project = await recorded();
  project.write({ [REFUNDS]: `// @generated\n${SHOP[REFUNDS]}` });
  const { stdout } = await project.run();
  assert.match(stdout, /REFUND_WINDOW_DAYS .* no longer read: generated by a tool/);
  assert.match(stdout, /Skipped: 1 path \(generated by a tool\)/);
});
