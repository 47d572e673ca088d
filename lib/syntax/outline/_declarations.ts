/** The outline's declarations, taken from the intermediate form. */
import { type Declaration, type Declared, NEVER } from "../../languages/dialect.ts";
import { Lowerer, type Origin } from "../../languages/lowerer.ts";
import type * as form from "../../model/form.ts";
import { bareType, childrenOf, dottedName, has, is } from "../../model/nodes.ts";
import type { ParsedFile } from "../parser.ts";
import type { Syntax } from "../tree/syntax.ts";
import type { SymbolKind } from "./types.ts";

/** What a file declares outside functions. Namespaces are left out of their names. */
export function declaredByForm(root: Syntax, file: ParsedFile): Declared {
  const origins = new Map<form.Declaration, Origin>();
  const declarations: Declaration[] = [];

  function visit(node: form.Node, owner: readonly string[], inType: boolean): void {
    if (is(node, "if") || is(node, "block") || is(node, "try")) {
      return childrenOf(node).forEach((child) => visit(child, owner, inType));
    }
    if (!is(node, "declaration") || node.name === "") return;
    const origin = origins.get(node);
    const isNamespace = node.declares === "namespace";
    const path = isNamespace ? owner : [...owner, ...node.owner ? [node.owner] : [], node.name];
    if (origin && !isNamespace) {
      declarations.push({
        ...origin,
        path,
        kind: kindOf(node, inType || node.owner !== undefined),
        exported: has(node, "exported"),
        isValue: node.declares === "value" && node.value !== undefined,
        seesMembersUntil: file.language.lookup.seesMembers ? NEVER : 0,
        bases: node.bases?.map((base) => dottedName(bareType(base))),
      });
    }
    for (const member of node.members ?? []) visit(member, path, !isNamespace);
  }

  for (const node of new Lowerer(file, origins).body(root)) visit(node, [], false);
  return { declarations };
}

function kindOf(declaration: form.Declaration, inType: boolean): SymbolKind {
  const { declares } = declaration;
  if (declares === "function") return inType ? "method" : "function";
  if (declares !== "value" && declares !== "parameter") return declares;
  if (has(declaration, "variant")) return "member";
  return has(declaration, "constant") ? "constant" : inType ? "field" : "variable";
}
