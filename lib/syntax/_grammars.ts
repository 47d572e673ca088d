import type { Parser } from "web-tree-sitter";
import { emptyStack, loadRuntime } from "./_runtime.ts";
import type { Language } from "./languages.ts";

/** A language's parser, which can be replaced while others hold the slot. */
export interface ParserSlot {
  parser: Parser;
  /** Takes a new parser in place of one that an exception stopped halfway. */
  replace(): void;
}

const slots = new Map<Language, Promise<ParserSlot>>();
/** Kept from the garbage collector, which would free their half-freed state once more. */
const abandoned: Parser[] = [];

/** This thread's one parser for a language. */
export function loadParser(language: Language): Promise<ParserSlot> {
  let slot = slots.get(language);
  if (!slot) slots.set(language, slot = createSlot(language));
  return slot;
}

async function createSlot(language: Language): Promise<ParserSlot> {
  const treeSitter = await loadRuntime();
  const beside = import.meta.resolve("@vscode/tree-sitter-wasm");
  const binary = await Deno.readFile(new URL(`tree-sitter-${language}.wasm`, beside));
  const grammar = await treeSitter.Language.load(binary);
  const create = (): Parser => new treeSitter.Parser().setLanguage(grammar);
  const slot: ParserSlot = {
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
