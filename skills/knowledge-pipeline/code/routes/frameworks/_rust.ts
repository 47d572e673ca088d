import type { Call } from "../program/call.ts";
import { wordOf } from "../program/values.ts";

/**
 * Whether a call's name is that of a crate's item. Under `use crate_name::*` the item's name stands
 * alone, and then the file's wildcards tell.
 */
export function isFrom({ name, site, program, receiver }: Call, crates: RegExp): boolean {
  if (crates.test(name)) return true;
  const isBare = receiver?.kind === "library"
    ? name.split(".").length === 2
    : !receiver || wordOf(receiver) === name;
  return isBare &&
    program.modules.wildcardLibraries(site.scope.file.path).some((path) => crates.test(path));
}
