import assert from "node:assert/strict";
import { KnowlProject } from "./project.ts";

/** In each file `5` lies in the part and `7` outside it. Then comes the same in another layout. */
const PARTS = {
  "auth.ts#auth.password": [
    "export const auth = make({\n  password: { min: 5 },\n  session: { days: 7 },\n});\n",
    "// Auth\nexport const auth = make({\n  password: {\n    min: 5,\n  },\n  session: { days: 7 }\n})\n",
  ],
  "app.py#app.retries": [
    "app = Celery(retries=5, delay=7)\n",
    "app = Celery(\n    retries = 5,  # at most\n    delay=7,\n)\n",
  ],
  "pay.ts:3-4": [
    "function pay(a) {\n  wait(7);\n  if (a > 5) stop();\n  send(a);\n}\n",
    "function pay(a) {\n  wait(7);\n  if (a > 5) stop() // too much\n  send( a )\n}\n",
  ],
  "README.md#Refund policy": [
    "# Shop\n\n## Refund policy\n\nWithin 5 days.\n\n```sh\n# Not a heading\n```\n\n## Post\n\n7 days.\n",
    "# Shop\r\n\r\nRefund policy\r\n---\r\n\r\nWithin\r\n5 days.\r\n\r\n```sh\r\n# Not a heading\r\n```\r\n## Post\r\n7 days.",
  ],
  "app.yaml#limits.seats": [
    "base: &n 5\nlimits:\n  seats: *n\n  rooms: 7\n",
    "base: &n 5 # seats\nlimits: { rooms: 7, seats: *n }\n",
  ],
  "app.json#plans[0].seats": [
    '{"plans": [{"seats": 5}, {"seats": 7}]}',
    '\uFEFF{\n  // Plans\n  "plans": [\n    { "seats": 5, },\n    { "seats": 7 }\n  ]\n}',
  ],
  "app.toml#tool.limits": [
    "[tool.limits]\nseats = [5]\n\n[other]\nrooms = 7\n",
    "[other]\nrooms = 7\n[tool.limits] # ours\nseats = [\n  5,\n]\n",
  ],
  "schema.prisma#User": [
    "model User {\n  seats Int @default(5)\n}\n\nmodel Room {\n  size Int @default(7)\n}\n",
    "model Room {\n size Int @default(7)\n}\n/// People\nmodel User {\n  seats   Int  @default(5) // x\n}\n",
  ],
  "schema.sql#users": [
    "CREATE TABLE users (seats int DEFAULT 5);\nCREATE TABLE rooms (size int DEFAULT 7);\n",
    "-- People\nCREATE TABLE users (\n  seats int DEFAULT 5\n);\nCREATE TABLE rooms (size int DEFAULT 7);\n",
  ],
};

for (const [locator, [text, relaid]] of Object.entries(PARTS)) {
  Deno.test(`${locator} goes stale with its own part alone`, async () => {
    const path = locator.split(/[#:]/)[0];
    using project = await KnowlProject.create({ [path]: text });
    const id = await project.store("--title", "At most five", "--evidence", locator);
    project.branch();
    project.write({ [path]: relaid.replace("7", "8") });
    assert.deepEqual(await project.states(id), ["current"]);
    project.write({ [path]: text.replace("5", "6") });
    assert.deepEqual(await project.states(id), ["stale"]);
    const [{ likelihood }] = (await project.json("pr", "--since", "main")).candidates;
    assert.equal(likelihood, "likely");
    await project.json("reviewed", id);
    assert.deepEqual([await project.states(id), await project.flagged()], [["current"], []]);
  });
}

const STEPS = ["open", "check", "charge", "mail", "close"].map((step) => `    ${step}(order)\n`);
const PAY = `def pay(order):\n${STEPS.join("")}`;

Deno.test("a range moves with its code, and is found again after it has changed too", async () => {
  using project = await KnowlProject.create({ "pay.py": PAY });
  const id = await project.store("--evidence", "pay.py#L3-L4");
  project.branch();
  project.write({ "pay.py": `import os\n\n${PAY}` });
  assert.deepEqual(await project.states(id), ["moved symbol://pay.py#L5-L6"]);
  assert.deepEqual(await project.flagged(), []);
  project.edit("pay.py", "    charge(order)", "    hold(order)\n    charge(order, 2)");
  assert.deepEqual(await project.flagged(), [id]);
  const { evidence } = await project.json("reviewed", id);
  assert.equal(evidence[0].locator, "symbol://pay.py#L5-L7");
});

Deno.test("a copy of a range hides no change to it, and a deleted range stays gone", async () => {
  using project = await KnowlProject.create({ "pay.py": `${PAY}\ndef other(order):\n${STEPS[2]}` });
  const id = await project.store("--evidence", "pay.py:4");
  project.write({ "pay.py": project.read("pay.py").replace("charge", "refund") });
  assert.deepEqual(await project.states(id), ["stale"]);
  project.edit("pay.py", "    refund(order)\n", "");
  assert.deepEqual(await project.states(id), ["stale"]);
  await project.json("reviewed", id);
  assert.deepEqual(await project.states(id), ["untracked"]);
});

Deno.test("a section follows its file when that is renamed", async () => {
  using project = await KnowlProject.create({ "a.md": "# Fees\n\nTwo percent.\n" });
  const id = await project.store("--evidence", "a.md#fees");
  project.branch();
  project.move("a.md", "docs/b.md");
  assert.deepEqual((await project.json("pr", "--since", "main")).candidates, []);
  assert.equal((await project.json("evidence", id))[0].locator, "symbol://docs/b.md#fees");
});

Deno.test("a part that is not there is refused, naming the nearest", async () => {
  using project = await KnowlProject.create({ "a.yaml": "limits:\n  seats: 5\n", "b.json": "{" });
  const refusal = (locator: string) =>
    project.refusal("store", "--category=fact", "--title=T", "--content=C", "--evidence", locator);
  assert.match(
    await refusal("a.yaml#limits.seat"),
    /find the key .* "symbol:\/\/a.yaml#limits.seats"/,
  );
  const listed = await project.json("symbols", "a.yaml");
  assert.deepEqual(listed.map(({ name, line }) => [name, line]), [["limits", 1], [
    "limits.seats",
    2,
  ]]);
  assert.match(await refusal("a.yaml:8-9"), /has no code or text on those lines/);
  assert.match(await refusal("b.json#a"), /b.json has a syntax error/);
});
