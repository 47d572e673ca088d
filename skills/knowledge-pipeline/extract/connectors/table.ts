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
