import assert from "node:assert/strict";
import { outlineText } from "../../lib/syntax/outline.ts";

/** As release 0.1.0 gave them, for the file and its one symbol. */
const STORED = {
  'export function body(c) { return c.get<import("fastify").Request>().body; }\n': [
    "f1:977cac9988774fdd",
    "f1:977cac9988774fdd",
  ],
  'export type * from "./a";\nexport const fee = 2;\n': [
    "f1:586f7b2b3fe43974",
    "f1:201868c091a7c43d",
  ],
};

Deno.test("syntax that is now parsed better keeps its stored fingerprints", async () => {
  for (const [text, stored] of Object.entries(STORED)) {
    const { fingerprint, symbols } = await outlineText("a.ts", text);
    assert.deepEqual([fingerprint, ...symbols.map((it) => it.fingerprint)], stored);
  }
});

Deno.test("symbols that the earlier parse lost are found", async () => {
  const text = 'export function fee(x: import("./box").Box<number>) { return x.v * 41; }\n' +
    "export function other() { return 1; }\n";
  const { symbols, hasErrors } = await outlineText("fee.ts", text);
  assert.deepEqual(symbols.map(({ name }) => name).filter((it) => !it.includes(":")), [
    "fee",
    "other",
  ]);
  assert.equal(hasErrors, false);
});
