import assert from "node:assert/strict";
import { parseYaml } from "../../lib/yaml.ts";

Deno.test("errors and values are located by the line of their file", () => {
  const source = { label: "atom.md", firstLine: 2 };
  assert.throws(() => parseYaml("a: 1\na: 2\n", source), /atom\.md:3: /);
  assert.equal(parseYaml("a: 1\nb:\n  - x\n  - y\n", source).lineOf(["b", 1]), 5);
});

Deno.test("an alias bomb and deep nesting are refused", () => {
  const levels = Array.from(
    { length: 12 },
    (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n},`.repeat(9)}]`,
  );
  assert.throws(() => parseYaml(["l0: &l0 x", ...levels].join("\n"), { label: "f" }), /alias/);
  assert.throws(() => parseYaml(`a: ${"[".repeat(10_000)}`, { label: "f" }), /nests deeper/);
  assert.throws(() => parseYaml(`${"- ".repeat(10_000)}x`, { label: "f" }), /nests deeper/);
});
