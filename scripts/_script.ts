/** What the benchmarks and evaluations share as programs. */

/** Ends a script that was started with the wrong arguments. */
export function exitWithUsage(usage: string): never {
  console.error(`Usage: ${usage}`);
  Deno.exit(2);
}

/** A temporary folder that `using` removes with all it holds. Its path has no links in it. */
export function scratchFolder(): { path: string } & Disposable {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "lorekit-" }));
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
