import assert from "node:assert/strict";
import { languageOf, LANGUAGES } from "../../../lib/languages/table.ts";
import { SAMPLES } from "./samples.ts";
import { changesIn, edited } from "./support.ts";

/** Each edit's kind, whether it is breaking, and the values that it replaces. */
const RULE_CHANGES = {
  "a bound": ["condition", true, [[500, 200]]],
  "an operator": ["condition", true, []],
  "a negation": ["guard", false, []],
  "a connective": ["guard", false, []],
  "a guard removed": ["guard", false, []],
  "a rate": ["literal", false, [[0.03, 0.05]]],
  "a constant": ["constant", true, [[20, 10]]],
  "a filter removed": ["query", false, []],
  "branches swapped": ["condition", false, []],
};
const REFACTORINGS = [
  "renamed locals",
  "a renamed function",
  "a renamed constant",
  "folded arithmetic",
  "a named literal",
  "De Morgan",
  "an inverted if",
  "an extracted check",
  "logging",
];

Deno.test("every language has a sample", () => {
  assert.deepEqual(
    new Set(SAMPLES.map(({ path }) => languageOf(path)!.name)),
    new Set(LANGUAGES.map(({ name }) => name)),
  );
});

for (const { path, text, edits } of SAMPLES) {
  const { name } = languageOf(path)!;
  for (const [edit, expected] of Object.entries(RULE_CHANGES)) {
    Deno.test(`${name}: ${edit} is one rule change`, async () => {
      const changes = await changesIn(path, text, edits[edit]);
      const found = changes.map(({ level, kind, breaking, values }) => [
        level,
        kind,
        breaking,
        values!.filter((it) => "after" in it).map(({ before, after }) => [before, after]),
      ]);
      assert.deepEqual(found, [["rule", ...expected]], JSON.stringify(changes));
    });
  }
  for (const edit of REFACTORINGS) {
    Deno.test(`${name}: ${edit} is silent, made or undone`, async () => {
      assert.deepEqual(await changesIn(path, text, edits[edit]), []);
      const made = edited(text, edits[edit]);
      assert.deepEqual(await changesIn(path, made, [[made, text]]), []);
    });
  }
}

Deno.test("a type that names itself, or calls itself `Self`, is the same type", async () => {
  const text = `impl Plan {
    pub fn check(self, seats: u32) -> Result<(), Error> {
        if self == Plan::Free && seats > 5 {
            return Err(Error::Forbidden);
        }
        Ok(())
    }
}
`;
  assert.deepEqual(await changesIn("src/plan.rs", text, [["Plan::Free", "Self::Free"]]), []);
  assert.equal((await changesIn("src/plan.rs", text, [["Plan::Free", "Self::Pro"]])).length, 1);
});
