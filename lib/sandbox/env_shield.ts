/**
 * Makes variables outside the grant look unset to npm libraries, several of which read debugging
 * switches as they load. `--ignore-env` does this for a subprocess, but a Worker has no such option
 * and a script started by hand may lack it. Import this before any library.
 *
 * lorekit's own code uses `Io.env`, which still fails loudly: a token that is merely not granted
 * must not pass for a token that is not set.
 */

const UNUSED_VARIABLE = "LOREKIT_UNUSED";

function isGranted(variable: string): boolean {
  return Deno.permissions.querySync({ name: "env", variable }).state === "granted";
}

/** Whether reading a variable outside the grant would throw, or prompt. */
function isExposed(): boolean {
  const { state } = Deno.permissions.querySync({ name: "env", variable: UNUSED_VARIABLE });
  if (state !== "denied") return state === "prompt";
  try {
    Deno.env.get(UNUSED_VARIABLE);
    return false;
  } catch {
    return true;
  }
}

// The first use of `process` loads Node's runtime, which a quick command should not pay for.
if (isExposed()) {
  globalThis.process.env = new Proxy<Record<string, string | undefined>>({}, {
    get(assigned, name): string | undefined {
      if (typeof name !== "string") return undefined;
      return assigned[name] ?? (isGranted(name) ? Deno.env.get(name) : undefined);
    },
  });
}
