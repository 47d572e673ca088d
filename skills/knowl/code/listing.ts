/** The files below a folder as git would list them: vendored and built ones too, unless ignored. */

import { join } from "node:path";
import { isWithin } from "../../../lib/files/paths.ts";
import { KNOWL_FOLDER } from "../project.ts";
import { entryAt } from "./entry.ts";
import type { CodeView } from "./view.ts";

/** Project-relative paths at or below `path`, which is `.` for the project. Links are not entered. */
export function filesBelow(code: CodeView, path: string): Promise<string[]> {
  return code.once(`files below ${path}`, async () => {
    const { root } = code.store;
    const location = join(root, path);
    const info = path === "." ? Deno.statSync(root) : entryAt(location);
    if (!info) return [];
    if (!info.isDirectory) return [path];
    if (!isWithin(Deno.realPathSync(root), Deno.realPathSync(location))) return [];
    const { walkProject } = await import("../../../lib/files/walk.ts");
    const prefix = path === "." ? "" : `${path}/`;
    const include = (inner: string): boolean => !(prefix + inner).startsWith(`${KNOWL_FOLDER}/`);
    const { files, skipped } = walkProject(location, { include });
    const paths = [files.map((file) => prefix + file.path)];
    for (const { path: inner, kind } of skipped) {
      if (kind === "link" || kind === "unreadable") paths.push([prefix + inner]);
      else if (kind !== "ignored") paths.push(await filesBelow(code, prefix + inner));
    }
    return paths.flat().sort();
  });
}
