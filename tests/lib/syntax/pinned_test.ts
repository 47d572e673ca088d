/**
 * Users commit fingerprints. If a change makes this test fail, either undo it or raise
 * FINGERPRINT_SCHEME, so that stored values are known not to be comparable.
 */
import assert from "node:assert/strict";
import pins from "./pinned_fingerprints.json" with { type: "json" };
import { outline } from "./outlines.ts";

for (const [path, samples] of Object.entries(pins)) {
  Deno.test(`${path}: code keeps the fingerprints that scheme f1 gave it`, async () => {
    for (const [text, pinned] of Object.entries(samples)) {
      const { fingerprint, symbols } = await outline(path, text);
      const now = [fingerprint, ...symbols.flatMap((it) => [it.fingerprint, it.bodyFingerprint])];
      assert.equal(now.join(" "), pinned, text);
    }
  });
}
