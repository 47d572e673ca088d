/** A file's imports and exports. */
import type { Declared, Dialect, ImportClause } from "../../languages/dialect.ts";
import { countBelow } from "../../text/lines.ts";
import { group, type Syntax, token } from "../tree/syntax.ts";
import type { Export, Import } from "./types.ts";

interface ImportSource {
  dialect: Dialect;
  text: string;
  lineAt: (offset: number) => number;
}

/**
 * Lists a tree's imports, and replaces each import statement by one freely placed leaf for every
 * name it binds, so that sorting, merging and splitting imports changes no hash.
 */
export function takeImports(root: Syntax, { dialect, text, lineAt }: ImportSource): Import[] {
  const imports: Import[] = [];
  const cues = Array.from(text.matchAll(dialect.importCue), (match) => match.index);

  function record(node: Syntax, clauses: ImportClause[] = []): Import[] {
    if (clauses.length === 0) return [];
    const line = lineAt(node.start);
    const found = clauses.map(({ specifier, names, wildcard = false, reexport = false }) => ({
      specifier,
      names,
      wildcard,
      reexport,
      line,
    }));
    for (const entry of found) imports.push(entry);
    return found;
  }

  function visit(node: Syntax, isCovered: boolean): void {
    let next = countBelow(cues, node.start);
    let replacements: Map<Syntax, Syntax[]> | undefined;
    for (const child of node.children) {
      while (next < cues.length && cues[next] < child.start) next++;
      if (next === cues.length || cues[next] >= child.end) continue;
      const statement = dialect.importStatements[child.type];
      const found = statement && record(child, statement(child));
      if (found?.length) {
        (replacements ??= new Map()).set(child, found.flatMap((entry) => standIns(entry, child)));
        continue;
      }
      const expression = isCovered ? undefined : dialect.importExpressions?.[child.type];
      const covers = expression !== undefined && record(child, expression(child)).length > 0;
      visit(child, isCovered || covers);
    }
    if (replacements) node.children = node.children.flatMap((it) => replacements.get(it) ?? it);
  }

  visit(root, false);
  return imports;
}

function standIns({ specifier, names, wildcard, reexport }: Import, statement: Syntax): Syntax[] {
  if (statement.type === "unused_import") return [];
  const bound = names.map(({ imported, local }) => `${imported} as ${local}`);
  if (bound.length === 0) bound.push(wildcard ? "*" : "");
  const conditions = statement.filter("attribute_item", "visibility_modifier");
  return bound.map((name) => {
    const leaf = token(`${reexport ? "export" : "import"} ${specifier} ${name}`, statement);
    return Object.assign(group("import", [...conditions, leaf]), { rank: statement.rank });
  });
}

/** Joins exported declarations, export statements and re-exports into one sorted list. */
export function listExports({ declarations, exports = [] }: Declared, imports: Import[]): Export[] {
  const origins = new Map<string, Omit<Export, "name">>();
  const all: Export[] = [];
  for (const { specifier, names, wildcard, reexport } of imports) {
    if (reexport && wildcard) all.push({ name: "*", local: "*", specifier });
    for (const { imported, local } of names) {
      if (reexport) all.push({ name: local, local: imported, specifier });
      else origins.set(local, { local: imported, specifier });
    }
  }
  for (const { path, exported } of declarations) {
    if (exported && path.length === 1) all.push({ name: path[0], local: path[0] });
  }
  for (const entry of exports) all.push({ ...entry, ...origins.get(entry.local) });

  const byKey = new Map(all.map((entry) => [`${entry.name} ${entry.specifier ?? ""}`, entry]));
  return [...byKey].sort(([a], [b]) => a < b ? -1 : 1).map(([, entry]) => entry);
}
