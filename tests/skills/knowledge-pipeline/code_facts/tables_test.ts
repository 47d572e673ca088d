import assert from "node:assert/strict";
import { matching } from "../../../../lib/text/name_meaning.ts";
import { WORD_LISTS } from "../../../../lib/text/name_words.ts";
import { BOUNDS } from "../../../../skills/knowledge-pipeline/extract/frameworks/validation/bounds.ts";
import { assertDrift, contents } from "./support.ts";

Deno.test("each bound of each library reads its example", async () => {
  const cases = Object.values(BOUNDS).flatMap(({ sample, names }) =>
    Object.values(names).map((bound) => ({ sample, bound }))
  );
  const files = Object.fromEntries(
    cases.map(({ sample: [path, text], bound: [, example] }, at) => [
      `p${at}/${path}`,
      text.replace(/\bA\b/, `A${at}`).replace("$", example),
    ]),
  );
  const rules = Object.entries(await contents(files, "validation-rules"));
  for (const [at, { bound: [limit, example, unit = ""] }] of cases.entries()) {
    const [, content] = rules.find(([name]) => name.startsWith(`A${at}.`)) ?? [];
    assert.ok(content?.includes(`${limit} 3 ${unit}`.trim()), `${example} gave ${content}`);
  }
});

Deno.test("each entry of a word list matches its example, in any style of name", () => {
  for (const [topic, list] of Object.entries(WORD_LISTS)) {
    const frames = { anywhere: "zz $ zz", first: "$ zz", last: "zz $", whole: "$" };
    for (const [position, frame] of Object.entries(frames)) {
      for (const phrase of list[position]?.split(/,\s+/) ?? []) {
        const name = frame.replace("$", phrase.replace("(s)", "s")).replaceAll(" ", "_");
        assert.ok(matching(list)(name) && matching(list)(name.toUpperCase()), `${topic}: ${name}`);
      }
    }
    for (const [pattern, example] of Object.entries(list.patterns ?? {})) {
      assert.ok(matching({ patterns: { [pattern]: example } })(example), `${topic}: ${example}`);
    }
    assert.ok(!matching(list)("ZZ_ZZ"), topic);
  }
});

Deno.test("the wording of a rule outweighs a word that may mean drawing or sample data", async () => {
  const names = [
    "SHADOW_BAN_THRESHOLD",
    "FAKE_REVIEW_REPORT_LIMIT",
    "TRANSLATION_RETENTION_MONTHS",
    "BORDER_WIDTH_LIMIT",
    "TOAST_LIMIT",
    "MOCK_USER_AGE",
  ];
  const text = names.map((name) => `export const ${name} = 8;`).join("\n");
  const facts = await contents({ "rules.ts": text }, "enum-constants");
  assert.deepEqual(Object.keys(facts).sort(), names.slice(0, 3).sort());
});

Deno.test("a list stays a fact when it is sorted or its items are parsed", async () => {
  const files = {
    "a.ts": 'export const regions = ["us", "eu"].sort();\nexport const cls = cx(["a", "b"]);',
    "b.py": 'PLANS = sorted(["pro", "free"])\nBLOCKED = [ip_network("192.0.2.0/24")]',
  };
  assert.deepEqual(await contents(files, "enum-constants"), {
    regions: '"eu", "us"',
    PLANS: '"free", "pro"',
    BLOCKED: '"192.0.2.0/24"',
  });
});

Deno.test("a setting has one value wherever its read is written", async () => {
  const read = 'envint("PORT", "587")';
  await assertDrift({ "settings.py": `PORT = ${read}\n` }, {
    same: [
      ["settings.py", `PORT = ${read}`, `def mail():\n    return {"port": ${read}}`],
      ["settings.py", '"587"', "587"],
    ],
    drifts: [["settings.py", "587", "25", "PORT"]],
  });
});

Deno.test("a masked value does not hide the one beside it", async () => {
  const files = { "a.ts": 'export const mail = { retries: 3, password: "hunter2hunter2" };' };
  assert.equal((await contents(files, "enum-constants"))["mail.retries"], "3");
});

Deno.test("index files that pass each other on are searched once", async () => {
  const facts = await contents({
    "a.ts": 'export * from "./b.ts";',
    "b.ts": 'export * from "./a.ts";\nexport * from "./c.ts";',
    "c.ts": "export const BASE = 2;",
    "d.ts":
      'import { BASE, GONE } from "./a.ts";\nexport const MAX_A = BASE * 2, MAX_B = GONE * 2;',
  }, "enum-constants");
  assert.deepEqual(facts, { BASE: "2", MAX_A: "4", MAX_B: "GONE * 2" });
});

Deno.test("rows that each have a code or a value are a set of choices", async () => {
  const text = 'const ZONES = [{ code: "eu" }, { code: "us" }], SIZES = [{ value: "a4" }];';
  assert.deepEqual(await contents({ "a.ts": text }, "enum-constants"), {
    ZONES: '"eu", "us"',
    SIZES: '"a4"',
  });
});
