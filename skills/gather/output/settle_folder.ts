/** The front door's part in choosing the output folder. */

import { basename } from "node:path";
import type { Invocation } from "../../../lib/command/invocation.ts";
import { projectPath } from "../../../lib/files/paths.ts";
import type { Io } from "../../../lib/terminal/io.ts";
import { defaultFolder, isWritable, namedFolder, outputFolder } from "./folder.ts";

/**
 * The flags that fix the output folders for the sandbox. `variables` holds the folder variable of
 * each service in use, and `undefined` for one that has none.
 */
export async function settleFolder(
  invocation: Invocation,
  io: Io,
  variables: readonly (string | undefined)[] = [undefined],
): Promise<string[]> {
  const unusable = variables.map((variable) => outputFolder(invocation, io, variable))
    .find((folder) => !isWritable(folder));
  const other = unusable &&
    await io.ask?.(`Cannot write to "${unusable}". Another folder (empty for none):`);
  if (other) return [`--output-dir=${other}`];
  if (variables.every((variable) => namedFolder(invocation, io, variable))) return [];
  const folder = defaultFolder(io);
  if (basename(folder) === "gather-output") {
    io.err("Using gather-output, as .cwf/projects is not writable or is behind a symbolic link\n");
  }
  return [`--default-dir=${projectPath(io.cwd, folder)}`];
}
