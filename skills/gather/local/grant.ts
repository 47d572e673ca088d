/** What `--local` may do. It never has the network: the browser is driven through a pipe. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { createGrant, type Grant } from "../../../lib/sandbox/grant.ts";
import { packageFolders } from "../../../lib/sandbox/own_files.ts";
import type { Surroundings } from "../../../lib/skill.ts";
import { BROWSER_VARIABLE, findBrowser } from "../debug/find_browser.ts";
import { FOLDER_VARIABLES, outputFolder } from "../output/folder.ts";
import { localRequest } from "./request.ts";

export function localGrant(invocation: Invocation, at: Surroundings): Grant {
  const { root, page } = localRequest(invocation, at.cwd);
  const folder = outputFolder(invocation, at);
  const browser = page && findBrowser(at);
  return createGrant({
    read: [root, folder, ...packageFolders(), browser],
    write: [folder],
    env: [
      ...FOLDER_VARIABLES,
      ...page ? [BROWSER_VARIABLE, "PATH"] : [],
      // node:child_process reads this whenever it starts a program.
      browser && "NODE_V8_COVERAGE",
    ],
    run: [browser],
    sys: [browser && "uid"],
  });
}
