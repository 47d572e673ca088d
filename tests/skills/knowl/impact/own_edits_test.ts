import assert from "node:assert/strict";
import { found, PAY, twoSessions } from "./sessions.ts";

const FILE = "src/pay.ts";

Deno.test("a session's Edit, MultiEdit and Write raise nothing for it, but do for another", async () => {
  using s = await twoSessions();
  await s.b.read(FILE);
  assert.equal(await s.a.edit(FILE, "0.02", "0.03"), "");
  const edits = [{ old_string: "= 3", new_string: "= 4" }, { old_string: "<", new_string: ">" }];
  const told = await s.a.tool("MultiEdit", FILE, { edits }, () => {
    for (const edit of edits) s.project.edit(FILE, edit.old_string, edit.new_string);
  });
  assert.equal(told, "");
  assert.equal(await s.a.write(FILE, "export const fee = 1;\n"), "");
  assert.equal(await s.a.write("src/new.ts", "export const x = 1;\n"), "");
  assert.deepEqual(await found(s.project, "--session=a"), []);
  assert.deepEqual(await found(s.project, "--session=a", "--tier=possible"), []);
  assert.ok(await s.b.isDenied(FILE));
  s.project.edit("src/new.ts", "1", "2");
  assert.ok(await s.a.isDenied("src/new.ts"));
});

Deno.test("an edit whose details the host leaves out is still the session's own", async () => {
  using s = await twoSessions();
  assert.equal(await s.a.tool("Edit", FILE, {}, () => s.project.edit(FILE, "3", "4")), "");
  assert.deepEqual(await found(s.project), []);
});

Deno.test("a listing between an edit and its hook takes it for the session's own", async () => {
  using s = await twoSessions();
  const list = async () => assert.deepEqual(await found(s.project), []);
  assert.equal(await s.a.edit(FILE, "0.02", "0.03", list), "");
  assert.equal(await s.a.shell("sed -i s/0.03/0.04/ src/pay.ts", list), "");
});

Deno.test("an edit does not absorb another writer's change made while it ran", async () => {
  using s = await twoSessions();
  const told = await s.a.edit(FILE, "0.02", "0.03", () => s.project.edit(FILE, "<", ">"));
  assert.match(told, /pay\.ts: mayRetry changed\n/);
  assert.ok(await s.a.isDenied(FILE));
});

Deno.test("an edit that passed no gate does not absorb an earlier change", async () => {
  for (const [old_string, expected] of [["0.02", "mayRetry"], ["9 + tries", "mayRetry"]]) {
    using s = await twoSessions();
    s.project.edit(FILE, "tries <", "9 + tries <");
    s.project.edit(FILE, old_string, "77");
    await s.a.send(s.a.toolJson("PostToolUse", "Edit", FILE, { old_string, new_string: "77" }));
    assert.deepEqual(await found(s.project), [`certain src/pay.ts#${expected}`]);
    assert.ok(await s.a.isDenied(FILE));
  }
});

Deno.test("an edit that a person turned down excuses no later change", async () => {
  using s = await twoSessions();
  await s.a.event("PreToolUse", { tool_name: "Bash", tool_input: { command: `rm ${FILE}` } });
  s.project.edit(FILE, "0.02", "0.03");
  assert.ok(await s.a.isDenied(FILE));
});

for (
  const command of [
    "sed -i 's/0.02/0.03/' src/pay.ts",
    "cd src && sed -i.bak -e 's/0.02/0.03/' *.ts",
    "find . -name '*.ts' | xargs sed -i s/0.02/0.03/",
    'for f in src/*.ts; do sed -i s/0.02/0.03/ "$f"; done',
    "echo 'export const more = 1;' >> src/pay.ts; false",
    "cat > src/pay.ts <<'END'\nexport const fee = (1 > 0); // cat x\nEND",
    "echo 'let a;' | tee src/pay.ts",
    "sed s/0.02/0.03/ src/pay.ts > t && mv t src/pay.ts",
    `sh -c 'echo "let a;" >> src/pay.ts'`,
    "rm -r src",
  ]
) {
  Deno.test(`the shell edit ${JSON.stringify(command)} is the session's own`, async () => {
    using s = await twoSessions();
    await s.b.read(FILE);
    assert.equal(await s.a.shell(command), "");
    assert.deepEqual([await s.a.isDenied(FILE), await s.b.isDenied(FILE)], [false, true]);
  });
}

Deno.test("a shell edit does not absorb an earlier change", async () => {
  using s = await twoSessions();
  s.project.edit(FILE, "<", ">");
  assert.match(
    await s.a.shell(`sh -c 'echo "let a;" >> src/pay.ts'`),
    /pay\.ts: mayRetry changed\n/,
  );
  assert.ok(await s.a.isDenied(FILE));
});

Deno.test("a change during a command that does not write the file is another writer's", async () => {
  for (
    const command of [
      "true",
      "grep -c fee src/pay.ts",
      "npm test src/pay.ts",
      'make > "$LOG"',
      "deno run -A src/pay.ts",
    ]
  ) {
    using s = await twoSessions();
    const fields = { tool_name: "Bash", tool_input: { command } };
    await s.a.event("PreToolUse", fields);
    s.project.edit(FILE, "<", ">");
    assert.match(await s.a.event("PostToolUse", fields), /mayRetry changed/, command);
  }
});

Deno.test("another session's edit is not taken for that of a command naming the file", async () => {
  using s = await twoSessions();
  const told = await s.a.shell("cksum src/pay.ts", () => s.b.write(FILE, PAY.replace("<", ">")));
  assert.match(told, /mayRetry changed/);
});
