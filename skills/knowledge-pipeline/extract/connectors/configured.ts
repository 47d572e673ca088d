/** Which connectors a project asks for. The grant needs to know before the run starts. */

import { join } from "node:path";
import { InputError } from "../../../../lib/errors.ts";
import { MIB, readTextIfPresent } from "../../../../lib/files/text.ts";
import { CONFIG_FILE } from "../../layout.ts";
import { type ConnectorName, isConnector } from "./table.ts";

/** Their names. A configuration that cannot be read has none; the run will say what is wrong. */
export function configuredConnectors(paths: { folder: string; config?: string }): ConnectorName[] {
  try {
    const path = paths.config ?? join(paths.folder, CONFIG_FILE);
    const text = readTextIfPresent(path, { maxBytes: MIB }) ?? "{}";
    const json: { graph?: { connectors?: object } } | null = JSON.parse(text);
    return Object.keys(json?.graph?.connectors ?? {}).filter(isConnector);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof InputError) return [];
    throw error;
  }
}
