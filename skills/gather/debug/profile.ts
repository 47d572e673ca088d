/** The browser's throwaway profile. It lies in the output folder, as nothing else may be written. */

import { join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { sleep } from "../../../lib/sleep.ts";

const PREFIX = ".profile-";
/** Keeps the profile out of commits, and is locked while it is in use. */
const MARKER = ".gitignore";
const REMOVAL_TRIES = 20;

/** Runs `work` with an empty folder below `parent`, and removes it afterwards. */
export async function withProfile<T>(
  parent: string,
  work: (path: string) => Promise<T>,
): Promise<T> {
  for (const { name } of [...Deno.readDirSync(parent)]) {
    if (name.startsWith(PREFIX) && isAbandoned(join(parent, name))) {
      await remove(join(parent, name));
    }
  }
  const path = Deno.makeTempDirSync({ dir: parent, prefix: PREFIX });
  try {
    using marker = Deno.openSync(join(path, MARKER), { write: true, createNew: true });
    marker.lockSync(true);
    marker.writeSync(new TextEncoder().encode("*\n"));
    return await work(path);
  } finally {
    await remove(path);
  }
}

/** Whether a run that was killed outright left this behind. A marker is filled once it is locked. */
function isAbandoned(profile: string): boolean {
  const path = join(profile, MARKER);
  const info = lstatIfPresent(profile)?.isDirectory ? lstatIfPresent(path) : undefined;
  if (!info?.isFile || info.size === 0) return false;
  try {
    using marker = Deno.openSync(path);
    return marker.tryLockSync(true);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

/** The browser's helpers outlive it by a moment, and may write while the folder is emptied. */
async function remove(path: string): Promise<void> {
  for (let tries = 1; lstatIfPresent(path); tries++) {
    try {
      Deno.removeSync(path, { recursive: true });
    } catch (error) {
      if (tries === REMOVAL_TRIES) throw error;
      await sleep(100);
    }
  }
}
