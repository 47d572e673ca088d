/** What any document says by naming things exactly. It is compared with the code, and never kept. */

import type { Block } from "../../../../lib/documents/blocks.ts";
import { referencesIn } from "../../../../lib/documents/references.ts";
import type { RawFact } from "../../fact.ts";
import { defaultsIn } from "./defaults.ts";

const NAMING = ["symbol", "variable", "route"];

/** A fact for each default that the document gives a setting, and one for all that it names. */
export function exactClaims(
  blocks: readonly Block[],
  origin: Pick<RawFact, "source" | "path" | "domain" | "retired">,
): RawFact[] {
  const common = {
    type: "business_fact",
    extractor: "linker",
    ...origin,
    comparedOnly: true,
  } as const;
  const names = referencesIn(blocks).filter(({ kind }) => NAMING.includes(kind)).map(({ name }) =>
    name
  );
  const mentions = [...new Set(names)];
  return [
    ...defaultsIn(blocks).map(({ name, text, line }): RawFact => (
      { ...common, name, content: text, line, scope: "default", isDefault: true }
    )),
    ...mentions.length > 0 ? [{ ...common, name: "mentions", content: "", line: 1, mentions }] : [],
  ];
}
