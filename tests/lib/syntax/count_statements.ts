import type { ParsedFile } from "../../../lib/syntax/parser.ts";

/** An analysis that fails on request. */
export function countStatements(file: ParsedFile, { failOn }: { failOn: string }) {
  if (file.text.includes(failOn)) throw new Error("asked to fail");
  return file.root.namedChildCount;
}
