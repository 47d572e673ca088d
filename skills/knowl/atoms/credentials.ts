/** Atoms are committed, so one that holds a credential is refused. Only values count, not names. */

import { InputError } from "../../../lib/errors.ts";
import { findCredential } from "../../../lib/text/secrets.ts";
import type { Atom } from "./atom.ts";

/** Throws if any text in `atom` holds a recognisable credential. The message shows only its start. */
export function refuseCredentials(atom: Atom): void {
  for (const [field, value] of Object.entries(atom)) {
    for (const text of textsIn(value)) {
      const found = findCredential(text);
      if (!found) continue;
      throw new InputError(
        `Cannot store the atom ${atom.id}: its ${field} holds ${found}. Atoms are committed, so say where ` +
          "the credential is kept instead",
      );
    }
  }
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
