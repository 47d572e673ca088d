import { lstatIfPresent } from "../lib/files/paths.ts";
import { registryFolder } from "../lib/sandbox/own_files.ts";
import type { Io } from "../lib/terminal/io.ts";

const LOOK_AFTER_MS = 1000;
const NOTICE = "Downloading the packages that this command needs; later runs use Deno's cache.\n";

/**
 * Says in one line that `work` is fetching packages, if it is. Deno itself says either nothing or a
 * line for each, so this goes by whether its cache grows.
 */
export async function tellingOfDownloads(
  work: Promise<number>,
  io: Pick<Io, "err">,
): Promise<number> {
  const registry = registryFolder();
  if (!registry) return await work;
  const lastChange = (): number | undefined => lstatIfPresent(registry)?.mtime?.getTime();
  const atStart = lastChange();
  let isTold = false;
  function look(): void {
    if (isTold || lastChange() === atStart) return;
    isTold = true;
    io.err(NOTICE);
  }
  const timer = setTimeout(look, LOOK_AFTER_MS);
  const code = await work;
  clearTimeout(timer);
  if (code !== 2) look();
  return code;
}
