/** The graph as text: a header, then one record a line, sorted by id. */

import { InputError } from "../../../lib/errors.ts";
import { decodeText } from "../../../lib/files/text.ts";
import { isMapping } from "../../../lib/mapping.ts";
import { byId } from "../reconcile/identity/slug.ts";
import { GRAPH_FILE } from "../layout.ts";
import { type Decision, emptyGraph, type Entry, entryOf, type Graph } from "./graph.ts";

const FORMAT = "lorekit-knowledge-graph";
const VERSION = 1;
const MERGE_MARKER = /^(<{7}|={7}|>{7}|\|{7})/;
const REQUIRED = ["id", "type", "extractor", "name", "content", "domain", "source", "path"];
const RESTORE = "Mend that line or restore the file from git";

type Fields = Record<string, unknown>;

/** One JSON value a line. */
export function jsonLines(records: readonly unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** The same graph always gives the same text. */
export function formatGraph({ entries, decisions }: Graph): string {
  const records = [...entries.values(), ...decisions.values()].sort(byId);
  return jsonLines([{ format: FORMAT, version: VERSION }, ...records]);
}

/** @throws {InputError} With the line, if anything is amiss. */
export function parseGraph(bytes: Uint8Array): Graph {
  const graph = emptyGraph();
  let hasHeader = false;
  for (const [index, text] of decodeText(bytes).split("\n").entries()) {
    if (text.trim() === "") continue;
    const line = index + 1;
    const fields = fieldsOf(text, line);
    // Wherever it is: sorting or a union merge may have moved it.
    if ("format" in fields) hasHeader = isOurHeader(fields, line);
    else if ("decision" in fields) add(graph.decisions, decisionFrom(fields, line), line);
    else add(graph.entries, entryFrom(fields, line), line);
  }
  if (!hasHeader) throw damaged(1, "the line with its format and version is missing");
  return graph;
}

function damaged(line: number, problem: string, advice = RESTORE): InputError {
  return new InputError(`Cannot read ${GRAPH_FILE}:${line}: ${problem}. ${advice}`);
}

function fieldsOf(text: string, line: number): Fields {
  if (MERGE_MARKER.test(text)) {
    // What the other side had accepted is drift against this one.
    const advice = "Keep one side of each conflict, then run again with --fix --accept all";
    throw damaged(line, "it holds the markers of an unfinished merge", advice);
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw damaged(line, "it is not valid JSON");
  }
  if (!isMapping(value)) throw damaged(line, "expected a JSON object");
  return value;
}

function isOurHeader({ format, version }: Fields, line: number): true {
  if (format !== FORMAT) throw damaged(line, `expected the format "${FORMAT}"`);
  if (version === VERSION) return true;
  const isNewer = typeof version === "number" && version > VERSION;
  const problem = `it has version ${
    JSON.stringify(version)
  }, and this lorekit reads version ${VERSION}`;
  throw damaged(line, problem, isNewer ? "Upgrade lorekit" : RESTORE);
}

function entryFrom(fields: Fields, line: number): Entry {
  const { scope = "", rest = "", via = [], seenDespite = [] } = fields;
  const missing = REQUIRED.find((key) => typeof fields[key] !== "string");
  if (missing) throw damaged(line, `a fact needs a string "${missing}"`);
  if (!areStrings([scope, rest]) || !areStrings(via) || !areStrings(seenDespite)) {
    throw damaged(
      line,
      '"scope" and "rest" must be strings, and "via" and "seenDespite" lists of them',
    );
  }
  return entryOf(fields as unknown as Entry, seenDespite);
}

function decisionFrom({ id, decision, authority, values }: Fields, line: number): Decision {
  const stated = isMapping(values) ? values : {};
  if (typeof id !== "string" || !areStrings(Object.values(stated))) {
    throw damaged(line, 'a decision needs a string "id" and strings as "values"');
  }
  const sides = Object.keys(stated);
  if (sides.length !== 2) throw damaged(line, 'a decision needs the "values" of two facts');
  const both = stated as Decision["values"];
  if (decision === "unrelated") return { id, decision, values: both };
  if (decision === "preferred" && typeof authority === "string" && sides.includes(authority)) {
    return { id, decision, authority, values: both };
  }
  throw damaged(line, 'a decision is "unrelated", or "preferred" with one fact as its "authority"');
}

function add<Item extends { id: string }>(
  known: Map<string, Item>,
  item: Item,
  line: number,
): void {
  const earlier = known.get(item.id);
  if (earlier && JSON.stringify(earlier) !== JSON.stringify(item)) {
    throw damaged(line, `an earlier line says otherwise of "${item.id}"`, "Delete one of the two");
  }
  known.set(item.id, item);
}

function areStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
