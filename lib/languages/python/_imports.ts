import type { ImportedName } from "../../syntax/outline/types.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { ImportClause, ImportReader } from "../dialect.ts";

/** `import a.b as c` and `from a import b`. */
export const importStatements: Record<string, ImportReader> = {
  import_statement: (node) =>
    node.all("name").map(nameOf).map(({ imported, local }) => ({
      specifier: imported,
      names: [{ imported: "*", local }],
    })),
  import_from_statement: fromImport,
  future_import_statement: fromImport,
};

function fromImport(node: Syntax): ImportClause[] {
  return [{
    specifier: node.get("module_name")?.spelling ?? "__future__",
    names: node.all("name").map(nameOf),
    wildcard: node.find("wildcard_import") !== undefined,
  }];
}

function nameOf(node: Syntax): ImportedName {
  const imported = (node.get("name") ?? node).spelling;
  return { imported, local: node.get("alias")?.text ?? imported };
}
