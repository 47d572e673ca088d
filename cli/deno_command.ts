/** A grant as the arguments of `deno run`. */

import { fileURLToPath } from "node:url";
import { ALLOW_KINDS, DENY_KINDS, type Grant } from "../lib/sandbox/grant.ts";
import { workerFolders } from "../lib/sandbox/own_files.ts";

/** The flags that give exactly `grant`. `spell` may rewrite each path. */
export function permissionFlags(grant: Grant, spell = (path: string): string => path): string[] {
  const flag = (rule: string, kind: string, list: string[] | "any"): string[] => {
    if (list === "any") return [`--${rule}-${kind}`];
    const entries = kind === "read" || kind === "write" ? list.map(spell) : list;
    return entries.length > 0 ? [`--${rule}-${kind}=${entries.join(",")}`] : [];
  };
  return [
    ...ALLOW_KINDS.flatMap((kind) => flag("allow", kind, grant[kind])),
    ...DENY_KINDS.flatMap((kind) => flag("deny", kind, grant.deny[kind])),
    // Variables outside the grant then read as unset instead of throwing inside a library.
    "--ignore-env",
  ];
}

/** One of lorekit's own files, as `deno` takes it: a path, or a URL when run from a registry. */
export function ownFile(pathInPackage: string): string {
  const url = new URL(`../${pathInPackage}`, import.meta.url);
  return url.protocol === "file:" ? fileURLToPath(url) : url.href;
}

/** The standalone script of a skill. */
export function scriptOf(skill: string): string {
  return ownFile(`skills/${skill}/main.ts`);
}

/**
 * Names our own configuration, which Deno does not find under `node_modules`. From a registry we
 * have none, and the user's project must not supply one.
 */
export function configFlags(spell = (path: string): string => path): string[] {
  const isLocal = import.meta.url.startsWith("file:");
  return isLocal ? ["--config", spell(ownFile("deno.json"))] : ["--no-config"];
}

/**
 * Spares a start the walk of every module that the script might import later. Those are then read
 * under the grant, so this is only for one that holds lorekit's own files.
 */
export function lazyLoadingFlags({ read }: Grant): string[] {
  const own = workerFolders();
  const holdsOwnFiles = own.length > 0 && own.every((folder) => read.includes(folder));
  return holdsOwnFiles ? ["--unstable-lazy-dynamic-imports"] : [];
}

/** Passes flags on to V8. */
export function engineFlags(v8Flags: readonly string[] = []): string[] {
  return v8Flags.length > 0 ? [`--v8-flags=${v8Flags.join(",")}`] : [];
}

/** A comma splits a flag's list and cannot be escaped, so such a grant must travel in a file. */
export function fitsInFlags(grant: Grant): boolean {
  const entries = [grant.read, grant.write, grant.run, grant.deny.read, grant.deny.write].flat();
  return !entries.some((entry) => entry.includes(","));
}

/** Our own configuration with `grant` as its permission set, for `--config` and `--permission-set`. */
export async function configHolding(grant: Grant): Promise<Record<string, unknown>> {
  const { default: own } = await import("../deno.json", { with: { type: "json" } });
  const set: Record<string, Record<string, string[] | boolean>> = { env: { ignore: true } };
  for (const kind of ALLOW_KINDS.filter((kind) => grant[kind].length > 0)) {
    const allowed = grant[kind];
    set[kind] = { ...set[kind], allow: allowed === "any" || allowed };
  }
  for (const kind of DENY_KINDS.filter((kind) => grant.deny[kind].length > 0)) {
    set[kind] = { ...set[kind], deny: grant.deny[kind] };
  }
  return {
    imports: own.imports,
    nodeModulesDir: own.nodeModulesDir,
    lock: import.meta.url.startsWith("file:") && ownFile("deno.lock"),
    permissions: { default: set },
  };
}

/** `text` as it must be written for a POSIX shell to take it as it is. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
