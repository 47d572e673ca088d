/** Which lorekit is running, so that no other's cache is believed. */

import { fileURLToPath } from "node:url";
import { DEPENDENCIES, VERSION } from "../../../lib/manifest.ts";
import { rawStampAt } from "../../../lib/files/stamp.ts";
import { workerFolders } from "../../../lib/sandbox/own_files.ts";

/** Every folder whose code can change what a run finds. */
const OWN_FOLDERS = ["../", "../../../lib/"];

/** The version of lorekit, its dependencies' and, where its code can be edited, that code's state. */
export function engineIdentity(): string {
  const isEditable = workerFolders().length > 0;
  const folders = isEditable ? OWN_FOLDERS.map((to) => new URL(to, import.meta.url)) : [];
  const stamps = folders.flatMap((folder) => stampsBelow(fileURLToPath(folder)));
  return JSON.stringify([VERSION, DEPENDENCIES, import.meta.url, stamps.sort()]);
}

function stampsBelow(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? stampsBelow(`${folder}${name}/`) : `${name} ${rawStampAt(folder + name)}`
  );
}
