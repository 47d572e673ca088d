import { dirname } from "node:path";
import { projectPath, realPath } from "../files/paths.ts";
import { type GitLocation, locateGitIfGranted } from "../git/location.ts";
import { originOf, readRef, symbolicTarget } from "../git/refs.ts";
import { InputError } from "../errors.ts";
import { encodePath } from "./report.ts";

/**
 * What a project's paths are appended to for links to its files: their pages on the forge if that
 * has the commit, or else the files themselves, seen from a page that is saved at `page`.
 */
export function sourceUrlOf(folder: string, page?: string): string | undefined {
  const root = realPath(folder);
  const location = locateGitIfGranted(root);
  const forge = location && forgeUrl(location);
  if (forge) return forge + asFolder(projectPath(location.workTree, root));
  return page && `./${asFolder(projectPath(dirname(page), folder))}`;
}

function asFolder(path: string): string {
  return path && `${encodePath(path)}/`;
}

function forgeUrl(location: GitLocation): string | undefined {
  const origin = originOf(location);
  const commit = origin && publishedHead(location);
  return commit && `https://${origin.host}/${origin.path}/blob/${commit}/`;
}

/** A detached head counts, since that is how CI checks out a commit of the forge. */
function publishedHead(location: GitLocation): string | undefined {
  try {
    const head = readRef(location, "HEAD");
    const pushed = symbolicTarget(location, "HEAD")?.replace("refs/heads/", "refs/remotes/origin/");
    return !pushed || readRef(location, pushed) === head ? head : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
