/**
 * Which files lorekit can parse. Loads no parser.
 * @module
 */

/** A grammar. JSX is part of `javascript`. */
export type Language = "typescript" | "tsx" | "javascript" | "python" | "go" | "java" | "rust";

/** Languages that share their node types and conventions. */
export type LanguageFamily = "javascript" | "python" | "go" | "java" | "rust";

const LANGUAGE_BY_EXTENSION: ReadonlyMap<string, Language> = new Map([
  [".ts", "typescript"],
  [".mts", "typescript"],
  [".cts", "typescript"],
  [".tsx", "tsx"],
  [".js", "javascript"],
  [".mjs", "javascript"],
  [".cjs", "javascript"],
  [".jsx", "javascript"],
  [".py", "python"],
  [".pyi", "python"],
  [".go", "go"],
  [".java", "java"],
  [".rs", "rust"],
]);

/** Every extension that has a language, for `walkProject`. */
export const SOURCE_EXTENSIONS: readonly string[] = [...LANGUAGE_BY_EXTENSION.keys()];

/** The language of a file, by its name. */
export function languageOf(path: string): Language | undefined {
  return LANGUAGE_BY_EXTENSION.get(path.slice(path.lastIndexOf(".")).toLowerCase());
}

/** TypeScript, TSX and JavaScript are one family; every other language is its own. */
export function familyOf(language: Language): LanguageFamily {
  return language === "typescript" || language === "tsx" ? "javascript" : language;
}
