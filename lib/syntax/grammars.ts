import type { Parser } from "web-tree-sitter";
import type { Dialect } from "../languages/dialect.ts";
import type { Language } from "../languages/language.ts";
import { extensionOf, languageOf } from "../languages/table.ts";
import { emptyStack, loadRuntime } from "./_runtime.ts";

/** A language's parser, which can be replaced while others hold this. */
export interface Grammar {
  language: Language;
  dialect: Dialect;
  parser: Parser;
  /** Takes a new parser in place of one that an exception stopped halfway. */
  replace(): void;
}

const grammars = new Map<string, Promise<Grammar>>();
/** Kept from the garbage collector, which would free their half-freed state once more. */
const abandoned: Parser[] = [];

/** This thread's one parser for files like `path`, which must be in a known language. */
export function loadGrammar(path: string): Promise<Grammar> {
  const language = languageOf(path);
  if (!language) throw new Error(`Cannot parse "${path}": not a known language`);
  const name = language.grammars[extensionOf(path)];
  let grammar = grammars.get(name);
  if (!grammar) grammars.set(name, grammar = createSlot(language, name));
  return grammar;
}

async function createSlot(language: Language, name: string): Promise<Grammar> {
  const [treeSitter, { dialect }] = await Promise.all([loadRuntime(), language.load()]);
  const beside = import.meta.resolve("@vscode/tree-sitter-wasm");
  const binary = await Deno.readFile(new URL(`tree-sitter-${name}.wasm`, beside));
  const grammar = await treeSitter.Language.load(binary);
  const create = (): Parser => new treeSitter.Parser().setLanguage(grammar);
  const slot: Grammar = {
    language,
    dialect,
    parser: create(),
    replace(): void {
      emptyStack();
      abandoned.push(slot.parser);
      slot.parser = create();
    },
  };
  return slot;
}

/** Never called: naming the package in an import makes Deno fetch and embed the grammars. */
export function grammarPackage(): Promise<unknown> {
  return import("@vscode/tree-sitter-wasm");
}
