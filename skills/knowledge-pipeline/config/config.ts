/** Finding and reading `harness.config.json`. */

import { join } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { MIB, readText, readTextIfPresent } from "../../../lib/files/text.ts";
import { CONFIG_FILE } from "../layout.ts";
import { type Config, configFrom, InvalidSetting } from "./settings.ts";

export type { Config };

/**
 * Reads the named file, or else the project's own, or else gives the defaults.
 *
 * @throws {InputError} With file and line, if it is invalid.
 */
export async function loadConfig(root: string, named?: string): Promise<Config> {
  const options = { maxBytes: MIB, label: named ?? CONFIG_FILE };
  const text = named === undefined
    ? readTextIfPresent(join(root, CONFIG_FILE), options) ?? "{}"
    : readText(named, options);
  try {
    return configFrom(JSON.parse(text));
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof InvalidSetting)) throw error;
    const { locateProblem } = await import("./locate.ts");
    const { line, problem } = locateProblem(text, error);
    throw new InputError(`Cannot use ${options.label}:${line}: ${problem}`);
  }
}
