import assert from "node:assert/strict";
import { currentSurface, recordedSurface } from "../../scripts/public_surface.ts";

Deno.test("the public surface keeps every promise, and makes none unrecorded", async () => {
  const [current, recorded] = [await currentSurface(), recordedSurface()];
  assert.deepEqual(
    {
      broken: [...recorded.difference(current)],
      "to record with `deno task surface`": [...current.difference(recorded)],
    },
    { broken: [], "to record with `deno task surface`": [] },
  );
});
