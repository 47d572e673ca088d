import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { sha256 } from "../../../skills/knowl/hash.ts";
import { portableSha256 } from "../../../skills/knowl/portable_sha256.ts";

Deno.test("the portable SHA-256 equals the runtime's at every length round its padding", () => {
  for (const length of [...Array(200).keys(), 70_001]) {
    const bytes = Uint8Array.from({ length }, (_, index) => index * 131 + length);
    assert.equal(portableSha256(bytes), hash("sha256", bytes));
  }
});

Deno.test("a text has one hash, however much was hashed before it", () => {
  const text = "é \u{1f600} \ud800";
  for (const each of [text, "x".repeat(2_000_000), text]) {
    assert.equal(sha256(each), hash("sha256", each));
  }
});
