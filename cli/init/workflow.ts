/** The GitHub workflow that `init` offers. */

import { join } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { isLink, lstatIfPresent, projectPath } from "../../lib/files/paths.ts";
import { writeAtomic } from "../../lib/files/write.ts";
import { locateGit } from "../../lib/git/location.ts";
import { originOf, readRef } from "../../lib/git/refs.ts";
import { VERSION } from "../../lib/manifest.ts";
import { ownFile } from "../deno_command.ts";

const WORKFLOW = ".github/workflows/lorekit.yml";

/** No GitHub account can have this name, so a workflow that still has it runs no stranger's code. */
export const UNKNOWN_OWNER = "YOUR_ORG";

/** Whether the project is on GitHub, and has no workflow of ours yet. */
export function wantsWorkflow(root: string): boolean {
  const git = locateGit(root);
  if (!git || lstatIfPresent(join(git.workTree, WORKFLOW))) return false;
  return originOf(git)?.host === "github.com" ||
    Boolean(lstatIfPresent(join(git.workTree, ".github")));
}

/** The action as `uses:` names it: the one given, or else the clone on GitHub that is running. */
export function actionOf(given: string | undefined): string {
  if (given === undefined) return ownClone() ?? `${UNKNOWN_OWNER}/lorekit@v${VERSION}`;
  if (/^[\w.-]+\/[\w./-]+@[\w./-]+$/.test(given)) return given;
  throw new InputError(`Cannot use --action "${given}": expected OWNER/NAME@REF`);
}

/** Writes the workflow unless there is one, and gives its path from the project. */
export function addWorkflow(root: string, action: string): string {
  const top = locateGit(root)?.workTree ?? root;
  const path = join(top, WORKFLOW);
  const text = workflowText(action, projectPath(top, root));
  if (!lstatIfPresent(path)) writeAtomic(path, text, { within: top });
  return projectPath(root, path);
}

function workflowText(action: string, folder: string): string {
  const place = folder && `          working-directory: ${JSON.stringify(folder)}\n`;
  return `name: lorekit

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ${action}
        with:
${place}          # Empty only reports. To fail the job too, try: outdated,likely
          fail-on: ""
`;
}

function ownClone(): string | undefined {
  const folder = ownFile("");
  const git = isLink(folder) || Deno.build.standalone ? undefined : locateGit(folder);
  // Under node_modules, the repository round lorekit is somebody's project.
  if (!git || projectPath(git.workTree, folder) !== "") return undefined;
  const origin = originOf(git);
  return origin?.host === "github.com" ? `${origin.path}@${readRef(git, "HEAD")}` : undefined;
}
