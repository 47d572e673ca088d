/** What gather may do in each mode. */

import { dirname } from "node:path";
import type { Invocation } from "../../lib/command/invocation.ts";
import { createGrant, type Grant } from "../../lib/sandbox/grant.ts";
import { packageFolders } from "../../lib/sandbox/own_files.ts";
import { serviceAccess, SERVICES } from "../../lib/services/endpoints.ts";
import type { Surroundings } from "../../lib/skill.ts";
import { deniedRanges } from "./guard/ranges.ts";
import { HANDLERS } from "./handlers/table.ts";
import { localGrant } from "./local/grant.ts";
import { modeOf } from "./mode.ts";
import { FOLDER_VARIABLES, outputFolder, unlessPlanted } from "./output/folder.ts";
import { routeOfInvocation } from "./search/route.ts";
import { fileOperands, urlOperands } from "./url_mode/operands.ts";

export function grant(invocation: Invocation, at: Surroundings): Grant {
  switch (modeOf(invocation)) {
    case "help":
      return createGrant({});
    case "search":
      return createGrant(serviceAccess([routeOfInvocation(invocation).backend], at.env));
    case "local":
      return localGrant(invocation, at);
    case "urls":
      return urlGrant(invocation, at);
  }
}

/** The front door has looked at every target, and names their handlers in hidden flags. */
function urlGrant(invocation: Invocation, at: Surroundings): Grant {
  const used = HANDLERS.filter(({ name }) => invocation.values("handler").includes(name));
  const files = fileOperands(invocation, at.cwd);
  const hasLinks = urlOperands(invocation).length > 0 || files.length === 0;
  const foldersOf = (handlers: typeof HANDLERS): string[] => [
    ...files.map((file) => unlessPlanted(dirname(file), at)),
    ...(hasLinks ? handlers : []).map((it) => outputFolder(invocation, at, it.folderVariable)),
  ];
  const folders = foldersOf(invocation.has("refresh") ? HANDLERS : used);
  const access = used.map((handler) => handler.access(at.env));
  const isOpen = access.some(({ net }) => net === "any");
  return createGrant({
    // A PDF may name one of the character maps in the package of PDF.js.
    read: [...folders, ...isOpen ? packageFolders() : []],
    write: folders,
    net: isOpen ? "any" : access.flatMap(({ net }) => net),
    env: [
      ...FOLDER_VARIABLES,
      ...HANDLERS.map(({ folderVariable }) => folderVariable),
      // It tells the links of an Enterprise host from web pages.
      SERVICES.github.addressVariable,
      ...access.flatMap(({ env }) => env),
    ],
    deny: { net: isOpen ? deniedRanges(invocation.values("open-range")) : [] },
  });
}
