/** A grant as the arguments of `deno run`. */

import { fileURLToPath } from "node:url";
import { ALLOW_KINDS, DENY_KINDS, type Grant } from "../lib/sandbox/grant.ts";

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
