import type { Dialect, ImportClause } from "../dialects/dialect.ts";
import { MAX_TREE_DEPTH, SourceRefused } from "../limits.ts";
import { group, type Syntax, token } from "../tree/syntax.ts";
import type { Import } from "./types.ts";

interface Reading {
  dialect: Dialect;
  path: string;
  lineAt: (offset: number) => number;
}

/**
 * Lists a tree's imports, and replaces each import statement by one freely placed leaf for every
 * name it binds, so that sorting, merging and splitting imports changes no hash. As the first walk
 * over a tree, it also refuses one too deep for the others.
 */
export function takeImports(root: Syntax, { dialect, path, lineAt }: Reading): Import[] {
  const imports: Import[] = [];
  const statements = new Map(Object.entries(dialect.importStatements));
  const expressions = new Map(Object.entries(dialect.importExpressions ?? {}));

  function record(node: Syntax, clauses: ImportClause[] = []): Import[] {
    if (clauses.length === 0) return [];
    const line = lineAt(node.start);
    const found = clauses.map((clause) => ({ wildcard: false, reexport: false, line, ...clause }));
    for (const entry of found) imports.push(entry);
    return found;
  }

  function visit(node: Syntax, depth: number, isCovered: boolean): void {
    if (depth > MAX_TREE_DEPTH) throw SourceRefused.tooDeep();
    let replacements: Map<Syntax, Syntax[]> | undefined;
    for (const child of node.children) {
      if (child.children.length === 0) continue;
      const statement = statements.get(child.type);
      const found = statement && record(child, statement(child, path));
      if (found?.length) {
        (replacements ??= new Map()).set(child, found.flatMap((entry) => standIns(entry, child)));
        continue;
      }
      const expression = isCovered ? undefined : expressions.get(child.type);
      const covers = expression !== undefined && record(child, expression(child, path)).length > 0;
      visit(child, depth + 1, isCovered || covers);
    }
    if (replacements) node.children = node.children.flatMap((it) => replacements.get(it) ?? it);
  }

  visit(root, 0, false);
  return imports;
}

function standIns({ specifier, names, wildcard, reexport }: Import, statement: Syntax): Syntax[] {
  const bound = names.map(({ imported, local }) => `${imported} as ${local}`);
  if (bound.length === 0) bound.push(wildcard ? "*" : "");
  const conditions = statement.filter("attribute_item", "visibility_modifier");
  return bound.map((name) => {
    const leaf = token(`${reexport ? "export" : "import"} ${specifier} ${name}`, statement);
    return Object.assign(group("import", [...conditions, leaf]), { rank: statement.rank });
  });
}
