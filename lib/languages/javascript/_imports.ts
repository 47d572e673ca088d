import type { ImportedName } from "../../syntax/outline/types.ts";
import { stringValue, type Syntax } from "../../syntax/tree/syntax.ts";
import type { ImportClause, ImportReader } from "../dialect.ts";

/** A `require("x")` or `import("x")`, and the member taken straight from it. */
interface Required {
  specifier: string;
  member?: string;
}

/** `import` and `export ... from`. */
export const importStatements: Record<string, ImportReader> = {
  import_statement(node) {
    const required = node.find("import_require_clause");
    const specifier = stringValue((required ?? node).get("source"));
    if (specifier === undefined) return [];
    const names = required
      ? [{ imported: "*", local: required.children[0].text }]
      : node.find("import_clause")?.children.flatMap(clauseNames) ?? [];
    return [{ specifier, names }];
  },
  export_statement(node) {
    const specifier = stringValue(node.get("source"));
    if (specifier === undefined) return [];
    const names = node.filter("export_clause", "namespace_export").flatMap(clauseNames);
    return [{ specifier, names, wildcard: node.find("*") !== undefined, reexport: true }];
  },
};

/** `require` and `import()`, with the names they are assigned to. */
export const importExpressions: Record<string, ImportReader> = {
  variable_declarator(node) {
    const required = requireIn(node.get("value"));
    const target = node.get("name");
    if (!required || !target) return [];
    return [{ specifier: required.specifier, names: boundNames(target, required.member) }];
  },
  assignment_expression(node): ImportClause[] {
    const required = requireIn(node.get("right"));
    const local = required && exportedName(node.get("left"));
    if (!required || local === undefined) return [];
    const { specifier, member: imported = "*" } = required;
    const wildcard = local === "default" && imported === "*";
    return [{ specifier, names: [{ imported, local }], wildcard, reexport: true }];
  },
  call_expression(node) {
    const required = requireIn(node);
    return required ? [{ specifier: required.specifier, names: [] }] : [];
  },
};

/** What an expression loads, if it does nothing else. */
export function requireIn(node: Syntax | undefined): Required | undefined {
  if (node?.type === "await_expression") return requireIn(node.children[1]);
  if (node?.type === "member_expression") {
    const inner = requireIn(node.children[0]);
    return inner && { member: node.get("property")?.text, ...inner };
  }
  if (node?.type !== "call_expression") return undefined;
  const callee = node.children[0];
  if (callee.text !== "require" && callee.type !== "import") return undefined;
  const specifier = stringValue(node.get("arguments")?.children[1]);
  return specifier === undefined ? undefined : { specifier };
}

/** `a` for `exports.a` and `module.exports.a`; `default` for `module.exports`. */
export function exportedName(target: Syntax | undefined): string | undefined {
  if (target?.type !== "member_expression") return undefined;
  const { spelling } = target;
  if (spelling === "module.exports") return "default";
  return /^(?:module\.)?exports\.([^.]+)$/.exec(spelling)?.[1];
}

/** The names of an import or export clause, or of one part of it. */
export function clauseNames(clause: Syntax): ImportedName[] {
  if (clause.type === "identifier") return [{ imported: "default", local: clause.text }];
  if (clause.type.startsWith("namespace_")) {
    return [{ imported: "*", local: nameText(clause.children.at(-1)) }];
  }
  return clause.filter("import_specifier", "export_specifier").map((specifier) => {
    const [first, second = first] = specifier.children.filter((it) =>
      it.field || it.type === "default"
    );
    return { imported: nameText(first), local: nameText(second) };
  });
}

function nameText(node: Syntax | undefined): string {
  return stringValue(node) ?? node?.spelling ?? "";
}

function boundNames(target: Syntax, member: string | undefined): ImportedName[] {
  if (target.type === "identifier") return [{ imported: member ?? "*", local: target.text }];
  return target.children.flatMap((property) => {
    const key = property.get("key") ?? property.get("left") ?? property;
    const local = property.get("value") ?? key;
    return local.type.includes("identifier")
      ? [{ imported: member ?? key.text, local: local.text }]
      : [];
  });
}
