/** Every source of facts that reads project files other than code. Its parsers load on first use. */

import { FORMATS, MARKDOWN_EXTENSIONS } from "./diagrams/formats.ts";
import type { FileSource } from "./source.ts";

export const FILE_SOURCES: readonly FileSource[] = [
  {
    name: "diagrams",
    extensions: [...FORMATS.flatMap(({ extensions }) => extensions), ...MARKDOWN_EXTENSIONS],
    load: async () => (await import("./diagrams/collect.ts")).collectDiagrams,
  },
  {
    name: "documents",
    extensions: MARKDOWN_EXTENSIONS,
    load: async () => (await import("./documents/collect.ts")).collectDocument,
  },
];
