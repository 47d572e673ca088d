/** Reads the strings that hold a language of their own: SQL, and lists of validation rules. */
import type { Node } from "../../model/form.ts";
import { is } from "../../model/nodes.ts";
import { inside, type Place, record, withSite } from "./place.ts";
import { clausesOf, definesSchema, looksLikeSql } from "./sql.ts";

/** Rules written as text: `required|max:255`, or `required,max=255` in a tag. */
const RULE_TEXT = /^\d?[a-z]\w*([:=][^|]*)?([|,]\d?[a-z]\w*([:=][^|]*)?)*$/;

/** The text of a string, template or concatenation, with `?` for its holes. */
export function textOf(node: Node): string | undefined {
  if (typeof node === "string") return node;
  if (!is(node, "operation") || !/^(text|\+|\.)$/.test(node.operator)) return undefined;
  const parts = node.args.map(textOf);
  return parts.some((it) => it !== undefined) ? parts.map((it) => it ?? " ? ").join("") : undefined;
}

/** Whether `node` is a text that holds SQL. */
export function isSql(node: Node): boolean {
  return looksLikeSql(textOf(node) ?? "");
}

/** Records the clauses of `sql`. `role` is that of the words before its first keyword. */
export function readSql(sql: string, place: Place, role: string): void {
  const kind = definesSchema(sql) ? "schema" : "query";
  const inner = place.site?.kind === kind ? place : withSite(place, place.span, kind);
  for (const { node, text, ...clause } of clausesOf(sql, role)) {
    record(inner, node, { text, path: [clause.role], isVariable: false, place: undefined });
  }
}

/** Whether `node` can only be a validation rule, wherever it stands. */
export function isValidationRule(node: Node): boolean {
  return typeof node === "string" &&
    /^(required|nullable|sometimes|bail)\||(^|\|)((max|min|between|size):\d|(exists|unique|mimes):[a-z])/
      .test(node);
}

/** Records each of the rules in `required|max:255`, if `node` is such a text. */
export function readRules(node: Node, place: Place): boolean {
  if (typeof node !== "string" || !RULE_TEXT.test(node)) return false;
  for (const text of node.split(/[:|]/.test(node) ? "|" : ",")) {
    const [, name, argument] = /^([^:=]*)[:=]?(.*)$/s.exec(text)!;
    const value = argument === "" ? true : Number.isNaN(+argument) ? argument : +argument;
    record(inside(place, name), value, { place: undefined });
  }
  return true;
}
