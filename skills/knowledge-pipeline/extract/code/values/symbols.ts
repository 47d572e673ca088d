import { languageOf } from "../../../../../lib/languages/table.ts";

/** The language of a source file. */
export function familyAt(path: string): string {
  return languageOf(path)?.name ?? "javascript";
}
