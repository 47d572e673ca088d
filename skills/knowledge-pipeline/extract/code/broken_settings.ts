import { parseJsonc } from "../../../../lib/jsonc.ts";
import type { Unreadable } from "../source.ts";

/** The JSON files among these that do not parse. Imports that go by their aliases lead nowhere. */
export function brokenSettings(texts: ReadonlyMap<string, string | undefined>): Unreadable[] {
  return [...texts]
    .filter(([path, text]) =>
      /\.jsonc?$/.test(path) && text?.trim() && parseJsonc(text) === undefined
    )
    .map(([path]) => ({ path, reason: "it is not valid JSON, so imports may not be followed" }));
}
