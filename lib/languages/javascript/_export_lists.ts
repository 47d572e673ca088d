/** `function f() {} export { f }` says the same of `f` as `export function f() {}`. */
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { Declaration } from "../dialect.ts";
import { clauseNames } from "./_imports.ts";

const DECLARING = /_(declaration|declarator|signature|module)$/;

/** Puts the `export` of a list before each declaration that the list exports under its own name. */
export function withListedExports(declarations: Declaration[], root: Syntax): Declaration[] {
  const keywords = keywordsByName(root);
  if (keywords.size === 0) return declarations;
  return declarations.map((declaration) => {
    const { path, node, context = [] } = declaration;
    const keyword = path.length === 1 ? keywords.get(path[0]) : undefined;
    if (!keyword || !DECLARING.test(node.type) || context[0]?.type === "export") return declaration;
    return { ...declaration, context: [keyword, ...context] };
  });
}

function keywordsByName(root: Syntax): Map<string, Syntax | undefined> {
  const keywords = new Map<string, Syntax | undefined>();
  for (const statement of root.filter("export_statement")) {
    if (statement.get("source")) continue;
    for (const { imported, local } of statement.filter("export_clause").flatMap(clauseNames)) {
      if (imported === local) keywords.set(local, statement.find("export"));
    }
  }
  return keywords;
}
