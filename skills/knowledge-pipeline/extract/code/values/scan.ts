/** The half of constant evaluation that reads a syntax tree. */
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { declareGo } from "./declare/go.ts";
import { declareJava } from "./declare/java.ts";
import { declareJavascript } from "./declare/javascript.ts";
import { declarePython } from "./declare/python.ts";
import { declareRust } from "./declare/rust.ts";
import { importsFor } from "./imports.ts";
import type { Declaration, ValueNotes } from "./notes.ts";
import { readerOf } from "./read.ts";
import type { Reader } from "./read/reader.ts";

const DECLARERS: Record<string, (reader: Reader) => Declaration[]> = {
  javascript: declareJavascript,
  python: declarePython,
  go: declareGo,
  java: declareJava,
  rust: declareRust,
};

/** Migrations repeat the rules of the past, and translations are large and state none. */
const HOLDS_NO_RULES = /(^|\/)(migrations?|alembic|locales)\//;

const scanned = new WeakMap<ParsedFile, ValueNotes>();

/**
 * A file's declarations and the imports they need, or nothing if it has neither. Every extractor
 * may ask, since the work is done once. `extra` are declarations that the extractor found itself.
 */
export function scanValues(file: ParsedFile, extra: Declaration[] = []): ValueNotes | undefined {
  if (HOLDS_NO_RULES.test(file.path)) return undefined;
  let notes = scanned.get(file);
  if (!notes) {
    const declarations = DECLARERS[file.language.name](readerOf(file));
    scanned.set(file, notes = { imports: importsFor(declarations, file), declarations });
  }
  if (extra.length > 0) {
    const declarations = [...notes.declarations, ...extra];
    return { imports: importsFor(declarations, file), declarations };
  }
  return notes.declarations.length + notes.imports.length > 0 ? notes : undefined;
}
