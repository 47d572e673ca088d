import assert from "node:assert/strict";
import type { Attempt } from "./probe.ts";
import { exec, LAUNCHER_NAMES, repoPath, type RunOptions } from "./run.ts";
import { TempProject } from "./project.ts";

export interface SandboxRows extends RunOptions {
  /** A `net` target is the port of a loopback server that the test started. */
  allowed?: Attempt[];
  refused?: Attempt[];
  /** Set where the grant leaves the network open, so the probe's own listener is not tried. */
  openNetwork?: boolean;
}

/**
 * Runs the probe under the real grant of `lorekit ...argv`, with both launchers. Besides the given
 * rows it tries a foreign file, port, variable and program, which no skill may touch.
 */
export async function assertSandbox(argv: string[], rows: SandboxRows) {
  using elsewhere = new TempProject({ "secret.txt": "secret" });
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const allowed = rows.allowed ?? [];
  const refused: Attempt[] = [
    ...rows.refused ?? [],
    ["read", elsewhere.path("secret.txt")],
    ["write", elsewhere.path("new.txt")],
    ["env", "UNRELATED_SECRET"],
    ["run", "sh"],
  ];
  if (!rows.openNetwork) refused.push(["net", String(listener.addr.port)]);
  const attempts = [...allowed, ...refused];
  const labelled = (outcomes: string[]) =>
    attempts.map((row, i) => [...row, outcomes[i]].join(" "));
  const expected = [...allowed.map(() => "allowed"), ...refused.map(() => "refused")];
  const door = ["run", "--quiet", "-A", repoPath("tests/support/probe_door.ts")];
  for (const launcher of LAUNCHER_NAMES) {
    const result = await exec(
      Deno.execPath(),
      [...door, launcher, JSON.stringify(attempts), ...argv],
      { ...rows, env: { ...rows.env, UNRELATED_SECRET: "secret" } },
    );
    assert.deepEqual({ [launcher]: labelled(result.json) }, { [launcher]: labelled(expected) });
  }
}
