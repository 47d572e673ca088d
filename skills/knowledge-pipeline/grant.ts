import { join, resolve } from "node:path";
import type { Invocation } from "../../lib/command/invocation.ts";
import { realPath } from "../../lib/files/paths.ts";
import { ignoreFilesAbove } from "../../lib/files/walk.ts";
import { outputPaths } from "../../lib/files/write.ts";
import { gitReadPaths } from "../../lib/git/location.ts";
import { createGrant, type Grant } from "../../lib/sandbox/grant.ts";
import { syntaxFolders } from "../../lib/sandbox/own_files.ts";
import { serviceAccess } from "../../lib/services/endpoints.ts";
import type { Surroundings } from "../../lib/skill.ts";
import { configuredConnectors } from "./extract/connectors/table.ts";
import { KNOWLEDGE_FOLDER } from "./layout.ts";

/** The absolute paths that a command line names. */
export interface NamedPaths {
  folder: string;
  config?: string;
  html?: string;
}

/** Resolves them against the folder that the command was started in. */
export function namedPaths(invocation: Invocation, cwd: string): NamedPaths {
  const [config, html] = ["config", "html"].map((flag) => invocation.value(flag))
    .map((path) => path === undefined ? undefined : resolve(cwd, path));
  return { folder: resolve(cwd, invocation.operands[0] ?? "."), config, html };
}

/** Reads the project and its history; writes its knowledge folder and the named report; reaches its connectors. */
export function grant(invocation: Invocation, { cwd, env }: Surroundings): Grant {
  const { folder, config, html } = namedPaths(invocation, cwd);
  const root = realPath(folder);
  const ignoreFiles = ignoreFilesAbove(root).map(({ file }) => file);
  const report = html === undefined ? [] : outputPaths(html);
  return createGrant({
    read: [
      folder,
      root,
      config,
      ...report,
      ...ignoreFiles,
      ...gitReadPaths(root),
      ...syntaxFolders(),
    ],
    write: invocation.has("no-write") ? [] : [join(root, KNOWLEDGE_FOLDER), ...report],
    ...serviceAccess(configuredConnectors({ folder, config }), env),
  });
}
