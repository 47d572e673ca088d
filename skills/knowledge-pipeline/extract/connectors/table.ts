import { join } from "node:path";
import { InputError } from "../../../../lib/errors.ts";
import { MIB, readTextIfPresent } from "../../../../lib/files/text.ts";
import { CONFIG_FILE } from "../../layout.ts";
import type { Connector } from "./connector.ts";

/** Every connector, by its key under `graph.connectors`, which is also its service's name. */
export const CONNECTORS = {
  confluence: (): Promise<Connector> => import("./confluence.ts"),
  jira: (): Promise<Connector> => import("./jira.ts"),
  slack: (): Promise<Connector> => import("./slack.ts"),
};

/** A key of {@link CONNECTORS}. */
export type ConnectorName = keyof typeof CONNECTORS;

/** Whether lorekit has a connector of this name. */
export function isConnector(name: string): name is ConnectorName {
  return Object.hasOwn(CONNECTORS, name);
}

/**
 * The connectors that a project asks for, which the grant needs before the run starts. A
 * configuration that cannot be read has none; the run will say what is wrong.
 */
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
