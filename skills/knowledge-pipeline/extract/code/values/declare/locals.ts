/** Finds things inside function bodies by their text, so that no body is ever walked. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import type { Declaration } from "../notes.ts";
import { fieldText, lineOf } from "../read/reader.ts";

const FUNCTION =
  /^((generator_)?function_(declaration|definition|expression|item)|method_(definition|declaration)|constructor_declaration|arrow_function|func_literal)$/;
const HOLDER =
  /^((abstract_)?class_(declaration|definition)|(enum|record|interface)_declaration|variable_declarator|public_field_definition|internal_module|mod_item)$/;

/** Where a node sits. */
export interface Surroundings {
  /** The names of the enclosing declarations, joined with dots. */
  scope: string;
  inFunction: boolean;
  /** Inside a Rust test or `#[cfg(test)]` module. */
  inTest: boolean;
}

/** Whether a Rust item's attributes limit it to tests. */
export function isTestItem(item: SyntaxNode): boolean {
  for (let before = item.previousNamedSibling; before; before = before.previousNamedSibling) {
    if (before.isExtra) continue;
    if (before.type !== "attribute_item") return false;
    if (isTestAttribute(before.text)) return true;
  }
  return false;
}

/** Whether the text of a Rust attribute limits its item to tests. */
export function isTestAttribute(text: string): boolean {
  return /^#\[(cfg\((all\()?test\b|(\w+::)*test\b)/.test(text.replace(/\s/g, ""));
}

/** Describes the declarations around `node`. */
export function surroundingsOf(node: SyntaxNode): Surroundings {
  const names: string[] = [];
  let [inFunction, inTest] = [false, false];
  for (let above = node.parent; above; above = above.parent) {
    const type = above.type;
    const isFunction = FUNCTION.test(type);
    inFunction ||= isFunction;
    inTest ||= (type === "mod_item" || type === "function_item") && isTestItem(above);
    if (type === "impl_item") names.unshift(fieldText(above, "type").replace(/<[^]*/, ""));
    else if (isFunction || HOLDER.test(type)) names.unshift(fieldText(above, "name"));
  }
  return {
    scope: names.filter((name) => /^[\p{L}\d_$]+$/u.test(name)).join("."),
    inFunction,
    inTest,
  };
}

/** The smallest named node that covers each match of a global pattern. */
export function* nodesMatching(file: ParsedFile, pattern: RegExp): Generator<SyntaxNode> {
  let root: SyntaxNode | undefined;
  for (const { index, 0: text } of file.text.matchAll(pattern)) {
    const node = (root ??= file.root).namedDescendantForIndex(index, index + text.length);
    if (node) yield node;
  }
}

/** Wraps the declarations that `read` gives for a node in its function, if it is in one. */
export function localsAt(node: SyntaxNode, read: () => Declaration[]): Declaration[] {
  const { scope, inFunction, inTest } = surroundingsOf(node);
  if (!inFunction || inTest) return [];
  return [{ kind: "function", name: scope || "function", line: lineOf(node), members: read() }];
}
