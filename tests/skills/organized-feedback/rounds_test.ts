import assert from "node:assert/strict";
import { skill } from "../../../skills/organized-feedback/command.ts";
import { organizeFeedback, parseReview } from "../../../skills/organized-feedback/mod.ts";
import { FakeGitHub, post } from "../../support/fake_github.ts";
import { TempProject } from "../../support/project.ts";
import { runInProcess } from "../../support/run.ts";
import { documentOf, REVIEW } from "./_reviews.ts";

const urlOf = (id: number) => `https://github.com/acme/shop/pull/42#discussion_r${id}`;
const comment = (id: number, body: string) =>
  post("ann", body, {
    id,
    html_url: urlOf(id),
    path: "a.ts",
    line: id * 20,
    pull_request_review_id: 1,
    diff_hunk: `@@ -1 +1 @@\n+line(${id})`,
  });
const organize = (document: string, previous?: string) =>
  organizeFeedback(parseReview(document), { previous }).markdown;

Deno.test("ticks and notes follow their comments when numbers shift, and what is new is marked", async () => {
  await using github = new FakeGitHub();
  using project = new TempProject();
  const pull = {
    reviews: [post("ann", "", { state: "COMMENTED" })],
    reviewComments: [
      comment(1, "Drop this."),
      comment(2, "Add a test."),
      comment(3, "Sort these."),
    ],
  };
  github.pulls.set(42, pull);
  const env = { ...github.env, GITHUB_REPOSITORY: "acme/shop" };
  const round = async () => {
    assert.equal(
      (await runInProcess(skill, ["42", "-o", "f.md"], { cwd: project.root, env })).code,
      0,
    );
    return project.read("f.md");
  };
  const worked = (await round())
    .replace("> Drop this.", "> Drop this.\n  asked why")
    .replace(/\[ \](.* R42\.1\.2)\n/, "[x]$1 (in abc123)\n")
    .replace("> Sort these.", "> Sort these.\n\n  - [ ] by date?");
  Deno.writeTextFileSync(project.path("f.md"), `\ufeff${worked.replaceAll("\n", "\r\n")}`);
  pull.reviewComments = [
    comment(2, "Please cover the empty cart."),
    comment(3, "Sort these."),
    comment(4, "Rename it."),
  ];
  const second = await round();
  const entry = (box: string, ref: string, id: number, words: string, trailer = "", mark = "") =>
    `- [${box}] **request-for-change** · Necessity: should-fix · Change-Scope: local · ${mark}${ref}${trailer}
  - ${ref} · ann · \`a.ts:${id * 20}\` · no reply · ${mark}[link](${urlOf(id)})
    \`\`\`diff
    +line(${id})
    \`\`\`
    > ${words}`;
  assert.equal(
    second,
    `# Organized Feedback

${entry("x", "R42.1.1", 2, "Please cover the empty cart.", " (in abc123)")}

${entry(" ", "R42.1.2", 3, "Sort these.")}

  - [ ] by date?

${entry(" ", "R42.1.3", 4, "Rename it.", "", "**new** · ")}

**Supplements**

- R42.1 · ann · COMMENTED · id \`review-1\`

**No longer in the review**

${entry(" ", "R42.1.1", 1, "Drop this.")}
  asked why
`,
  );
  assert.equal(await round(), second.replaceAll("**new** · ", ""));
  const { stdout } = await runInProcess(skill, ["42", "--render"], { cwd: project.root, env });
  assert.equal(organize(stdout, second), await round());
});

Deno.test("without ids, comments are told by their words", () => {
  const worked = organize(documentOf("Drop this.", "Add a test.")).replace(
    /\[ \](.* R42\.1\.2)/,
    "[x]$1",
  );
  const second = organize(documentOf("Add a test.", "Sort these."), worked);
  assert.deepEqual(second.match(/^- \[.\]|\*\*new\*\* · R\S+/gm), [
    "- [x]",
    "- [ ]",
    "**new** · R42.1.2",
  ]);
});

Deno.test("a box follows the forge unless the user has changed it", () => {
  const [first, reopened] = [organize(REVIEW), REVIEW.replace(", resolved)", ")")];
  assert.equal(organize(REVIEW, first), first);
  assert.doesNotMatch(organize(reopened, first), /\[x\]/);
  assert.doesNotMatch(organize(REVIEW, first.replace("[x]", "[ ]")), /\[x\]/);
  assert.equal(organize(REVIEW, organize(reopened)), first);
});

Deno.test("a note is kept once, wherever it was written", () => {
  const lines = organize(REVIEW).split("\n");
  lines.forEach((line, index) => {
    const edits = [`${line}\nmy note`, `${line}\n    > my note`, `${line}\n  - my note`];
    if (/^ *[->] /.test(line)) edits.push(`${line} my note`);
    for (const edit of edits) {
      const second = organize(REVIEW, lines.with(index, edit).join("\n"));
      assert.equal(second.match(/my note/g)?.length, 1, edit);
      assert.doesNotMatch(second, /\*\*new|No longer/, edit);
      assert.equal(organize(REVIEW, second), second, edit);
    }
  });
});

Deno.test("a request that its author takes back is closed; another's word does not close it", () => {
  const closed = (author: string, text: string) => {
    const units = [
      { ref: "R1.1.1", level: "comment", author: "ann", text: "Please lock the row." },
      { ref: "R1.1.1.1", level: "reply", author: "dev", text: "The caller holds the lock." },
      { ref: "R1.1.1.2", level: "reply", author, text },
    ];
    const { items, markdown } = organizeFeedback({ author: "dev", units });
    assert.equal(markdown.includes("- [x]"), items[0].withdrawn === true);
    return items[0].withdrawn === true;
  };
  for (
    const text of [
      "Ah, never mind.",
      "You're right, ignore my comment.",
      "OK, fine as is.",
      "I withdraw this.",
      "Right, leave it as is.",
    ]
  ) {
    assert.ok(closed("ann", text), text);
  }
  for (
    const text of [
      "Makes sense.",
      "It is not fine as is.",
      "We can't ignore this.",
      "Never mind that, add a test.",
    ]
  ) {
    assert.ok(!closed("ann", text), text);
  }
  assert.ok(!closed("dev", "Never mind."));
});
