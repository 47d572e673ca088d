import type { Call } from "../code/routes/program/call.ts";
import { wordOf } from "../code/routes/program/values.ts";

const USUAL_NAME = /^(?:(?:Router|App)\.new|web\.\w+|get|post|put|patch|delete)$/;

/**
 * Whether a call's name is that of a crate's item. Under `use crate_name::*` the item's name stands
 * alone, and then the file's wildcards tell. With none, only a usual name counts.
 */
export function isFrom({ name, site, program, receiver }: Call, crates: RegExp): boolean {
  if (crates.test(name)) return true;
  const isBare = receiver?.kind === "library"
    ? name.split(".").length === 2
    : !receiver || wordOf(receiver) === name;
  if (!isBare) return false;
  const { path, wildcards } = site.scope.file;
  if (wildcards.length === 0) return USUAL_NAME.test(name);
  return program.modules.wildcardLibraries(path).some((library) => crates.test(library));
}
