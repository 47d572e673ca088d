/** Which symbols of a file with syntax errors can still be taken at their fingerprint. */
import { ownName } from "../../model/nodes.ts";
import type { ParsedFile, SyntaxNode } from "../parser.ts";
import type { CodeSymbol, SymbolKind } from "./types.ts";

/** What a fingerprint takes in when its symbol reads it. */
const VALUE_KINDS = new Set<SymbolKind>(["constant", "variable", "field", "enum", "member"]);

/**
 * Marks the symbols that text which did not parse may belong to: it lies in or against their lines,
 * or it names them and so may declare them again. Whatever reads such a value is marked too.
 */
export function markDamaged(
  symbols: readonly CodeSymbol[],
  { file, lineAt }: { file: ParsedFile; lineAt: (offset: number) => number },
): void {
  const lines = new Set<number>();
  const words = new Set<string>();
  for (const { startIndex, endIndex, text } of unparsedNodes(file.root)) {
    const last = lineAt(reachAfter(file.text, endIndex));
    for (let line = lineAt(reachBefore(file.text, startIndex)); line <= last; line++) {
      lines.add(line);
    }
    for (const word of text.split(/[^\p{L}\p{N}_$#]+/u)) words.add(word);
  }
  const isTouched = ({ name, line, endLine }: CodeSymbol): boolean => {
    for (let at = line; at <= endLine; at++) if (lines.has(at)) return true;
    return words.has(ownName(name));
  };
  const readings = symbols.flatMap((reader) => reader.references.map((name) => ({ name, reader })));
  const readers = Map.groupBy(readings, ({ name }) => name);
  const damaged = new Set(symbols.filter(isTouched));
  for (const symbol of damaged) {
    symbol.damaged = true;
    if (!VALUE_KINDS.has(symbol.kind)) continue;
    for (const { reader } of readers.get(symbol.name) ?? []) damaged.add(reader);
  }
}

/** The errors, and the tokens that recovery made up. */
function* unparsedNodes(root: SyntaxNode): Generator<SyntaxNode> {
  const pending = [root];
  for (const node of pending) {
    const faulty = node.isError ? [] : node.children.filter((child) => child.hasError);
    if (faulty.length === 0) yield node;
    for (const child of faulty) pending.push(child);
  }
}

/** Unless it starts a line with a word of its own, an error may continue what precedes it. */
function reachBefore(text: string, start: number): number {
  if (text[start - 1] === "\n" && /\p{L}/u.test(text.charAt(start))) return start;
  let at = start - 1;
  while (at > 0 && /\s/.test(text[at])) at--;
  return Math.max(at, 0);
}

/** An error may be a modifier or decorator of what follows it. */
function reachAfter(text: string, end: number): number {
  let at = end;
  while (at < text.length - 1 && /\s/.test(text[at])) at++;
  return at;
}
