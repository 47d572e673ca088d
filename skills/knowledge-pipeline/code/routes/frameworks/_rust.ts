import type { Call } from "../program/call.ts";

/**
 * Whether a call's name is that of a crate's item. Under `use crate_name::*` the item's name stands
 * alone, and then the file's wildcards tell.
 */
export function isFrom({ name, site }: Call, crates: RegExp): boolean {
  return crates.test(name) || site.scope.file.wildcards.some((path) => crates.test(path));
}
