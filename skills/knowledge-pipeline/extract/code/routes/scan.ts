import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { type Grammar, Reader } from "./languages/_reader.ts";
import { go } from "./languages/go.ts";
import { java } from "./languages/java.ts";
import { functionalJava, mentionsRouterFunction } from "./languages/java_functional.ts";
import { javascript } from "./languages/javascript.ts";
import { python } from "./languages/python.ts";
import { rust } from "./languages/rust.ts";
import type { Notes } from "./notes.ts";

export type { Notes } from "./notes.ts";

const GRAMMARS: Record<string, Grammar> = { javascript, python, go, java, rust };

const SETTINGS_FILE = /(?:const|config|setting|path|url|endpoint|env|rout)[^/]*(?:\/[^/]+)?$/i;

/** Notes what a file may add to a route: wiring, handlers, path constants and re-exports. */
export function scan(file: ParsedFile): Notes | undefined {
  if (/\.(d\.[cm]?ts|pyi)$/.test(file.path)) return undefined;
  const isFunctional = file.language.name === "java" && mentionsRouterFunction(file.text);
  const grammar = isFunctional ? functionalJava : GRAMMARS[file.language.name];
  if (!grammar) return undefined;
  const wires = grammar.wires(file);
  if (!wires && !SETTINGS_FILE.test(file.path) && !grammar.offersValues.test(file.text)) {
    return undefined;
  }
  return new Reader(file, { grammar, wires }).read();
}
