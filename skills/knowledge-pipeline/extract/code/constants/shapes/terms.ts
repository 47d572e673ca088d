/** Decides which facts an evaluated constant gives: one, one for each leaf, or none. */
import type { Evaluator } from "../../values/evaluate.ts";
import { type Expression, is, type Table } from "../../values/expression.ts";
import { isViewFile } from "../../../../../../lib/source/file_kinds.ts";
import {
  isBlankState,
  isPlumbing,
  isPresentation,
  isSettings,
  isShouted,
  isWidget,
} from "../../../../../../lib/text/name_meaning.ts";
import { type Meaning, single, type Term } from "../term.ts";
import { listMeaning } from "./lists.ts";
import { isWorthKeeping } from "./scalars.ts";
import { isAmongSettings, type Subject } from "./subject.ts";
import { isOneFact, isOtherTable, keyName, tableMeaning } from "./tables.ts";

const MAX_DEPTH = 5;

/** The facts for a value. */
export function termsOf(value: Expression, subject: Subject, evaluator: Evaluator): Term[] {
  const { key, path } = subject;
  if (isPresentation(key) || isPlumbing(key)) return [];
  if (isViewFile(path) && isWidget(key) && !isAmongSettings(subject)) return [];
  if (is(value, "table")) return tableTerms(value, subject, evaluator);
  if (is(value, "list")) return asTerms(listMeaning(value, subject, evaluator), subject);
  return isWorthKeeping(value, subject) ? asTerms(single(value), subject) : [];
}

function asTerms(meaning: Meaning | undefined, { name, line }: Subject): Term[] {
  return meaning ? [{ name, line, ...meaning }] : [];
}

function isBlank(value: Expression): boolean {
  return !value || (is(value, "list") && value.items.length === 0);
}

function tableTerms(table: Table, subject: Subject, evaluator: Evaluator): Term[] {
  const { name, key, depth = 0 } = subject;
  const entries = table.entries.filter((entry) => entry.key !== undefined);
  if (entries.length === 0 || depth > MAX_DEPTH || isOtherTable(entries, subject)) return [];
  if (isOneFact(entries, subject)) return asTerms(tableMeaning(entries, subject), subject);
  // Of a JSON Schema or a table definition, only the amounts are rules.
  const describesData = /schema(\.|$)/i.test(name);
  const isState = isBlankState(name) && !isAmongSettings(subject);
  return entries.flatMap(({ key: written = null, value, line, path }) => {
    // A table or list that is declared by itself has its own facts.
    if (evaluator.bindings.originOf(value) || (isState && isBlank(value))) return [];
    const inner = keyName(written);
    return termsOf(value, {
      name: name === "" ? inner : `${name}.${inner}`,
      key: inner,
      deliberate: !describesData && (subject.deliberate || isSettings(key) || isShouted(inner)),
      path: subject.path,
      line: path === subject.path && line > 0 ? line : subject.line,
      depth: depth + 1,
    }, evaluator);
  });
}
