/** The files of lorekit itself that some skills must be allowed to read. */

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** `url` as a path, unless it needs no permission: remote, or embedded in a compiled binary. */
function localPath(url: string): string[] {
  if (Deno.build.standalone || !url.startsWith("file:")) return [];
  return [resolve(fileURLToPath(url))];
}

/** The folders that hold lorekit's worker scripts and the modules they import. */
export function workerFolders(): string[] {
  return ["../../lib", "../../skills"].flatMap((to) =>
    localPath(new URL(to, import.meta.url).href)
  );
}

/**
 * The folder of installed npm packages, where the grammars are. Naming the whole folder keeps a
 * grant the same across package versions and registry mirrors.
 */
export function packageFolders(): string[] {
  return localPath(packagesRoot(anyPackageFile()));
}

/** The folder of Deno's cache that holds the registry's packages by name, if they are kept so. */
export function registryFolder(): string | undefined {
  return localPath(/^.*(?=\/ignore\/\d)/.exec(anyPackageFile())?.[0] ?? "")[0];
}

function anyPackageFile(): string {
  // Publishing rewrites a bare name only where the call is not another call's argument.
  const url = import.meta.resolve("ignore");
  return url;
}

/** The folder of all packages, from the URL of a file of the package `ignore`. */
export function packagesRoot(url: string): string {
  // Deno's cache is `npm/HOST/PATH/NAME/VERSION`, and a mirror's own PATH may hold `npm` too.
  const folder = /^.*\/npm(?=\/(?:localhost|[^/]*[._][^/]*)\/(?:.+\/)?ignore\/\d)/.exec(url) ??
    /^.*(?=\/ignore\/\d)/.exec(url) ?? /^.*?\/node_modules(?=\/)/.exec(url);
  return folder?.[0] ?? "";
}

/** What a skill that parses code must be allowed to read, besides that code. */
export function syntaxFolders(): string[] {
  return [...workerFolders(), ...packageFolders()];
}
