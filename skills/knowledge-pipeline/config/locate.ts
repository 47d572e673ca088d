/** The line of a fault in a configuration. `JSON.parse` often gives none, and never a key's. */

import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InvalidSetting } from "./settings.ts";

/** Where in `text` the cause of `error` is, and how to put it. */
export function locateProblem(text: string, error: Error): { line: number; problem: string } {
  const lineAt = (offset = 0): number => text.slice(0, offset).split("\n").length;
  const faults: ParseError[] = [];
  const tree = parseUnlessTooDeep(text, faults);
  if (error instanceof InvalidSetting) {
    const node = tree && findNodeAtLocation(tree, error.keys);
    return { line: lineAt(node?.offset), problem: error.message };
  }
  const [fault] = faults;
  const detail = fault
    ? printParseErrorCode(fault.error).replace(/\B[A-Z]/g, " $&").toLowerCase()
    : error.message;
  return { line: lineAt(fault?.offset), problem: `it is not valid JSON (${detail})` };
}

function parseUnlessTooDeep(text: string, faults: ParseError[]): ReturnType<typeof parseTree> {
  try {
    return parseTree(text, faults, { disallowComments: true });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
