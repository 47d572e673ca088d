import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseYaml } from "../../../lib/yaml.ts";
import { checkedAtom } from "../../../skills/knowl/atoms/fields.ts";
import { formatAtom, parseAtom } from "../../../skills/knowl/atoms/format.ts";
import { readLayout, writeLayout } from "../../../skills/knowl/atoms/layout.ts";

const RUNS = { seed: 3, numRuns: 400 };
const PIECES = [
  ..."abyNé漢1.-:#'\"\\[]{},&*!|>%@`~? \t\n\r\u0085\u00a0\u2028\ufeff",
  ...[
    ": ",
    " #",
    "- ",
    "\n  - ",
    "\n    ",
    "---",
    "null",
    "True",
    "1e3",
    "0x1f",
    ".inf",
    "<<",
    "😀",
  ],
];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 });
const key = fc.constantFrom("a", "b", "title", "x_1");
const scalar = fc.oneof(
  text,
  text.map((rest) => `a${rest}`),
  fc.integer(),
  fc.boolean(),
  fc.constant(null),
);
const mapping = <T>(values: fc.Arbitrary<T>) =>
  fc.dictionary(key, values, { minKeys: 1, noNullPrototype: true });
const inline = fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }), mapping(scalar));
const fields = mapping(
  fc.oneof(inline, fc.array(fc.oneof(scalar, mapping(inline)), { maxLength: 3 })),
);
const byLibrary = (yaml: string) => parseYaml(yaml, { label: "atom" }).value;

Deno.test("what the layout writes, it and the YAML library both read back", async () => {
  await fc.assert(
    fc.property(fields, (value) => {
      const yaml = writeLayout(value);
      assert.deepEqual([readLayout(yaml), byLibrary(yaml)], [value, value]);
    }),
    RUNS,
  );
});

Deno.test("after any edit the fast reader agrees with the library or gives up", async () => {
  let accepted = 0;
  await fc.assert(
    fc.property(
      fields,
      fc.nat(),
      fc.nat(2),
      fc.constantFrom("", ...PIECES),
      (value, at, cut, piece) => {
        const yaml = writeLayout(value);
        const start = at % yaml.length;
        const edited = yaml.slice(0, start) + piece + yaml.slice(start + cut);
        const fast = readLayout(edited);
        if (fast === undefined) return;
        accepted++;
        assert.deepEqual(fast, byLibrary(edited));
      },
    ),
    { ...RUNS, numRuns: 3000 },
  );
  assert.ok(accepted > 100);
});

Deno.test("any atom survives its file, by the fast path and by the library", async () => {
  const filled = text.map((rest) => `${rest}x${rest}`);
  await fc.assert(
    fc.asyncProperty(
      filled,
      filled,
      fc.array(filled, { maxLength: 2 }),
      fields,
      async (title, content, tags, metadata) => {
        const evidence = [{ type: "user", locator: title, relationship: "supports", metadata }];
        const atom = checkedAtom({
          id: "1234567890123e45",
          category: "fact",
          title,
          content,
          tags,
          evidence,
        });
        const file = formatAtom(atom);
        assert.deepEqual(await parseAtom(file, "a.md"), atom);
        assert.deepEqual(await parseAtom(file.replace("\n", "\n# by hand\n"), "a.md"), atom);
      },
    ),
    { ...RUNS, numRuns: 200 },
  );
});

Deno.test("no text makes the atom reader throw", async () => {
  const line = fc.tuple(
    fc.constantFrom("id", "title", "evidence", "tags", "format", "baselines", "confidence"),
    text,
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 3 }), async (lines) => {
      const yaml = lines.map((parts) => `${parts.join(": ")}\n`).join("");
      const parsed = await parseAtom(`---\ncategory: fact\n${yaml}---\nText`, "a.md");
      assert.ok("id" in parsed || parsed.line >= 1);
    }),
    RUNS,
  );
});
