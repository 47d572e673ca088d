import { outlineOf } from "../../../lib/syntax/outline.ts";
import type { ParsedFile } from "../../../lib/syntax/parser.ts";
import { textHash } from "./content.ts";

/** An outline ready for the vault. Strings cross threads much faster than nested objects. */
export interface Summary {
  /** Of the text that was parsed. */
  hash: string;
  symbols: number;
  fingerprint: string;
  /** The file's fingerprint and those of its symbols' bodies, joined by spaces. */
  bodies: string;
  outline: string;
}

export function summarise(file: ParsedFile): Summary {
  const outline = outlineOf(file);
  const { fingerprint, symbols } = outline;
  return {
    hash: textHash(file.text),
    symbols: symbols.length,
    fingerprint,
    bodies: [fingerprint, ...symbols.map(({ bodyFingerprint }) => bodyFingerprint)].join(" "),
    outline: JSON.stringify(outline),
  };
}
