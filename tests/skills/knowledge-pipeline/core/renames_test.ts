import assert from "node:assert/strict";
import { GRAPH, Project, recorded, SHOP, WINDOW } from "./support.ts";

const REFUNDS = "src/payments/refunds.ts";
const SCHEMA = "src/accounts/schema.ts";

async function outcome(project) {
  const { verdict, findings } = await project.result();
  return [verdict, ...findings.map((it) => `${it.classification}: ${it.before} -> ${it.after}`)];
}

Deno.test("a rename alone only warns, and --fix settles it under the same id", async () => {
  using project = await recorded();
  project.edit(REFUNDS, "REFUND_WINDOW_DAYS", "GRACE");
  assert.deepEqual(await outcome(project), ["warn", "drifted: REFUND_WINDOW_DAYS -> GRACE"]);
  const { verdict, facts } = await project.result("--fix");
  assert.deepEqual([verdict, facts.find(({ id }) => id === WINDOW).name], ["pass", "GRACE"]);
});

Deno.test("a rename with a new value is one drift, which --fix leaves", async () => {
  using project = await recorded();
  project.edit(REFUNDS, "REFUND_WINDOW_DAYS = 30", "RETURN_WINDOW = 45");
  await project.result("--fix");
  assert.deepEqual(await outcome(project), ["fail", "drifted: 30 -> 45"]);
});

Deno.test("one constant that goes and another that comes are no rename", async () => {
  using project = await recorded();
  project.edit(REFUNDS, "MAX_REFUND_CENTS = 5000", "MAX_CARDS = 3");
  assert.deepEqual(await outcome(project), ["fail", "stale: 5000 -> null", "new: null -> 3"]);
});

Deno.test("a schema may be renamed with its file and its users, but not its field", async () => {
  const order = `import { z } from "zod";
    import { signUp } from "./schema";
    export const invite = z.object({ guest: signUp });`;
  using project = await recorded({ [SCHEMA]: SHOP[SCHEMA], "src/accounts/invite.ts": order });
  project.move(SCHEMA, "src/accounts/join.ts");
  project.edit("src/accounts/join.ts", "signUp", "join");
  project.write({ "src/accounts/invite.ts": order.replace(/signUp|schema/g, "join") });
  assert.equal((await project.result()).verdict, "warn");
  assert.equal((await project.result("--fix")).verdict, "pass");
  project.edit("src/accounts/join.ts", "password", "passphrase");
  assert.equal(await project.gate(), 1);
});

Deno.test("a list too long to keep whole still names the member that changed", async () => {
  const members = Array.from({ length: 900 }, (_, at) => `Code${at} = "error, number ${at}"`);
  using project = await recorded({ "codes.ts": `export enum Failure { ${members.join()} }` });
  project.edit("codes.ts", "number 899", "number none");
  const { stdout } = await project.run();
  assert.match(stdout, /Code899 changed\n.*number 899.*\n.*number none/);
});

Deno.test("two accepted neighbours that conflict in a merge are settled as advised", async () => {
  using project = await recorded();
  project.commit();
  const base = project.git("rev-parse", "HEAD");
  for (const [branch, path, value] of [["a", REFUNDS, "5000"], ["b", SCHEMA, "12"]]) {
    project.git("checkout", "-qb", branch, base);
    project.edit(path, value, "7");
    await project.result("--accept", "all");
    project.commit();
  }
  project.git("checkout", "a", "--", REFUNDS);
  const ours = project.read(GRAPH);
  project.write({ [GRAPH]: `<<<<<<< HEAD\n${ours}` });
  const advice = /run again with (.+)/.exec((await project.run()).stderr)![1].split(" ");
  project.write({ [GRAPH]: ours });
  assert.equal((await project.result(...advice)).verdict, "pass");
});

Deno.test("a project's one package is divided, and its ids and its name still hold", async () => {
  const limit = (name: string) => `MAX_${name} = 5\n`;
  using project = new Project({
    "shop/orders/limits.py": limit("LINES"),
    "shop/billing/models.py": limit("CARDS"),
    "shop/settings.py": limit("UPLOAD"),
  });
  const { facts } = await project.result("--domain", "shop");
  assert.deepEqual(facts.map(({ id, domain }) => `${id} ${domain}`), [
    "business_term:shop:max-cards billing",
    "business_term:shop:max-lines orders",
    "business_term:shop:max-upload settings",
  ]);
});
