/** Where a project's knowledge lives. */

import { join, resolve } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { findRoot, lstatIfPresent } from "../../lib/files/paths.ts";

export const KNOWL_FOLDER = ".knowl";
export const ATOMS_FOLDER = `${KNOWL_FOLDER}/atoms`;

const MANIFESTS = [
  "package.json",
  "deno.json",
  "deno.jsonc",
  "pyproject.toml",
  "go.mod",
  "Cargo.toml",
  "pom.xml",
];

/** The project round `start`, if knowl is set up there. The search stops at a repository's top. */
export function findProject(start: string): string | undefined {
  const root = findRoot(start, [KNOWL_FOLDER, ".git"]);
  return root !== undefined && lstatIfPresent(join(root, KNOWL_FOLDER)) ? root : undefined;
}

/** As {@link findProject}, but having none is an error. */
export function requireProject(start: string): string {
  const root = findProject(start);
  if (root !== undefined) return root;
  throw new InputError(
    `Cannot find ${KNOWL_FOLDER} in or above "${start}": run "lorekit knowl init" first`,
  );
}

/** Where `init` sets up: in `folder`, or else in the project, package or repository round `cwd`. */
export function initRoot(cwd: string, folder: string | undefined): string {
  if (folder !== undefined) return resolve(cwd, folder);
  return findProject(cwd) ?? findRoot(cwd, [...MANIFESTS, ".git"]) ?? cwd;
}
