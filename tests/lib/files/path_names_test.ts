import assert from "node:assert/strict";
import * as native from "node:path";
import * as fc from "fast-check";
import * as ours from "../../../lib/files/path_names.ts";

Deno.test("every function gives what node:path gives", async () => {
  const path = fc.array(fc.constantFrom("/", "/", "/a", "a", "b.ts", ".", "..", "\n"), {
    maxLength: 5,
  }).map((parts) => parts.join(""));
  const results = (module: typeof ours | typeof native, a: string, b: string, c: string) => [
    module.basename(a),
    module.dirname(a),
    module.isAbsolute(a),
    module.join(a),
    module.join(a, b),
    module.join(a, b, c),
    module.resolve(a, b, c),
    module.relative(a, b),
    module.relative(a, a + b),
    module.posix.normalize(a),
    module.posix.basename(a, ".ts"),
  ];
  await fc.assert(
    fc.property(path, path, path, (a, b, c) => {
      assert.deepEqual(results(ours, a, b, c), results(native, a, b, c));
    }),
    { seed: 8, numRuns: 5000 },
  );
});
