import type { FileSource } from "../source.ts";

/** Knowledge documents, decision records, solutions and ordinary Markdown. */
export const documents: FileSource = {
  name: "documents",
  extensions: [".md", ".markdown", ".mdx"],
  collect: async (context) => (await import("./collect.ts")).collectDocuments(context),
};
