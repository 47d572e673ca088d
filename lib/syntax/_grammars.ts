import type { Parser } from "web-tree-sitter";
import type { Language } from "./languages.ts";

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<Language, Promise<Parser>>();

/** This thread's one parser for a language. */
export function loadParser(language: Language): Promise<Parser> {
  let parser = parsers.get(language);
  if (!parser) parsers.set(language, parser = createParser(language));
  return parser;
}

async function createParser(language: Language): Promise<Parser> {
  const treeSitter = await (runtime ??= loadRuntime());
  const beside = import.meta.resolve("@vscode/tree-sitter-wasm");
  const grammar = await Deno.readFile(new URL(`tree-sitter-${language}.wasm`, beside));
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(grammar));
}

async function loadRuntime(): Promise<typeof import("web-tree-sitter")> {
  const treeSitter = await import("web-tree-sitter");
  await treeSitter.Parser.init();
  return treeSitter;
}

/** Never called: naming the package in an import makes Deno fetch and embed the grammars. */
export function grammarPackage(): Promise<unknown> {
  return import("@vscode/tree-sitter-wasm");
}
