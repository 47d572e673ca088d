import type { ImportUse } from "../../syntax/outline/types.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { ImportClause, ImportReader } from "../dialect.ts";

/** `use`, as one import for each name. */
export const importStatements: Record<string, ImportReader> = {
  use_declaration(node) {
    const reexport = node.find("visibility_modifier") !== undefined;
    return node.all("argument").flatMap((tree) => inUseTree(tree, []))
      .map((clause) => ({ ...clause, reexport }));
  },
};

/** `mod cart;` brings in a file. It is a declaration as well. */
export const importExpressions: Record<string, ImportReader> = {
  mod_item(node) {
    const local = node.get("name")?.text;
    if (local === undefined || node.get("body")) return [];
    return [{ specifier: `self::${local}`, names: [{ imported: "*", local }] }];
  },
};

/** The module ends before the first capitalised word, or else before the last. */
export function useByPath(path: readonly string[]): ImportUse | undefined {
  if (path.length < 2 || (path[0] !== "crate" && path[0] !== "super")) return undefined;
  const type = path.findIndex((word) => /^\p{Lu}/u.test(word));
  const at = type === -1 ? path.length - 1 : type;
  return { specifier: path.slice(0, at).join("::"), name: path[at] };
}

function inUseTree(tree: Syntax, prefix: string[]): ImportClause[] {
  switch (tree.type) {
    case "{":
    case "}":
    case ",":
      return [];
    case "use_list":
      return tree.children.flatMap((child) => inUseTree(child, prefix));
    case "scoped_use_list":
      return tree.all("list").flatMap((list) =>
        inUseTree(list, [...prefix, ...words(tree.get("path"))])
      );
    case "use_wildcard":
      return [{
        specifier: [...prefix, ...words(tree).slice(0, -1)].join("::"),
        names: [],
        wildcard: true,
      }];
    case "use_as_clause":
      return [single([...prefix, ...words(tree.get("path"))], tree.get("alias")?.text)];
    default:
      return [single([...prefix, ...words(tree)])];
  }
}

function single(written: string[], alias?: string): ImportClause {
  const path = written.length > 1 && written.at(-1) === "self" ? written.slice(0, -1) : written;
  const name = path.at(-1) ?? "";
  const local = alias ?? name;
  if (path.length === 1) return { specifier: name, names: [{ imported: "*", local }] };
  return { specifier: path.slice(0, -1).join("::"), names: [{ imported: name, local }] };
}

function words(path: Syntax | undefined): string[] {
  return path?.spelling.split("::").filter(Boolean) ?? [];
}
