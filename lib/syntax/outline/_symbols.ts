import type { Declaration, Dialect } from "../../languages/dialect.ts";
import type { Syntax } from "../tree/syntax.ts";
import { Fingerprinter } from "./_fingerprints.ts";
import { linkSites } from "./_links.ts";
import { Names } from "./_names.ts";
import { Site } from "./_site.ts";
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
  const all = declarations.map((declaration) => new Site(declaration));
  const names = new Names(all, imports, dialect);
  linkSites(all, root, names);
  const fingerprinter = new Fingerprinter(names.byName, dialect);
  const exportedLocals = new Set(exports.filter((it) => !it.specifier).map((it) => it.local));
  const hidden = new Set<string>();
  const symbols: CodeSymbol[] = [];

  for (const sites of names.byName.values()) {
    const listed = sites.filter((site) => !site.unlisted);
    if (listed.length === 0) continue;
    const { name, owner } = listed[0];
    const exported = !hidden.has(owner) &&
      (exportedLocals.has(name) || listed.some((site) => site.exported));
    if (!exported) hidden.add(name);
    const { whole, body } = fingerprinter.of(sites);
    symbols.push({
      name,
      kind: kindOf(listed),
      line: lineAt(listed[0].node.start),
      endLine: lineAt(listed[listed.length - 1].node.end - 1),
      exported,
      fingerprint: whole,
      bodyFingerprint: body,
      uses: usesIn(sites),
      references: referencesIn(sites, names),
    });
  }
  return symbols.sort((a, b) => a.line - b.line);
}

function kindOf(sites: Site[]): SymbolKind {
  if (sites.length === 1) return sites[0].kind;
  return KIND_PRECEDENCE.find((kind) => sites.some((site) => site.kind === kind)) ?? sites[0].kind;
}

function usesIn(sites: Site[]): ImportUse[] {
  const distinct = new Set<ImportUse>();
  for (const { links } of sites) {
    for (const { uses } of links) for (const use of uses) distinct.add(use);
  }
  return [...distinct];
}

/** A property of a constant is no symbol, so a mention of it refers to the constant. */
function referencesIn(sites: Site[], { byName }: Names): string[] {
  const referenced = new Set<string>();
  for (const { links } of sites) {
    for (const { target } of links) {
      let found = target === undefined ? undefined : byName.get(target);
      while (found?.every((site) => site.unlisted)) found = byName.get(found[0].owner);
      if (found && found !== sites) referenced.add(found[0].name);
    }
  }
  return [...referenced];
}
