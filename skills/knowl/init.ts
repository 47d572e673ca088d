/** Setting knowl up in a project. */

import { join } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { lstatIfPresent } from "../../lib/files/paths.ts";
import { MIB, readTextIfPresent } from "../../lib/files/text.ts";
import { ensureFolder, writeAtomic } from "../../lib/files/write.ts";
import { CONFIG_FILE, NEW_CONFIG } from "./config.ts";
import { ATOMS_FOLDER, KNOWL_FOLDER } from "./project.ts";
import { ignoreLocalFiles } from "./vault/open.ts";

const IGNORES_ATOMS = /^(\*\*)?\/?\.knowl(\/(atoms\/?)?\*{0,2})?[ \t]*$/m;

/** Creates whatever is missing of `.knowl` in the folder `root`, and says whether it is new. */
export function initProject(root: string): { root: string; created: boolean } {
  if (!lstatIfPresent(root)) throw new InputError(`Cannot set up in "${root}": no such folder`);
  const config = join(root, CONFIG_FILE);
  const created = !lstatIfPresent(config);
  ensureFolder(root, join(root, ATOMS_FOLDER));
  ignoreLocalFiles(root);
  if (created) writeAtomic(config, NEW_CONFIG, { within: root });
  return { root, created };
}

/** Warns when git would leave the atoms out, so that CI would have nothing to check. */
export function ignoredAtomsWarning(root: string): string | undefined {
  const rules = readTextIfPresent(join(root, ".gitignore"), { maxBytes: 4 * MIB }) ?? "";
  if (!IGNORES_ATOMS.test(rules) || /^!\/?\.knowl\/atoms/m.test(rules)) return undefined;
  return `.gitignore hides ${KNOWL_FOLDER}, so atoms are never committed: remove that line`;
}
