import type { ParsedDiagrams } from "./diagram.ts";

/**
 * A language that diagrams are written in.
 *
 * To add one, give it a folder here and list it below.
 */
export interface DiagramFormat {
  name: string;
  extensions: readonly string[];
  /** What a fenced block in this language is marked with. */
  fences: readonly string[];
  /** @throws {DiagramError} If the text is not valid. */
  read(text: string): Promise<ParsedDiagrams>;
}

/** Every language. A parser is loaded only when a diagram needs it. */
export const FORMATS: readonly DiagramFormat[] = [
  {
    name: "Mermaid",
    extensions: [".mmd", ".mermaid"],
    fences: ["mermaid", "mmd"],
    read: async (text) => (await import("./mermaid/read.ts")).readMermaid(text),
  },
  {
    name: "D2",
    extensions: [".d2"],
    fences: ["d2"],
    read: async (text) => (await import("./d2/read.ts")).readD2(text),
  },
  {
    name: "PlantUML",
    extensions: [".puml", ".plantuml"],
    fences: ["plantuml", "puml", "c4plantuml"],
    read: async (text) => (await import("./plantuml/read.ts")).readPlantUml(text),
  },
];

/** Whether a file is searched for fenced diagrams. */
export function isMarkdown(path: string): boolean {
  return /\.(md|markdown|mdx)$/i.test(path);
}

/** The language of a diagram file. */
export function formatOfFile(path: string): DiagramFormat | undefined {
  const ending = path.slice(path.lastIndexOf(".")).toLowerCase();
  return FORMATS.find(({ extensions }) => extensions.includes(ending));
}
