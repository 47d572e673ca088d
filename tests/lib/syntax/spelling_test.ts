import assert from "node:assert/strict";
import { isCurrentScheme } from "../../../lib/syntax/fingerprint.ts";
import { outlineText } from "../../../lib/syntax/outline.ts";
import { changedBy, outline } from "./outlines.ts";
import { SPELLINGS } from "./spelling_cases.ts";

const fingerprint = async (path: string, text: string) =>
  (await outline(path, `${text}\n`)).fingerprint;

for (const [path, rows] of Object.entries(SPELLINGS)) {
  Deno.test(`${path}: spellings of the same code have one fingerprint`, async () => {
    for (const [first, ...others] of rows) {
      for (const other of others) {
        assert.equal(
          await fingerprint(path, other),
          await fingerprint(path, first),
          `${first} vs ${other}`,
        );
      }
    }
  });

  Deno.test(`${path}: code that means something else has another fingerprint`, async () => {
    const seen = new Map<string, string>();
    for (const [text] of rows) {
      const print = await fingerprint(path, text);
      assert.equal(seen.get(print), undefined, `${text} vs ${seen.get(print)}`);
      seen.set(print, text);
    }
  });
}

Deno.test("JavaScript keeps its fingerprint when its file becomes TypeScript", async () => {
  const text = "export class A extends B { c = 1; d(e, f = 2) { return g?.(e => f); } }";
  const prints = new Set<string>();
  for (const path of ["a.js", "a.cjs", "a.jsx", "a.ts", "a.mts", "a.tsx"]) {
    prints.add(await fingerprint(path, text));
  }
  assert.equal(prints.size, 1);
});

Deno.test("a symbol is the same whether it is exported in place or in a list", async () => {
  for (
    const declaration of [
      "function f() { return 1 }",
      "const f = { a: 1, b() {} }",
      "let f = () => 1",
      "class f { a = 1; b() {} }",
      "interface f { a: 1 }",
      "enum f { A }",
      "namespace f { export const a = 1 }",
      "declare const f: 1",
    ]
  ) {
    const rest = ";\nconst g = () => f;\n";
    const listed = `${declaration}${rest}export { f };`;
    assert.deepEqual(await changedBy("a.ts", `export ${declaration}${rest}`, listed), [], listed);
    for (const other of ["", "export { f as h };", 'export { f } from "./b.ts";']) {
      assert.deepEqual(await changedBy("a.ts", listed, declaration + rest + other), ["f"], other);
    }
  }
});

Deno.test("an edit inside text that does not parse is still seen", async () => {
  const broken = async (text: string) => (await outlineText("a.ts", `const a = 1;\n${text}`))!;
  const [before, after] = [await broken("let § = @@ 1 (("), await broken("let ¶ = @@ 1 ((")];
  assert.equal(before.hasErrors, true);
  assert.equal(before.symbols[0].name, "a");
  assert.notEqual(before.fingerprint, after.fingerprint);
});

Deno.test("a fingerprint says which scheme made it", async () => {
  const print = await fingerprint("a.ts", "a");
  assert.match(print, /^f1:[0-9a-f]{16}$/);
  assert.deepEqual([print, print.replace("f1", "f12"), "abc"].map(isCurrentScheme), [
    true,
    false,
    false,
  ]);
});
