/**
 * The subset of YAML that lorekit writes: one value a line, plain where that is safe and JSON
 * otherwise. A YAML library needs seconds for 10,000 atoms, so this layout is read directly. The
 * reader gives up on anything else, and a property test holds it equal to the library.
 */

import { isMapping, type Mapping } from "../../../lib/mapping.ts";

const KEY = /^[A-Za-z]\w{0,99}$/;
const FIELD = /^([A-Za-z]\w{0,99}):(?: (.+))?$/s;
const PLAIN = /^\p{L}[\p{L}\p{N}\p{M} -Z^-z|~]*$/u;
const NOT_PLAIN = /: | #|[: ]$/;
/** Words that some version of YAML takes for a value. */
const KEYWORD = /^(true|false|null|yes|no|on|off|y|n)$/i;
/** Legal in JSON, but a control character or a line break to YAML. */
const UNSAFE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
const SIMPLE_QUOTED = /^(?:"[ !#-[\]-~]*"|'[ -&(-~]*')$/;

/** Writes a mapping. Lists get a line per item, and a mapping in a list a line per field. */
export function writeLayout(fields: Mapping): string {
  return Object.entries(fields).map(([key, value]) => {
    if (!Array.isArray(value) || value.length === 0) return `${field(key, value)}\n`;
    return `${keyText(key)}:\n${value.map((item) => `  - ${listItem(item)}\n`).join("")}`;
  }).join("");
}

/** Reads what {@link writeLayout} writes; `undefined` for any other text. */
export function readLayout(yaml: string): Mapping | undefined {
  const fields: Mapping = {};
  let listKey: string | undefined;
  let item: Mapping | undefined;
  for (const line of yaml.split("\n")) {
    if (line === "") continue;
    if (listKey !== undefined && line.startsWith("  - ")) {
      const rest = line.slice(4);
      item = {};
      const value = addField(item, rest) === undefined ? readValue(rest) : item;
      if (value === undefined) return undefined;
      if (value !== item) item = undefined;
      ((fields[listKey] ??= []) as unknown[]).push(value);
    } else if (item && line.startsWith("    ")) {
      if (addField(item, line.slice(4)) === undefined) return undefined;
    } else {
      const key = addField(fields, line);
      if (key === undefined) return undefined;
      listKey = line.length === key.length + 1 ? key : undefined;
      item = undefined;
    }
  }
  return Object.keys(fields).length > 0 ? fields : undefined;
}

function listItem(item: unknown): string {
  const entries = isMapping(item) ? Object.entries(item) : [];
  if (entries.length === 0) return valueText(item);
  return entries.map(([key, value]) => field(key, value)).join("\n    ");
}

function field(key: string, value: unknown): string {
  return `${keyText(key)}: ${valueText(value)}`;
}

function keyText(key: string): string {
  return KEY.test(key) && !KEYWORD.test(key) ? key : jsonText(key);
}

function valueText(value: unknown): string {
  return typeof value === "string" && isPlain(value) ? value : jsonText(value);
}

function jsonText(value: unknown): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(UNSAFE, escape);
}

function isPlain(text: string): boolean {
  return PLAIN.test(text) && !NOT_PLAIN.test(text) && !KEYWORD.test(text);
}

/** Adds the field on `line` and gives its key. */
function addField(fields: Mapping, line: string): string | undefined {
  const [, key, written] = FIELD.exec(line) ?? [];
  if (key === undefined || key in fields || KEYWORD.test(key)) return undefined;
  const value = written === undefined ? null : readValue(written);
  if (value === undefined) return undefined;
  fields[key] = value;
  return key;
}

function readValue(written: string): unknown {
  if (isPlain(written)) return written;
  if (SIMPLE_QUOTED.test(written)) return written.slice(1, -1);
  try {
    const value: unknown = JSON.parse(written);
    return jsonText(value) === written ? value : undefined;
  } catch {
    return undefined;
  }
}
