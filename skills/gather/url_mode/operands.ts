/** What the arguments of the URL mode name: links, gathered files, or both. */

import { resolve } from "node:path";
import type { Invocation } from "../../../lib/command/invocation.ts";
import { ALL_FORMATS } from "../google/link.ts";
import { urlsOfArguments } from "../urls.ts";

const GATHERED_FILE = new RegExp(`\\.(${ALL_FORMATS.join("|")}|zip|meta\\.yaml)$`, "i");

/** The URLs among the arguments, with those that the front door read from stdin. */
export function urlOperands(invocation: Invocation): string[] {
  return [...urlsOfArguments(invocation.operands), ...invocation.values("from-stdin")];
}

/** The absolute paths of the gathered files among the arguments. */
export function fileOperands(invocation: Invocation, cwd: string): string[] {
  return invocation.operands
    .filter((operand) => GATHERED_FILE.test(operand) && urlsOfArguments([operand]).length === 0)
    .map((operand) => resolve(cwd, operand));
}
