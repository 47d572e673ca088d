/** Reads schemas and migrations that are written in code, as the SQL that they stand for. */

import type { Node } from "../../../../../lib/model/form.ts";
import { createLowerer } from "../../../../../lib/model/module.ts";
import { is, isScalar } from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import { FormatError, parseFile, type Reader } from "../../formats/format.ts";
import type { Schema } from "../../formats/schema.ts";
import { sqlReader } from "../../formats/sql/read.ts";

/** Is given the SQL for a call, with that call's line. */
export type Emit = (line: number | undefined, ...statements: string[]) => void;

/** How the tables start that a framework keeps for its own queues, caches and files. */
const MACHINERY = wordSet(`
  active_storage_ action_text_ action_mailbox_ solid_ good_job delayed_jobs pghero_ blazer_
  failed_jobs job_batches telescope_ pulse_ cache_locks`);

/** Whether a table says nothing about the product. */
export function isMachinery(table: string): boolean {
  return MACHINERY.values().some((start) => table.startsWith(start));
}

/** A reader for files like `sample`, whose statements `translate` says in SQL. */
export async function readerOf(
  sample: string,
  translate: (body: readonly Node[], emit: Emit) => void,
): Promise<Reader<Schema>> {
  const lower = await createLowerer([sample]);
  const readSql = sqlReader();
  // Both sides of a change have most of their migrations in common.
  const known = new Map<string, string>();
  function sqlOf(text: string, path: string): string {
    const { body = [], damaged = [] } = lower({ path, text }) ?? {};
    if (damaged.length > 0) throw new FormatError({ path }, "it has a syntax error");
    const lines: string[] = [];
    translate(body, (line = 1, ...statements) => {
      const at = Math.max(line, lines.length) - 1;
      lines[at] = (lines[at] ?? "") + statements.map(onOneLine).join("");
    });
    return known.set(text, lines.join("\n")).get(text)!;
  }
  return (paths, tree) => {
    const read = (path: string): string =>
      parseFile({ tree, path }, (text) => known.get(text) ?? sqlOf(text, path));
    const texts = new Map(paths.map((path) => [path, read(path)]));
    return readSql(paths, { ...tree, read: (path) => texts.get(path) });
  };
}

function onOneLine(sql: string): string {
  return `${sql.replace(/^\s*--.*/gm, "").replace(/\s+/g, " ")};`;
}

/** A name in SQL. */
export function quoted(name: Node | undefined): string {
  return `"${String(name).replace(/["\\]/g, "")}"`;
}

/** The names that a value gives: one, or a list. */
export function namesIn(value: Node | undefined): string[] {
  return (is(value, "list") ? value.items : [value]).filter((it) => typeof it === "string");
}

/** `("a", "b")`. */
export function columnList(names: readonly string[]): string {
  return `(${names.map(quoted).join(", ")})`;
}

/** A value in SQL. What is computed is shown as it is written. */
export function literalOf(value: Node): string {
  if (isScalar(value) && typeof value !== "string") return String(value);
  const text = typeof value === "string" ? value : render(value);
  return `'${text.replaceAll("'", "''").replaceAll("\\", "")}'`;
}

/** `varchar(20)`, from a type and those of its sizes that are given. */
export function sized(type: string, sizes: readonly (Node | undefined)[]): string {
  const numbers = sizes.filter((it) => typeof it === "number");
  return numbers.length > 0 ? `${type}(${numbers.join(",")})` : type;
}
