import assert from "node:assert/strict";
import { compareCode, findCodeChanges } from "../../../lib/changes/mod.ts";
import { changeOf } from "../../support/memory_tree.ts";
import { changesIn, edited } from "./support.ts";

const CHECK = `  if (order.total > 500) throw new ValidationError("too much");\n`;
const summaries = async (before, after) =>
  (await findCodeChanges(changeOf(before, after))).map(({ summary }) => summary);

Deno.test("a change says where it is, quotes what differs and gives its values", async () => {
  const text = `export const plans = {\n  pro: { seats: 5, price: 7, sso: true },\n};\n`;
  const [change, ...others] = await changesIn("src/plans.ts", text, [["seats: 5", "seats: 10"]]);
  assert.deepEqual(others, []);
  assert.deepEqual({ ...change, weight: 0 }, {
    level: "rule",
    kind: "constant",
    name: "plans.pro.seats",
    path: "src/plans.ts",
    line: 2,
    endLine: 2,
    before: "seats: 5",
    after: "seats: 10",
    breaking: false,
    summary: "`plans.pro.seats` changes from 5 to 10.",
    weight: 0,
    values: [{ names: ["seats", "pro", "plans"], before: 5, after: 10 }],
  });
});

Deno.test("two lengths of time are given in the unit of the earlier one", async () => {
  const [{ values }] = await changesIn("a/keep.py", "KEEP = timedelta(days=2)\n", [
    ["days=2", "hours=12"],
  ]);
  assert.deepEqual(values, [{ names: ["KEEP"], before: 2, after: 0.5, unit: "d" }]);
});

Deno.test("a member that leaves a long list is quoted alone, on its own line", async () => {
  const members = Array.from({ length: 80 }, (_, index) => `  "code${index}",\n`).join("");
  const [change] = await changesIn("src/codes.ts", `export const CODES = [\n${members}];\n`, [
    ['  "code4",\n', ""],
  ]);
  assert.deepEqual(
    [change.line, change.before, change.after, change.breaking, change.values],
    [6, '"code4"', null, true, [{ names: ["CODES"], before: "code4" }]],
  );
});

Deno.test("a changed value that decides nothing is a detail", async () => {
  const changes = await changesIn("src/db.ts", "const POOL_SIZE = 5;\n", [["5", "8"]]);
  assert.deepEqual(changes.map(({ level, values }) => [level, values![0].after]), [["detail", 8]]);
});

Deno.test("a check that moves to another file is silent, and one edited on the way is not", async () => {
  const before = { "src/a.ts": `export function pay(order) {\n${CHECK}  charge(order);\n}\n` };
  const after = (check: string) => ({
    "src/a.ts": `export function pay(order) {\n  checkLimit(order);\n  charge(order);\n}\n`,
    "src/b.ts": `export function checkLimit(order) {\n${check}}\n`,
  });
  assert.deepEqual(await summaries(before, after(CHECK)), []);
  assert.deepEqual(await summaries(before, after(CHECK.replace("500", "900"))), [
    "`checkLimit` now refuses when `order.total > 900` instead of `order.total > 500`.",
  ]);
});

Deno.test("copies of a check that become one function are silent", async () => {
  const file = (body: string, more = "") => ({
    "src/a.ts": `function pay(order) {\n${body}}\nfunction hold(order) {\n${body}}\n${more}`,
  });
  const after = file("  checkLimit(order);\n", `function checkLimit(order) {\n${CHECK}}\n`);
  assert.deepEqual(await summaries(file(CHECK), after), []);
});

Deno.test("a bound that becomes an argument of the extracted check is silent", async () => {
  const before = { "src/a.ts": `function pay(order) {\n${CHECK}}\n` };
  const after = (bound: number) => ({
    "src/a.ts": `function pay(order) {\n  checkLimit(order, ${bound});\n}
function checkLimit(order, most) {\n${CHECK.replace("500", "most")}}\n`,
  });
  assert.deepEqual(await summaries(before, after(500)), []);
  assert.notDeepEqual(await summaries(before, after(900)), []);
});

Deno.test("a check that one function loses is shown though an unrelated one gains it", async () => {
  const file = (pay: string, hold: string) => ({
    "src/a.ts": `function pay(order) {\n${pay}}\nfunction hold(order) {\n${hold}}\n`,
  });
  assert.deepEqual((await summaries(file(CHECK, ""), file("", CHECK))).sort(), [
    "`hold` now refuses when `order.total > 500`.",
    "`pay` no longer refuses when `order.total > 500`.",
  ]);
});

Deno.test("a literal that becomes a constant of an unchanged file is compared by value", async () => {
  const limits = {
    "src/limits.ts": "export const MAX_TOTAL = 500;\nexport const MAX_GIFT = 50;\n",
  };
  const file = (bound: string) => ({
    ...limits,
    "src/a.ts": `import { MAX_GIFT, MAX_TOTAL } from "./limits.ts";
function pay(order) {\n${CHECK.replace("500", bound)}}\n`,
  });
  assert.deepEqual(await summaries(file("500"), file("MAX_TOTAL")), []);
  const [{ values, breaking }] = await findCodeChanges(changeOf(file("500"), file("MAX_GIFT")));
  assert.deepEqual([values![0].before, values![0].after, breaking], [500, 50, true]);
});

const SHIP = `function ship(order, limit, balance) {
  if (order.paid) {
    if (order.kind === "book" || order.kind === "disc") {
      send(order);
    }
  }
  if (limit > balance) throw new ForbiddenError();
}
`;
const NESTED = SHIP.slice(SHIP.indexOf("  if (order.paid"), SHIP.indexOf("  if (limit"));

for (
  const [name, edits] of Object.entries({
    "an early return for nesting": [[NESTED, ""], [
      "Error();\n",
      'Error();\n  if (!order.paid) return;\n  if (order.kind === "book" || order.kind === "disc") send(order);\n',
    ]],
    "a switch for an if": [[
      'if (order.kind === "book" || order.kind === "disc") {',
      'switch (order.kind) { case "book": case "disc":',
    ]],
    "a named list for comparisons": [
      ['order.kind === "book" || order.kind === "disc"', "POSTED.includes(order.kind)"],
      ["function", 'const POSTED = ["book", "disc"];\nfunction'],
    ],
    "a named condition": [[
      "if (limit > balance)",
      "const isShort = balance < limit;\n  if (isShort)",
    ]],
    "types and comments": [["order, limit,", "order: Order, /* in cents */ limit: number,"]],
  })
) {
  Deno.test(`${name} is silent`, async () => {
    assert.deepEqual(await changesIn("src/ship.ts", SHIP, edits), []);
  });
}

Deno.test("operands that change sides are no rename", async () => {
  const changes = await changesIn("src/ship.ts", SHIP, [["limit > balance", "balance > limit"]]);
  assert.deepEqual(changes.map(({ level }) => level), ["rule"]);
});

Deno.test("a refusal that becomes a milder step is a rule", async () => {
  const changes = await changesIn("src/ship.ts", SHIP, [[
    "throw new ForbiddenError()",
    "flag(order)",
  ]]);
  assert.deepEqual(changes.map(({ level }) => level), ["rule"]);
});

Deno.test("constants that swap their values, or are renamed with a new one, are shown", async () => {
  const text = "const MAX_SEATS = 5;\nconst MAX_RETRIES = 3;\n";
  const said = async (now: string) => (await summaries({ "a.ts": text }, { "a.ts": now })).sort();
  assert.deepEqual(await said("const MAX_SEATS = 3;\nconst MAX_RETRIES = 5;\n"), [
    "`MAX_RETRIES` changes from 3 to 5.",
    "`MAX_SEATS` changes from 5 to 3.",
  ]);
  assert.equal((await said("const MAX_SEATS = 5;\nconst RETRY_LIMIT = 9;\n")).length, 1);
});

Deno.test("tests, tooling, translations, generated code and screens hold no rules", async () => {
  const text = "export const MAX_SEATS = 5;\n";
  for (const path of ["a.test.ts", "scripts/a.ts", "src/locales/a.ts", "src/a.gen.ts"]) {
    assert.deepEqual(await changesIn(path, text, [["5", "6"]]), [], path);
  }
  assert.deepEqual(await changesIn("a.ts", `// @generated\n${text}`, [["5", "6"]]), []);
  const screen = `function Menu({ open }) {
  return open && items.length > 3 ? <ul className="p-2" tabIndex={1} /> : null;\n}\n`;
  assert.deepEqual(await changesIn("a.tsx", screen, [["p-2", "p-4"], ["open &&", "!open &&"]]), []);
});

Deno.test("a secret is masked in every part of a change", async () => {
  const text = `const JWT_SECRET = "hunter2-a1";
const API_KEY = process.env.API_KEY ?? "hunter2-a1";
connect({ password: "hunter2-a1" });
const schema = z.object({ token: z.string().default("hunter2-a1") });
function enter(user) {
  if (user.password !== "hunter2-a1") throw new ForbiddenError();
  db.users.findMany({ where: { password: "hunter2-a1" } });
  client.setPassword("hunter2-a1");
  return login({ tries: 3, password: "hunter2-b2" });
}
`;
  const changes = await changesIn("src/a.ts", text, [["a1", "c3"], ["tries: 3", "tries: 5"]]);
  assert.equal(changes.filter(({ level }) => level === "rule").length > 2, true);
  assert.doesNotMatch(JSON.stringify(changes), /hunter2/);
});

Deno.test("a file that no longer parses is reported, and is no removal", async () => {
  const text = `function pay(order) {\n${CHECK}}\n`;
  const unreadable = [];
  const change = changeOf({ "a.ts": text }, { "a.ts": edited(text, [["> 500)", "> ] {{"]]) });
  assert.deepEqual(await findCodeChanges(change, { unreadable: (it) => unreadable.push(it) }), []);
  assert.deepEqual(unreadable.map(({ path, reason }) => [path, reason]), [
    ["a.ts", "it has a syntax error"],
  ]);
});

Deno.test("line ends and a byte order mark change nothing", async () => {
  const text = `function pay(order) {\n${CHECK}}\n`;
  const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  assert.deepEqual(await summaries({ "a.ts": text }, { "a.ts": saved }), []);
  const [{ line, after }] = await changesIn("a.ts", saved, [["500", "400"]]);
  assert.deepEqual([line, after], [2, CHECK.replace("500", "400").trim().slice(0, -1)]);
});

Deno.test("comparing one file also gives the edits that change no rule", async () => {
  const before = "class Mail {\n  send(to) {\n    deliver(to);\n  }\n}\n";
  const differences = await compareCode(
    changeOf({ "a.ts": before }, { "a.ts": before.replace("deliver", "queue") }),
  );
  assert.deepEqual(
    differences.map(({ level, symbol, after }) => [level, symbol, after?.line, after?.text]),
    [["none", "Mail.send", 3, "queue(to)"]],
  );
});

Deno.test("a table of logs, and work inside a traced span, are no logging", async () => {
  const text = `function purge() {
  return tracer.startActiveSpan("purge", async (span) => {
    span.setAttribute("days", 90);
    await prisma.auditLog.deleteMany({ where: { createdAt: { lt: subDays(now, 90) } } });
  });
}
`;
  const changes = await changesIn("src/a.ts", text, [["90", "30"]]);
  assert.deepEqual(changes.map(({ level, line, values }) => [level, line, values![0].after]), [[
    "rule",
    4,
    30,
  ]]);
});

Deno.test("a condition that is written with `unless` is told with it", async () => {
  const text = "def show\n  render\nend\n";
  const [{ summary }] = await changesIn("app/a.rb", text, [
    ["  render", "  return head(:forbidden) unless user.admin?\n  render"],
  ]);
  assert.equal(summary, "`show` now refuses unless `user.admin?`.");
});

Deno.test("a check that goes and an unrelated one that comes are not told as one", async () => {
  const before = { "a.ts": "function open(e) { if (e && e.user.isAdmin) throw new BadError(); }" };
  const after = { "b.ts": "function book(n) { if (n && n.seats > 4) throw new BadError(); }" };
  const changes = await findCodeChanges(changeOf(before, after));
  assert.deepEqual(changes.map(({ name, before }) => [name, before === null]).sort(), [
    ["book", true],
    ["open", false],
  ]);
});

Deno.test("the conditions of one function are one change, led by the breaking one", async () => {
  const text = `function pay(order) {\n${CHECK}${CHECK.replace("total > 500", "items > 9")}}\n`;
  const [{ summary, values }, ...others] = await changesIn("a.ts", text, [["500", "900"], [
    "> 9)",
    "> 5)",
  ]]);
  assert.deepEqual([others, values!.length], [[], 2]);
  assert.match(summary, /`order.items > 5`.*, with one more change\.$/);
});

Deno.test("a type is a payload if a handler gives it, whatever its name", async () => {
  const text = `class Orders {
  record Order(String id, String email) {}
  record Step(String id, String email) {}
  @GetMapping("/orders") List<Order> all() { return null; }
}
`;
  const changes = await changesIn("Orders.java", text, [[", String email", ""]]);
  assert.deepEqual(changes.map(({ kind, name, breaking }) => [kind, name, breaking]), [
    ["payload", "Orders.Order", true],
  ]);
});

Deno.test("a call's result may be named beside an error, and a swapped test is not breaking", async () => {
  const text = `package feeds
func Validate(store *Store, id int) error {
  if !store.HasCategory(id) { return errors.New("category not found") }
  return nil
}
`;
  const named = [["if !store.HasCategory(id)", "found, _ := store.HasCategory(id)\n  if !found"]];
  assert.deepEqual(await changesIn("feeds/validate.go", text, named), []);
  const swapped = await changesIn("feeds/validate.go", text, [[
    "HasCategory(id)",
    "HasCategory(id, kind)",
  ]]);
  assert.deepEqual(swapped.map(({ breaking }) => breaking), [false]);
});
