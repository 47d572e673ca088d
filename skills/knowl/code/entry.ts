import { rethrowIfDenied } from "../../../lib/errors.ts";

/**
 * What is at a path that a person or an atom names, without following a link there. Such a path
 * may be one that no file can have, too long or through a loop of links; nothing is there either.
 */
export function entryAt(location: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(location);
  } catch (error) {
    rethrowIfDenied(error);
    if (error instanceof Deno.errors.PermissionDenied) throw error;
    return undefined;
  }
}
