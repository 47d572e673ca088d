/** Which folder gather writes to. */

import { basename, join, relative, resolve } from "node:path";
import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import {
  ancestors,
  findRoot,
  isGranted,
  isWithin,
  lstatIfPresent,
  projectPath,
  realPath,
} from "../../../lib/files/paths.ts";
import type { Surroundings } from "../../../lib/skill.ts";
import type { Io } from "../../../lib/terminal/io.ts";

/** The variables that {@link outputFolder} reads, besides a service's own. */
export const FOLDER_VARIABLES = ["CWF_GATHER_OUTPUT_DIR", "CWF_PROJECTS_DIR", "CWF_ARTIFACT_ROOT"];

/**
 * The absolute output folder: the flag, the service's `variable`, the general variable, and then
 * the project's own. The front door passes that last as `--default-dir`, since from inside the
 * sandbox the project cannot be seen.
 *
 * @throws {InputError} If a symbolic link in the project would carry the writes out of it.
 */
export function outputFolder(invocation: Invocation, at: Surroundings, variable?: string): string {
  const named = namedFolder(invocation, at, variable);
  if (named) return unlessPlanted(resolve(at.cwd, named), at);
  const folder = resolve(at.cwd, invocation.value("default-dir") ?? defaultFolder(at));
  if (isMoved(at)) return unlessPlanted(folder, at);
  if (isLinked(folder, at)) throw plantedError(folder);
  return folder;
}

/** The folder that a flag or a gather variable names, as written. */
function namedFolder(
  invocation: Invocation,
  { env }: Surroundings,
  variable?: string,
): string | undefined {
  return invocation.value("output-dir") || (variable && env(variable)) ||
    env("CWF_GATHER_OUTPUT_DIR");
}

/** `.cwf/projects` at the project's root if it can be written to, else `gather-output` there. */
function defaultFolder(at: Surroundings): string {
  const root = findRoot(at.cwd) ?? at.cwd;
  const preferred = resolve(
    root,
    at.env("CWF_PROJECTS_DIR") ?? join(at.env("CWF_ARTIFACT_ROOT") ?? ".cwf", "projects"),
  );
  const fallback = join(root, "gather-output");
  // Started by hand with leave to write only there, the script takes the hint.
  if (!isGranted(preferred, "write") && isGranted(fallback, "write")) return fallback;
  return isWritable(preferred) && (isMoved(at) || !isLinked(preferred, at)) ? preferred : fallback;
}

/** Whether `folder` is, or could be made, a folder to write in, as far as the sandbox shows. */
function isWritable(folder: string): boolean {
  const nearest = [...ancestors(folder)].filter((path) => isGranted(path))
    .find((path) => lstatIfPresent(path));
  if (!nearest) return true;
  try {
    if (Deno.permissions.querySync({ name: "sys" }).state === "granted") {
      // Loaded here, since the skill itself never gets this far and need not pay for it.
      const { accessSync, constants } = globalThis.process.getBuiltinModule("node:fs");
      accessSync(nearest, constants.W_OK);
    }
    return Deno.statSync(nearest).isDirectory;
  } catch (error) {
    rethrowIfDenied(error);
    return false;
  }
}

/** Creates an output folder. */
export function createFolder(folder: string): void {
  try {
    Deno.mkdirSync(folder, { recursive: true });
  } catch (error) {
    rethrowIfDenied(error);
    throw new InputError(
      `Cannot create the folder "${folder}": ${messageOf(error)}. Name another with --output-dir`,
    );
  }
}

/** A folder that the user named may be a link, unless it is one that a repository could plant. */
export function unlessPlanted(folder: string, { cwd }: Surroundings): string {
  const project = findRoot(cwd);
  const root = project ?? cwd;
  const isExposed = isWithin(project ?? join(cwd, ".cwf"), folder) && isGranted(root);
  if (isExposed && !isWithin(realPath(root), realPath(folder))) throw plantedError(folder);
  return folder;
}

function isMoved({ env }: Surroundings): boolean {
  return (env("CWF_PROJECTS_DIR") ?? env("CWF_ARTIFACT_ROOT")) !== undefined;
}

/** The runtime reports the working directory with its links resolved, so no other may differ. */
function isLinked(folder: string, { cwd }: Surroundings): boolean {
  if (!isGranted(cwd)) return relative(folder, realPathInSandbox(folder)) !== "";
  return relative(resolve(realPath(cwd), relative(cwd, folder)), realPath(folder)) !== "";
}

/** The folders above are out of sight, so only a folder that exists can be resolved. */
function realPathInSandbox(folder: string): string {
  createFolder(folder);
  return Deno.realPathSync(folder);
}

function plantedError(folder: string): InputError {
  return new InputError(
    `Cannot write to "${folder}": a symbolic link leads elsewhere. Remove the link, ` +
      "or name the real folder with --output-dir",
  );
}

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
