/** The browser's throwaway profile. It lies in the output folder, as nothing else may be written. */

import { join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";

const PREFIX = ".profile-";
/** No visit lasts so long, so an older profile belongs to a run that was killed. */
const STALE_MS = 60 * 60 * 1000;
const REMOVAL_TRIES = 20;

/** Runs `work` with an empty folder below `parent`, and removes it afterwards. */
export async function withProfile<T>(
  parent: string,
  work: (path: string) => Promise<T>,
): Promise<T> {
  for (const { name } of [...Deno.readDirSync(parent)]) {
    const changed = name.startsWith(PREFIX) && lstatIfPresent(join(parent, name))?.mtime;
    if (changed && Date.now() - changed.getTime() > STALE_MS) await remove(join(parent, name));
  }
  const path = Deno.makeTempDirSync({ dir: parent, prefix: PREFIX });
  try {
    // Until it is removed, it should not be swept into a commit.
    Deno.writeTextFileSync(join(path, ".gitignore"), "*\n");
    return await work(path);
  } finally {
    await remove(path);
  }
}

/** The browser's helpers outlive it by a moment, and may write while the folder is emptied. */
async function remove(path: string): Promise<void> {
  for (let tries = 1; lstatIfPresent(path); tries++) {
    try {
      Deno.removeSync(path, { recursive: true });
    } catch (error) {
      if (tries === REMOVAL_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}
