import type { Declaration, Dialect } from "../dialects/dialect.ts";
import type { Syntax } from "../tree/syntax.ts";
import { Fingerprinter } from "./_fingerprints.ts";
import { type Link, linkDeclarations } from "./_links.ts";
import { Names } from "./_names.ts";
import type { CodeSymbol, Export, Import, ImportUse, SymbolKind } from "./types.ts";

interface File {
  dialect: Dialect;
  root: Syntax;
  declarations: Declaration[];
  imports: Import[];
  exports: Export[];
  lineAt: (offset: number) => number;
}

/** When equally named declarations differ in kind, the first of these names the symbol. */
const KIND_PRECEDENCE: SymbolKind[] = [
  "class",
  "enum",
  "function",
  "method",
  "accessor",
  "constant",
];

/** Joins a file's equally named declarations into symbols, in order of their first line. */
export function listSymbols(file: File): CodeSymbol[] {
  const { dialect, root, declarations, imports, exports, lineAt } = file;
  const names = new Names(declarations, imports, dialect);
  const links = linkDeclarations(declarations, { root, dialect, names });
  const fingerprinter = new Fingerprinter(names.byName, links, dialect);
  const exportedLocals = new Set(exports.filter((it) => !it.specifier).map((it) => it.local));
  const exported = new Map<string, boolean>();
  const symbols: CodeSymbol[] = [];

  for (const [name, parts] of names.byName) {
    if (parts.every((part) => part.unlisted)) continue;
    const isOwnerExported = exported.get(parts[0].path.slice(0, -1).join(".")) ?? true;
    const isExported = exportedLocals.has(name) || parts.some((part) => part.exported);
    exported.set(name, isOwnerExported && isExported);
    const own = parts.flatMap((part) => links.get(part) ?? []);
    symbols.push({
      name,
      kind: KIND_PRECEDENCE.find((kind) => parts.some((it) => it.kind === kind)) ?? parts[0].kind,
      line: lineAt(parts.reduce((first, { node }) => Math.min(first, node.start), Infinity)),
      endLine: lineAt(parts.reduce((last, { node }) => Math.max(last, node.end - 1), 0)),
      exported: isOwnerExported && isExported,
      ...fingerprinter.of(name, parts),
      uses: usesIn(own),
      references: referencesIn(own, names).filter((other) => other !== name),
    });
  }
  return symbols.sort((a, b) => a.line - b.line);
}

function usesIn(links: Link[]): ImportUse[] {
  const distinct = new Map<string, ImportUse>();
  for (const { uses } of links) {
    for (const use of uses) distinct.set(`${use.specifier} ${use.name} ${use.member}`, use);
  }
  return [...distinct.values()];
}

/** A property of a constant is no symbol, so a mention of it refers to the constant. */
function referencesIn(links: Link[], { byName }: Names): string[] {
  const referenced = new Set<string>();
  for (const { target } of links) {
    let parts = target === undefined ? undefined : byName.get(target);
    while (parts?.every((it) => it.unlisted)) {
      parts = byName.get(parts[0].path.slice(0, -1).join("."));
    }
    if (parts) referenced.add(parts[0].path.join("."));
  }
  return [...referenced];
}
