import assert from "node:assert/strict";
import { skill } from "../../../skills/organized-feedback/command.ts";
import { FakeModel } from "../../support/fake_model.ts";
import { TempProject } from "../../support/project.ts";
import { runInProcess } from "../../support/run.ts";
import { documentOf, REFS, REVIEW } from "./_reviews.ts";

const ITEM = {
  kind: "request-for-change",
  scope: "requirement-change",
  necessity: "must-fix",
  text: "Decide on expiry",
  refs: ["R42.1.3"],
};

async function judged(flags: string[], { labels = {} as unknown, env = {}, review = REVIEW }) {
  const text = typeof labels === "string" ? labels : JSON.stringify(labels);
  using project = new TempProject({ "review.md": review, "labels.json": text });
  const args = ["review.md", "-o", "out.md", "--json", ...flags];
  const result = await runInProcess(skill, args, { cwd: project.root, env });
  return Object.assign(result, {
    file: project.exists("out.md") ? project.read("out.md") : undefined,
  });
}

const withLabels = (labels: unknown) => judged(["--labels", "labels.json"], { labels });

Deno.test("--units prints each unit with its thread and writes nothing", async () => {
  const { json, file } = await judged(["--units"], {});
  assert.deepEqual(json.units.map(({ ref }) => ref), REFS);
  assert.deepEqual(json.units[2], {
    ref: "R42.1.1.1",
    level: "reply",
    author: "contributor",
    location: "src/cart.ts:12",
    thread: "R42.1.1",
    text: "Done.",
  });
  assert.equal(file, undefined);
});

Deno.test("an agent's items are kept beside the reviewer's words, and missed refs filled in", async () => {
  for (const labels of [{ items: [ITEM] }, [ITEM]]) {
    const { json, stderr, file } = await withLabels(labels);
    assert.deepEqual(json.items[0], ITEM);
    assert.equal(json.items.length, 5);
    assert.deepEqual(json.audit.covered, REFS);
    assert.match(stderr, /by default: R42\.1, R42\.1\.1, R42\.1\.1\.1, R42\.1\.2\n/);
    assert.match(file!, /Decide on expiry[^]*When does a coupon expire\?/);
  }
});

Deno.test("invented refs and malformed labels are refused with no file", async () => {
  const cases: [unknown, RegExp][] = [
    [[{ ...ITEM, refs: ["R42.1.3", "R42.9"] }], /item 1 names "R42\.9"/],
    [[ITEM, { ...ITEM, kind: "praise" }], /item 2 has the kind "praise"/],
    [[{ ...ITEM, scope: null }], /scope null: expected one of local/],
    [[{ ...ITEM, refs: [] }], /no list of refs/],
    [[null], /not an object/],
    [{}, /expected \{"items"/],
    ["{", /not JSON/],
  ];
  for (const [labels, message] of cases) {
    const { code, stderr, file } = await withLabels(labels);
    assert.deepEqual([code, file], [2, undefined]);
    assert.match(stderr, message);
  }
});

Deno.test("the unknown gate holds for an agent's items", async () => {
  const { code, file } = await withLabels(REFS.map((ref) => ({ kind: "unknown", refs: [ref] })));
  assert.deepEqual([code, file], [3, undefined]);
});

Deno.test("a model's sound items are used, and its invented ones refused", async () => {
  const items = [ITEM, { ...ITEM, refs: ["R42.7.7"] }];
  await using model = new FakeModel(() =>
    `Here [1]:\n\`\`\`json\n${JSON.stringify({ items })}\n\`\`\``
  );
  const { json, stderr, file } = await judged(["--model", "small"], { env: model.env });
  assert.equal(JSON.parse(model.requests[0].body).model, "small");
  assert.deepEqual(json.items[0], ITEM);
  assert.deepEqual(json.audit.covered, REFS);
  assert.match(stderr, /Refused.*R42\.7\.7/);
  assert.doesNotMatch(file!, /R42\.7\.7/);
});

Deno.test("a model reflects once on what it called unknown", async () => {
  const unknown = ["R42.1.2", "R42.1.3"].map((ref) => ({ kind: "unknown", refs: [ref] }));
  await using model = new FakeModel((_, index) => index === 0 ? unknown : [unknown[0], ITEM]);
  const { json } = await judged(["--model", "small"], { env: model.env });
  assert.equal(model.requests.length, 2);
  assert.deepEqual(json.items.slice(0, 2).map(({ kind, refs }) => [kind, ...refs]), [
    ["unknown", "R42.1.2"],
    ["request-for-change", "R42.1.3"],
  ]);
});

Deno.test("a long review goes to the model in batches of whole threads", async () => {
  await using model = new FakeModel((message) =>
    JSON.parse(message).units.map(({ ref, level }, index: number) => (
      { kind: index === 0 && level === "reply" ? "unknown" : "question", refs: [ref] }
    ))
  );
  const review = documentOf(...Array(40).fill(["word ".repeat(150), "word ".repeat(150)]));
  const { json } = await judged(["--model", "small"], { env: model.env, review });
  assert.ok(model.requests.length > 1);
  assert.deepEqual(json.items.map(({ kind }) => kind), Array(80).fill("question"));
});

Deno.test("a model that talks nonsense is remarked on; one that fails stops the run", async () => {
  await using model = new FakeModel(() => "I cannot help with that");
  const nonsense = await judged(["--model", "small"], { env: model.env });
  assert.match(nonsense.stderr, /Refused the model's answer/);
  assert.deepEqual(nonsense.json.audit.covered, REFS);

  const env = { ...model.env, OPENAI_API_KEY: "a-wrong-secret" };
  const { code, stderr, file } = await judged(["--model", "small"], { env });
  assert.deepEqual([code, file], [2, undefined]);
  assert.match(stderr, /401.*OPENAI_API_KEY/);
  assert.doesNotMatch(stderr, /a-wrong-secret/);
});

Deno.test("an answer in parts is read, and a batch that does not fit is asked in halves", async () => {
  await using model = new FakeModel((message) =>
    JSON.parse(message).units.map(({ ref }) => ({ kind: "question", refs: [ref] }))
  );
  Object.assign(model, { answersInParts: true, contextLength: 2000 });
  const review = documentOf(...Array(12).fill("word ".repeat(150)));
  const { json } = await judged(["--model", "small"], { env: model.env, review });
  assert.deepEqual(json.items.map(({ kind }) => kind), Array(12).fill("question"));
  assert.ok(model.requests.every(({ body }) => body.length < 9000));
});
