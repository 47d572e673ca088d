/** Finding a project's root. */

import { join } from "node:path";
import { ancestors, lstatIfPresent } from "./paths.ts";

/**
 * The nearest folder from `start` upwards that holds one of `markers`. The search ends where the
 * sandbox does, so a skill finds the same root that its grant was computed from.
 */
export function findRoot(start: string, markers: readonly string[] = [".git"]): string | undefined {
  for (const folder of ancestors(start)) {
    for (const path of markers.map((marker) => join(folder, marker))) {
      const readable = Deno.permissions.querySync({ name: "read", path }).state === "granted";
      if (readable && lstatIfPresent(path)) return folder;
    }
  }
  return undefined;
}
