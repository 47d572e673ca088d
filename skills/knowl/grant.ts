import { dirname, join, resolve } from "node:path";
import type { Invocation } from "../../lib/command/invocation.ts";
import { ancestors, findRoot, isWithin } from "../../lib/files/paths.ts";
import { outputPaths } from "../../lib/files/write.ts";
import { createGrant, type Grant } from "../../lib/sandbox/grant.ts";
import { syntaxFolders } from "../../lib/sandbox/own_files.ts";
import type { Surroundings } from "../../lib/skill.ts";
import { GIT_VARIABLES } from "./commands/subcommand.ts";
import { subcommandOf } from "./commands/table.ts";
import { modelGrant } from "./embedding/launch.ts";
import { findProject, initRoot, KNOWL_FOLDER } from "./project.ts";

/** Reads the project, writes `.knowl`, and has git or the network only where it needs them. */
export function grantFor(invocation: Invocation, { cwd, env }: Surroundings): Grant {
  const { readOnly, git, model, reads = [], writes } =
    subcommandOf(invocation).needs?.(invocation) ??
      {};
  const root = rootFor(invocation, cwd);
  const output = writes === undefined ? [] : [resolve(cwd, writes)];
  const outputFiles = output.flatMap(outputPaths);
  const forModel = model && modelGrant(invocation, { cwd, env, installs: model === "install" });
  return createGrant({
    read: [
      root,
      ...ignoreFilesAbove(root),
      ...reads.filter((file) => file !== "-").map((file) => resolve(cwd, file)),
      ...outputFiles,
      ...syntaxFolders(),
      ...forModel?.read ?? [],
    ],
    write: readOnly ? [] : [join(root, KNOWL_FOLDER), ...outputFiles, ...forModel?.write ?? []],
    net: forModel?.net,
    run: git ? ["git"] : [],
    env: git ? GIT_VARIABLES : forModel?.env,
  });
}

function rootFor({ subcommand, operands: [folder] }: Invocation, cwd: string): string {
  if (subcommand === "init") return initRoot(cwd, folder);
  if (subcommand === "propose") return initRoot(cwd, undefined);
  // A server may be started before `init`, and must then be able to use what that sets up.
  if (subcommand === "serve") return initRoot(resolve(cwd, folder ?? "."), undefined);
  return findProject(cwd) ?? findRoot(cwd) ?? cwd;
}

/** For a project below its repository's top: the ignore rules there, and what marks the top. */
function ignoreFilesAbove(root: string): string[] {
  const top = findRoot(root);
  if (top === undefined || top === root) return [];
  const folders = [...ancestors(dirname(root))].filter((folder) => isWithin(top, folder));
  const dotGit = join(top, ".git");
  const marks = Deno.statSync(dotGit).isFile
    ? [dotGit]
    : [join(dotGit, "HEAD"), join(dotGit, "info", "exclude")];
  return [...folders.map((folder) => join(folder, ".gitignore")), ...marks];
}
