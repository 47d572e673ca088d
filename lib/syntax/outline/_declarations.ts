/** The outline's declarations, taken from the intermediate form. */
import { type Declaration, type Declared, NEVER } from "../../languages/dialect.ts";
import { Lowerer, type Origin } from "../../languages/lowerer.ts";
import type * as form from "../../model/form.ts";
import {
  bareType,
  childrenOf,
  declarationsIn,
  dottedName,
  has,
  is,
  lastName,
  operandsOf,
  walk,
} from "../../model/nodes.ts";
import type { ParsedFile } from "../parser.ts";
import type { Syntax } from "../tree/syntax.ts";
import type { SymbolKind } from "./types.ts";

const HOLDERS = new Set<SymbolKind>(["constant", "field"]);

/** What a file declares outside functions. Namespaces are left out of their names. */
export function declaredByForm(root: Syntax, file: ParsedFile): Declared {
  const origins = new Map<form.Declaration, Origin>();
  const declarations: Declaration[] = [];
  let counted: Syntax | undefined;

  function visit(node: form.Node, owner: readonly string[], inType: boolean): void {
    if (is(node, "if") || is(node, "block") || is(node, "try")) {
      return childrenOf(node).forEach((child) => visit(child, owner, inType));
    }
    if (!is(node, "declaration") || node.name === "") return;
    const origin = origins.get(node);
    const isNamespace = node.declares === "namespace";
    const path = isNamespace ? owner : [...owner, ...node.owner ? [node.owner] : [], node.name];
    const isVariant = has(node, "variant");
    if (node.declares === "enum") counted = undefined;
    if (isVariant && node.value !== undefined) counted = origin?.node;
    if (origin && !isNamespace) {
      declarations.push({
        ...origin,
        path,
        kind: kindOf(node, inType || node.owner !== undefined),
        exported: has(node, "exported"),
        isValue: node.declares === "value" && (node.value !== undefined || isVariant),
        // A member without a value counts on from the last one that has a value.
        context: isVariant && node.value === undefined && counted ? [counted] : undefined,
        seesMembersUntil: file.language.lookup.seesMembers ? NEVER : 0,
        bases: node.bases?.map((base) => dottedName(bareType(base))),
      });
    }
    const first = declarations.length;
    // The members of a value, such as a property's hooks, are no symbols.
    if (node.declares === "value") return;
    for (const member of node.members ?? []) visit(member, path, !isNamespace);
    for (const member of declarationsIn(node.members)) {
      const initialiser = has(member, "static") && has(member, "constructor") &&
        origins.get(member);
      if (!initialiser) continue;
      const changed = namesChangedBy(member);
      for (const { path, kind } of declarations.slice(first)) {
        if (!HOLDERS.has(kind) || !changed.has(path[path.length - 1])) continue;
        const later = { exported: false, isValue: true, unlisted: true, seesMembersUntil: NEVER };
        declarations.push({ path, kind, node: initialiser.node, ...later });
      }
    }
  }

  for (const node of new Lowerer(file, origins).body(root)) visit(node, [], false);
  return { declarations };
}

/** What a type's static constructor assigns or calls a method of. It is part of those values. */
function namesChangedBy(initialiser: form.Declaration): Set<string> {
  const names = new Set<string>();
  walk(initialiser, (node) => {
    if (is(node, "assign")) names.add(lastName(operandsOf(node.target, "[]")?.[0] ?? node.target));
    if (is(node, "call") && is(node.callee, "access")) names.add(lastName(node.callee.of));
  });
  return names;
}

function kindOf(declaration: form.Declaration, inType: boolean): SymbolKind {
  const { declares } = declaration;
  if (declares === "function") return inType ? "method" : "function";
  if (declares !== "value" && declares !== "parameter") return declares;
  if (has(declaration, "variant")) return "member";
  const isConstant = has(declaration, "constant") && (!inType || has(declaration, "static"));
  return isConstant ? "constant" : inType ? "field" : "variable";
}
