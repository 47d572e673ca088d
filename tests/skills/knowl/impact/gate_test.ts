import assert from "node:assert/strict";
import { Agent, found, PAY, twoSessions } from "./sessions.ts";

const FILE = "src/pay.ts";

Deno.test("another session's edit is told once, and denies edits until the file is read", async () => {
  using s = await twoSessions();
  await s.b.read(FILE);
  assert.equal(await s.b.edit(FILE, "0.02", "0.03"), "");
  const notice = await s.a.prompt();
  assert.match(notice, /certain finding \w+: src\/pay\.ts: fee changed\n/);
  assert.match(notice, /- return amount \* 0\.02;\n +\+ return amount \* 0\.03;/);
  assert.equal(await s.a.prompt(), "");
  for (const tool of ["Edit", "Edit", "Write", "MultiEdit", "NotebookEdit", "Edit"]) {
    assert.ok(await s.a.isDenied(FILE, tool), tool);
  }
  assert.match(await s.a.shell("sed -i s/3/4/ src/pay.ts"), /^DENY.*at least line 8\)/);
  assert.ok(!await s.a.isDenied("src/other.ts") && !await s.b.isDenied(FILE));
  assert.equal(await s.a.read(FILE), "");
  assert.ok(!await s.a.isDenied(FILE));
  assert.deepEqual(await found(s.project), ["certain src/pay.ts#fee"]);
});

Deno.test("a denial tells its finding, so no notice repeats it", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  assert.match(await s.a.edit(FILE, "3;", "4;"), /^DENY[^]*fee changed/);
  assert.equal(await s.a.read(FILE), "");
});

Deno.test("an edit of the same size and time is seen", async () => {
  using s = await twoSessions();
  const { atime, mtime } = Deno.statSync(s.project.path(FILE));
  s.project.edit(FILE, "<", ">");
  Deno.utimeSync(s.project.path(FILE), atime!, mtime!);
  assert.ok(await s.a.isDenied(FILE));
});

Deno.test("what the session's own git command brings in is a change like any other", async () => {
  using s = await twoSessions();
  s.project.branch();
  s.project.edit(FILE, "0.02", "0.03");
  s.project.commit();
  s.project.git("checkout", "--quiet", "main");
  assert.match(await s.a.shell("git merge --quiet feature"), /fee changed/);
  assert.ok(await s.a.isDenied(FILE));
});

Deno.test("formatting and comments raise nothing in any tier", async () => {
  using s = await twoSessions();
  const text = `// Payments.\n${PAY}`.replaceAll(";", "").replaceAll("  ", "\t");
  s.project.write({ [FILE]: `\ufeff${text.replaceAll("\n", "\r\n")}` });
  assert.ok(!await s.a.isDenied(FILE));
  assert.deepEqual([...await found(s.project), ...await found(s.project, "--tier=possible")], []);
});

Deno.test("a change outside the lines read is only possible, wherever those lines move", async () => {
  using s = await twoSessions({}, { offset: 7, limit: 3 });
  s.project.edit(FILE, "const LIMIT = 3;", "// One.\n// Two.\n// Three.\nconst LIMIT = 4;");
  s.project.edit(FILE, "  return amount", "  // Two per cent.\n  return amount");
  assert.equal(await s.a.prompt(), "");
  assert.deepEqual(await found(s.project), []);
  assert.deepEqual(await found(s.project, "--tier=possible"), [
    "possible src/pay.ts#LIMIT,mayRetry",
  ]);
  s.project.edit(FILE, "0.02", "0.03");
  assert.ok(await s.a.isDenied(FILE));
});

Deno.test("an unread constant that the lines read use is likely, and denies nothing", async () => {
  using s = await twoSessions({}, { offset: 3, limit: 3 });
  s.project.edit(FILE, "= 3", "= 4");
  assert.ok(!await s.a.isDenied(FILE));
  assert.deepEqual(await found(s.project), ["likely src/pay.ts#LIMIT,mayRetry"]);
});

Deno.test("a second read lifts the denial only once it has covered every change", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  s.project.edit(FILE, "<", "<=");
  for (const [offset, isDenied] of [[1, true], [7, true], [3, false]] as const) {
    await s.a.read(FILE, { offset, limit: 2 });
    assert.equal(await s.a.isDenied(FILE), isDenied);
  }
});

Deno.test("a reverted change denies nothing more, but its finding stays open", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  assert.ok(await s.a.isDenied(FILE));
  s.project.edit(FILE, "0.03", "0.04");
  assert.ok(await s.a.isDenied(FILE));
  s.project.write({ [FILE]: `// Restored.\n${PAY}` });
  assert.ok(!await s.a.isDenied(FILE));
  assert.equal(await s.a.prompt(), "");
  const { findings } = await s.project.json("impact");
  assert.deepEqual(findings.map(({ reverted }) => reverted), [true, true]);
});

Deno.test("a deleted file is told, and can then be written anew", async () => {
  using s = await twoSessions();
  s.project.remove(FILE);
  assert.match(await s.a.write(FILE, PAY), /^DENY[^]*src\/pay\.ts is gone/);
  assert.ok(await s.a.isDenied(FILE));
  assert.equal(await s.a.write(FILE, PAY.replace("3", "5")), "");
  assert.ok(!await s.a.isDenied(FILE));
});

Deno.test("a failed read of a deleted file, or its return, lifts the denial", async () => {
  using s = await twoSessions();
  await s.b.read(FILE);
  s.project.remove(FILE);
  assert.ok(await s.a.isDenied(FILE) && await s.b.isDenied(FILE));
  await s.a.send(s.a.toolJson("PostToolUseFailure", "Read", FILE));
  assert.ok(!await s.a.isDenied(FILE));
  s.project.write({ [FILE]: PAY });
  assert.ok(!await s.b.isDenied(FILE));
});

const CODE = `import { a } from "./a.ts";

export class Cart extends Base {
  // Items.
  total() {
    return 1;
  }
}

register(Cart, 1);
const one = 1; start(one);
`;

for (
  const [from, to, expected] of [
    ["./a.ts", "./b.ts", "#"],
    ["extends Base", "extends Other", "#"],
    ["Cart, 1", "Cart, 2", "#"],
    ["start(", "stop(", "#"],
    ["total()", "sum()", "#Cart.total,Cart.sum"],
    ["  total", "  @cached\n  total", "#Cart.total"],
    ["(one);\n", "(one);\nexport function more() {}\n", "#more"],
  ]
) {
  Deno.test(`the change of ${JSON.stringify(from)} is certain`, async () => {
    using s = await twoSessions({ "cart.ts": CODE });
    await s.a.read("cart.ts");
    s.project.edit("cart.ts", from, to);
    assert.deepEqual(await found(s.project), [`certain cart.ts${expected}`]);
  });
}

Deno.test("a comment in the lines read stays harmless beside a change elsewhere", async () => {
  using s = await twoSessions({ "cart.ts": CODE });
  await s.a.read("cart.ts", { limit: 8 });
  s.project.write({
    "cart.ts": CODE.replace("Items", "Goods").replace('"./a.ts"', "'./a.ts'").replace(", 1", ", 2"),
  });
  assert.deepEqual(await found(s.project), []);
});

Deno.test("files that are not code are compared by their lines, or as a whole", async () => {
  const files = {
    "notes.md": "one\ntwo\nthree\nfour\n",
    "a.json": '{"a": [1, "x y"]}',
    "logo.png": new Uint8Array([0, 1, 2]),
    ".env": "TOKEN=first\n",
  };
  using s = await twoSessions(files);
  for (const file of Object.keys(files)) await s.a.read(file, { limit: 2 });
  s.project.write({
    "notes.md": "one \r\n\r\ntwo\r\nthree\r\n4\r\n",
    "a.json": '{\n"a":[1,"x y"]}',
  });
  assert.deepEqual(await found(s.project), []);
  s.project.write({ "logo.png": new Uint8Array([0, 1, 3]), ".env": "TOKEN=second\n" });
  s.project.edit("notes.md", "two", "2");
  s.project.edit("a.json", "x y", "xy");
  const notice = await s.a.prompt();
  assert.match(notice, /notes\.md: line 3 changed\n +- two\n +\+ 2/);
  assert.doesNotMatch(notice, /TOKEN/);
  for (const file of Object.keys(files)) {
    assert.ok(await s.a.isDenied(file), file);
    await s.a.read(file);
    assert.ok(!await s.a.isDenied(file), file);
  }
});

Deno.test("a change between a read and its hook is not taken as read", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "0.02", "0.03");
  const lines = PAY.split("\n").length;
  const notice = await s.b.event("PostToolUse", {
    tool_name: "Read",
    tool_input: { file_path: s.project.path(FILE) },
    tool_response: { file: { content: PAY, startLine: 1, numLines: lines, totalLines: lines } },
  });
  assert.match(notice, /fee changed/);
  assert.ok(await s.b.isDenied(FILE));
});

Deno.test("a subfolder as working directory and a link lead to the same file", async () => {
  using s = await twoSessions();
  Deno.symlinkSync("src", s.project.path("alias"));
  s.b.cwd = s.project.path("src");
  await s.b.shell("cat pay.ts");
  s.project.edit(FILE, "0.02", "0.03");
  assert.ok(await s.b.isDenied("alias/pay.ts"));
  assert.ok(!s.project.exists("src/.knowl"));
});

Deno.test("a subagent neither reads nor hears for its main agent", async () => {
  using s = await twoSessions();
  const helper = new Agent(s.project, "a", "helper");
  s.project.edit(FILE, "0.02", "0.03");
  assert.ok(await helper.isDenied(FILE));
  assert.equal(await helper.read(FILE), "");
  assert.ok(!await helper.isDenied(FILE));
  await helper.event("SubagentStop");
  assert.match(await s.a.prompt(), /fee changed/);
  assert.ok(await s.a.isDenied(FILE));
});

Deno.test("a subagent's edit is the session's own, but not a fellow subagent's", async () => {
  using s = await twoSessions();
  const [one, two] = ["one", "two"].map((name) => new Agent(s.project, "a", name));
  for (const each of [one, two]) await each.read(FILE);
  await one.edit(FILE, "0.02", "0.03");
  assert.deepEqual([await s.a.isDenied(FILE), await two.isDenied(FILE)], [false, true]);
});

Deno.test("a long session hears of every change within a few calls, and is gated at once", async () => {
  const names = Array.from({ length: 190 }, (_, index) => `notes/${1000 + index}.md`);
  using s = await twoSessions(Object.fromEntries(names.map((name) => [name, "one\n"])));
  await s.a.shell("cat notes/*");
  const changed = [names[0], names[70], names[130], names[189]];
  for (const name of [...changed, names[99]]) s.project.edit(name, "one", "two");
  assert.ok(await s.a.isDenied(names[99]));
  const told = await s.a.shell("true") + await s.a.shell("true");
  assert.deepEqual(told.match(/notes\/\d+\.md/g)?.sort(), changed);
});
