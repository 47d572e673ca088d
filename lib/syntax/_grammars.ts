import type { Parser } from "web-tree-sitter";
import type { Language } from "./languages.ts";

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<Language, Promise<Parser>>();
/** Emscripten turns the options it is given into the module, and keeps this view up to date. */
const emscripten: { HEAP_DATA_VIEW?: DataView } = {};

/** The memory that this thread's trees live in. It is valid until the next parse. */
export function parserMemory(): DataView {
  if (!emscripten.HEAP_DATA_VIEW) throw new Error("Cannot read a tree before the parser is loaded");
  return emscripten.HEAP_DATA_VIEW;
}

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
  await treeSitter.Parser.init(emscripten as Parameters<typeof Parser.init>[0]);
  return treeSitter;
}

/** Never called: naming the package in an import makes Deno fetch and embed the grammars. */
export function grammarPackage(): Promise<unknown> {
  return import("@vscode/tree-sitter-wasm");
}
