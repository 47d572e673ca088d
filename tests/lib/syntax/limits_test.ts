import assert from "node:assert/strict";
import * as fc from "fast-check";
import { outlineText } from "../../../lib/syntax/outline.ts";
import { outline } from "./outlines.ts";
import { SPELLINGS } from "./spelling_cases.ts";

const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));

Deno.test("text past a limit is refused with the limit's name", async () => {
  const refusals = [
    ["a.ts", "a".repeat(50_000_000), "too-large"],
    ["a.ts", `a = ${"[".repeat(10_000)}${"]".repeat(10_000)}`, "too-deep"],
    ["a.js", `const { ${times(5000, (n) => `a${n}`)} } = b`, "too-large"],
    ["a.py", `a = ${"-".repeat(10_000)}1`, "too-deep"],
    ["A.java", `class A { int a = b${".c()".repeat(10_000)}; }`, "too-deep"],
    ["a.go", `package p\n${times(3000, (n) => `const a${n + 1} = a${n}\n`).join("")}`, "too-large"],
  ];
  for (const [path, text, kind] of refusals) {
    await assert.rejects(outlineText(path, text), { kind });
  }
});

Deno.test("unclosed brackets that exhaust the parser's stack spoil no later parse", async () => {
  const good = () => outline("A.java", "class A { int a = 1; }");
  const before = await good();
  for (const count of [1000, 10_000, 30_000]) {
    await outlineText("A.java", `class A { int a = ${"[{(".repeat(count)}`)
      .catch((error) => assert.equal(error.kind, "too-deep"));
    assert.deepEqual(await good(), before);
  }
});

Deno.test("long chains and brackets in strings are not nesting", async () => {
  const union = `type A = ${times(5000, (n) => `"${n}"`).join(" | ")}`;
  const sum = `const b = ${times(5000, String).join(" + ")}`;
  for (const text of [union, sum, `const c = "${"(".repeat(5000)}"`]) {
    assert.equal((await outline("a.ts", text)).symbols.length, 1);
  }
});

for (const [path, rows] of Object.entries(SPELLINGS)) {
  Deno.test(`${path}: any jumble of its code has an outline`, async () => {
    const piece = fc.tuple(
      fc.constantFrom(...rows.flat()),
      fc.nat(12),
      fc.nat(60),
      fc.constantFrom("", " ", "\n"),
    )
      .map(([text, start, end, gap]) => text.slice(start > 6 ? 0 : start, end) + gap);
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
        const text = pieces.join("");
        const { symbols } = (await outlineText(path, text))!;
        const lines = text.split("\n").length;
        return symbols.every(({ line, endLine }) =>
          line >= 1 && line <= endLine && endLine <= lines
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  });
}
