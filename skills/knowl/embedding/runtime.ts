/**
 * The WebAssembly build of ONNX Runtime. Its npm package is 145 MB, so no import, deno.json or
 * deno.lock names it: Deno would fetch it for everybody. `embed` has Deno fetch it, and copies the
 * two files that are needed beside the model. Digests stand in for the lock file.
 */

import { dirname, join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { registryFolder } from "../../../lib/sandbox/own_files.ts";

const VERSION = "1.31.1";

export const RUNTIME_PACKAGE = `npm:onnxruntime-web@${VERSION}`;
export const RUNTIME_SCRIPT = {
  name: "ort.wasm.bundle.min.mjs",
  digest: "51bd7168175767324ab0acfcfc4ca94a096a3826e3ebac9ccc4f195eb865f8dd",
};
export const RUNTIME_BINARY = {
  name: "ort-wasm-simd-threaded.wasm",
  digest: "4b884c203b0fa48d057be3332c65513ff85aa3c5bddd6946acc0fab7ecda001d",
};
/** Without the lock file, which Deno would add the package to. */
export const FETCH_RUNTIME = [
  "cache",
  "--no-config",
  "--no-lock",
  "--node-modules-dir=none",
  RUNTIME_PACKAGE,
];

/** Where the runtime is kept in the models' cache. */
export function runtimeFolder(cache: string): string {
  return join(cache, `onnxruntime-web-${VERSION}`);
}

/** Where Deno puts the package: beside the others from its registry. A binary has no such place. */
export function packageFolder(): string | undefined {
  const registry = registryFolder();
  return registry && join(registry, "onnxruntime-web", VERSION);
}

export function isRuntimeInstalled(cache: string): boolean {
  return lstatIfPresent(join(runtimeFolder(cache), RUNTIME_BINARY.name)) !== undefined;
}

/** For the front door. If it fails, Deno says why and `embed` says what to do. */
export function fetchRuntime(cache: string): void {
  if (isRuntimeInstalled(cache) || packageFolder() === undefined) return;
  new Deno.Command(Deno.execPath(), {
    args: FETCH_RUNTIME.toSpliced(1, 0, ...Deno.stderr.isTerminal() ? [] : ["--quiet"]),
    // Not the project, whose .npmrc a pull request can edit.
    cwd: dirname(Deno.execPath()),
    env: { DENO_NO_UPDATE_CHECK: "1" },
    stderr: "inherit",
  }).outputSync();
}
