/**
 * The form of a fingerprint: the scheme's version, a colon and 16 hexadecimal digits. Loads no
 * parser.
 * @module
 */

/** Raised whenever the same code would get another fingerprint than before. */
export const FINGERPRINT_SCHEME = "f1";

/** Whether a stored fingerprint can be compared with those made now. */
export function isCurrentScheme(fingerprint: string): boolean {
  return fingerprint.startsWith(`${FINGERPRINT_SCHEME}:`);
}
