/** Joins a file's declarations into symbols, with what each mentions. */
import type { Declaration, Dialect } from "../../languages/dialect.ts";
import { countBelow } from "../../text/lines.ts";
import { MAX_LINKS, SourceRefused } from "../limits.ts";
import type { Syntax } from "../tree/syntax.ts";
import { Fingerprinter } from "./_fingerprints.ts";
import { findMentions } from "./_mentions.ts";
import { Names } from "./_names.ts";
import { type Link, Site } from "./_site.ts";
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

/** Fills in the links of each site. Owners must come before their members. */
function linkSites(sites: readonly Site[], root: Syntax, names: Names): void {
  for (const { nameNode } of sites) if (nameNode) nameNode.declares = true;
  // Code outside declarations, which is most of a test file, needs no looking up.
  const declaredAt = sites.map(({ node }) => node.start).sort((a, b) => a - b);
  const statements = root.children.filter(({ start, end }) =>
    countBelow(declaredAt, start) < countBelow(declaredAt, end)
  );
  const mentions = findMentions(statements, names.dialect.scoping);
  const starts = mentions.map((words) => words[0].start);
  const resolved = new Array<Link | undefined>(mentions.length);
  let links = 0;
  const namesPerNode = new Map<Syntax, number>();
  // Members first, so that each mention is looked up from its innermost declaration.
  for (const site of sites.toReversed()) {
    for (const { start, end } of site.parts) {
      for (let at = countBelow(starts, start); at < starts.length && starts[at] < end; at++) {
        site.links.push(resolved[at] ??= names.lookUp(mentions[at], site));
      }
    }
    // Names declared together, as in `const { a, b } = c`, each depend on all the others.
    const companions = namesPerNode.get(site.node) ?? 0;
    namesPerNode.set(site.node, companions + 1);
    links += site.links.length + companions;
    if (links > MAX_LINKS) throw SourceRefused.tooEntangled();
  }
}
