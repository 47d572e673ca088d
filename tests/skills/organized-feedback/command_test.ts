import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { skill } from "../../../skills/organized-feedback/command.ts";
import { TempProject } from "../../support/project.ts";
import { type InProcessOptions, runInProcess } from "../../support/run.ts";
import { documentOf, REFS, REVIEW } from "./_reviews.ts";

function run(project: TempProject, line: string, options: Partial<InProcessOptions> = {}) {
  return runInProcess(skill, line.split(" "), { cwd: project.root, ...options });
}

Deno.test("the file lists must-fix first with supplements under their thread, and no audit", async () => {
  using project = new TempProject({ "review.md": REVIEW });
  const { code, stdout, stderr } = await run(project, "review.md --output out.md");
  assert.equal(code, 0);
  assert.equal(
    project.read("out.md"),
    `# Organized Feedback

- [x] **request-for-change** · Necessity: must-fix · Change-Scope: implement · R42.1.2
  - R42.1.2 · reviewer · \`src/cart.ts:30\` · no reply · resolved
    > This crashes when the cart is empty.

- [ ] **request-for-change** · Necessity: nice-to-have · Change-Scope: local · R42.1.1
  - R42.1.1 · reviewer · \`src/cart.ts:12\` · answered
    > nit: rename \`t\` to \`total\`
    - R42.1.1.1 · contributor · supplement
      > Done.

- [ ] **question** · R42.1.3
  - R42.1.3 · reviewer · \`src/coupon.ts:7\` · no reply
    > When does a coupon expire?

**Supplements**

- R42.1 · reviewer · CHANGES_REQUESTED
  > Thanks for working on this!
`,
  );
  const all = REFS.join(", ");
  assert.equal(
    stderr,
    `All-Source-Refs: ${all}\nCovered-Source-Refs: ${all}\nMissing-Source-Refs: (none)\n`,
  );
  assert.match(stdout, /^Wrote out\.md: 5 items \(2 request-for-change, 1 question/);
});

Deno.test("--json gives the items and the audit, however the review was saved", async () => {
  using project = new TempProject();
  const { json } = await run(project, "- -o out.md --json", { stdin: REVIEW });
  assert.deepEqual(Object.keys(json), ["items", "audit"]);
  assert.deepEqual(json.audit, { all: REFS, covered: REFS, missing: [] });
  const windows = `\ufeff${REVIEW.replaceAll("\n", " \r\n")}`;
  const coloured = REVIEW.replace("This crashes", "\x1b[31mThis crashes\x1b[0m");
  for (const stdin of [coloured, windows, Buffer.from(windows, "utf16le")]) {
    assert.deepEqual((await run(project, "- -o out.md --json", { stdin })).json, json);
  }
});

Deno.test("without --output it asks, or exits 3 having written nothing", async () => {
  using project = new TempProject({ "review.md": REVIEW });
  for (const answers of [undefined, [""]]) {
    const { code, stderr } = await run(project, "review.md", { answers });
    assert.equal(code, 3);
    assert.match(stderr, /--output/);
  }
  assert.deepEqual(Object.keys(project.snapshot()), ["review.md"]);
  assert.equal((await run(project, "review.md", { answers: ["to do.md"] })).code, 0);
  assert.match(project.read("to do.md"), /R42\.1\.3/);
});

Deno.test("more than 3 unknown items need permission", async () => {
  const scraps = ["foo", "bar", "baz", "qux"];
  using project = new TempProject({
    "three.md": documentOf(...scraps.slice(1)),
    "four.md": documentOf(...scraps),
    "out.md": "earlier",
  });
  for (const answers of [undefined, ["n"]]) {
    const { code, stderr } = await run(project, "four.md -o out.md", { answers });
    assert.equal(code, 3);
    assert.match(stderr, /R42\.1\.4 qux[^]*--allow-unknown/);
  }
  assert.equal((await run(project, "four.md -o out.md --json")).json.items.length, 4);
  assert.equal(project.read("out.md"), "earlier");

  await run(project, "three.md -o a.md");
  await run(project, "four.md -o b.md --allow-unknown");
  await run(project, "four.md -o c.md", { answers: ["y"] });
  for (const name of ["a.md", "b.md", "c.md"]) {
    assert.match(project.read(name), /# Unknown Items[^]*qux/);
  }
});

Deno.test("bad input and an output that would destroy something exit 2", async () => {
  using project = new TempProject({ "review.md": REVIEW, "empty.md": "# Title\n", "folder/x": "" });
  Deno.symlinkSync("review.md", project.path("link.md"));
  const before = project.snapshot();
  const cases = {
    "empty.md -o out.md": /"empty\.md": it has no units/,
    "absent.md -o out.md": /no such file/,
    "review.md -o review.md": /also an input/,
    "link.md -o review.md": /also an input/,
    "review.md -o link.md": /not a regular file/,
    "review.md -o folder": /not a regular file/,
    "review.md --units --render": /--render with --units/,
    "- --labels - -o out.md": /standard input/,
  };
  for (const [line, message] of Object.entries(cases)) {
    const { code, stderr } = await run(project, line);
    assert.equal(code, 2, line);
    assert.match(stderr, message);
  }
  assert.deepEqual(project.snapshot(), before);
});
