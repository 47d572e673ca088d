import { lookup } from "node:dns/promises";
import { rethrowIfDenied } from "../../../lib/errors.ts";

/**
 * Resolves a name as other programs on this machine do, hosts file included. The system asks the
 * name server, not this process, so denying private ranges to the process cannot cut it off.
 */
export async function systemResolver(host: string): Promise<string[]> {
  try {
    return (await lookup(host, { all: true })).map(({ address }) => address);
  } catch (error) {
    rethrowIfDenied(error);
    return [];
  }
}
