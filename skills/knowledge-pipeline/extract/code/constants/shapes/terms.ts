/** Decides which facts an evaluated constant gives: one, one for each leaf, or none. */
import type { Folder } from "../../../../../../lib/model/folder.ts";
import type { Node, Table } from "../../../../../../lib/model/form.ts";
import { is } from "../../../../../../lib/model/nodes.ts";
import { isViewFile } from "../../../../../../lib/source/file_kinds.ts";
import {
  isBlankState,
  isPlumbing,
  isPresentation,
  isSettings,
  isShouted,
  isWidget,
} from "../../../../../../lib/text/name_meaning.ts";
import { type Content, isAmongSettings, single, type Subject, type Term } from "../term.ts";
import { listContent } from "./lists.ts";
import { isWorthKeeping } from "./scalars.ts";
import { isOneFact, isOtherTable, keyName, tableContent } from "./tables.ts";

const MAX_DEPTH = 5;

/** The facts for a value. */
export function termsOf(value: Node, subject: Subject, folder: Folder): Term[] {
  const { key, path } = subject;
  if (isPresentation(key) || isPlumbing(key)) return [];
  if (isViewFile(path) && isWidget(key) && !isAmongSettings(subject)) return [];
  if (is(value, "table")) return tableTerms(value, subject, folder);
  if (is(value, "list")) return asTerms(listContent(value, subject, folder), subject);
  return isWorthKeeping(value, subject) ? asTerms(single(value), subject) : [];
}

function asTerms(meaning: Content | undefined, { name, line }: Subject): Term[] {
  return meaning ? [{ name, line, ...meaning }] : [];
}

function isBlank(value: Node): boolean {
  return !value || (is(value, "list") && value.items.length === 0);
}

function tableTerms(table: Table, subject: Subject, folder: Folder): Term[] {
  const { name, key, depth = 0 } = subject;
  const entries = table.entries.filter((entry) => entry.key !== undefined);
  if (entries.length === 0 || depth > MAX_DEPTH || isOtherTable(entries, subject)) return [];
  if (isOneFact(entries, subject)) return asTerms(tableContent(entries, subject), subject);
  // Of a JSON Schema or a table definition, only the amounts are rules.
  const describesData = /schema(\.|$)/i.test(name);
  const isState = isBlankState(name) && !isAmongSettings(subject);
  return entries.flatMap(({ key: written = null, value, line, path }) => {
    // A table or list that is declared by itself has its own facts.
    if (folder.originOf(value) || (isState && isBlank(value))) return [];
    const inner = keyName(written);
    return termsOf(value, {
      name: name === "" ? inner : `${name}.${inner}`,
      key: inner,
      deliberate: !describesData && (subject.deliberate || isSettings(key) || isShouted(inner)),
      path: subject.path,
      line: path === subject.path && line ? line : subject.line,
      depth: depth + 1,
    }, folder);
  });
}
