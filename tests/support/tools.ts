/** Tests that need a program which not every machine has. */

import { findProgram as findOnPath } from "../../lib/files/programs.ts";

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]) {
  return findOnPath(names, Deno.env.get("PATH"));
}

/**
 * Declares a test that gets the path of `program` (or of the first one found, given several names).
 * Where it is absent the test is listed as ignored, with the reason in its name. With
 * `LOREKIT_REQUIRE_TOOLS` set, as in CI, it fails instead, so that a broken install cannot pass.
 */
export function testWithProgram(
  program: string | string[],
  name: string,
  body: (path: string, t: Deno.TestContext) => void | Promise<void>,
) {
  const names = [program].flat();
  const path = findProgram(...names);
  if (path) return Deno.test(name, (t) => body(path, t));
  testWithout(name, `${names.join(" or ")} is not on PATH`);
}

/** Declares a test that cannot run here: ignored with its reason, or failing in CI. */
export function testWithout(name: string, reason: string) {
  Deno.test({
    name: `${name} (${reason})`,
    ignore: !Deno.env.get("LOREKIT_REQUIRE_TOOLS"),
    fn() {
      throw new Error(`${reason}, and LOREKIT_REQUIRE_TOOLS is set`);
    },
  });
}
