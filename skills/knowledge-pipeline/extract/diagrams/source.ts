import type { FileSource } from "../source.ts";
import { FORMATS, MARKDOWN_EXTENSIONS } from "./formats.ts";

/** Diagram files, and diagrams in the fenced blocks of Markdown. */
export const diagrams: FileSource = {
  name: "diagrams",
  extensions: [...FORMATS.flatMap(({ extensions }) => extensions), ...MARKDOWN_EXTENSIONS],
  collect: async (context) => (await import("./collect.ts")).collectDiagrams(context),
};
