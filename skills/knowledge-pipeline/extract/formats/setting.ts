/** The values in a configuration file, whatever its syntax. */

import { isMapping } from "../../../../lib/mapping.ts";
import { isSecret, mask, maskCredentials } from "../../../../lib/text/secrets.ts";
import type { Data } from "./data.ts";
import type { FileLine, Scalar } from "./format.ts";

export interface Setting extends FileLine {
  /** From the outermost inwards. */
  keys: string[];
  /** Secrets are masked. A list is a set of members. */
  value: Scalar | Scalar[];
  /** The variable of the environment that overrides it. */
  variable?: string;
}

/** A file with more values holds data. */
const MAX_SETTINGS = 5000;
/** The keys that say which entry of a list this is, whatever its position. */
const IDENTIFYING = "name id key path endpoint route pattern source code url role type".split(" ");
/** A variable with a default, as the shell, Spring, Symfony and ERB write it. */
const OVERRIDABLE = [
  /^\$\{([\w.-]+)(?::-?|-)(.*)\}$/,
  /^<%= ENV\.fetch\(\s*.(\w+).\s*(?:\)\s*\{|,)\s*["']?(.*?)["']?\s*[})](?:\.to_\w+)? %>$/,
  /^<%= ENV\[.(\w+).\] \|\| ["']?(.*?)["']? %>$/,
];

/** A setting, with its value in one spelling: `"30"` is 30, and `${DAYS:30}` too. */
export function settingOf(keys: string[], written: unknown, place: FileLine): Setting {
  const name = keys.slice(-2).join(".");
  if (Array.isArray(written)) {
    return { ...place, keys, value: written.map((it) => scalarOf(name, it)) };
  }
  const [, variable, fallback = written] =
    OVERRIDABLE.map((pattern) => pattern.exec(String(written))).find(Boolean) ?? [];
  return { ...place, keys, value: scalarOf(name, fallback), variable };
}

function scalarOf(name: string, written: unknown): Scalar {
  const text = (written instanceof Date ? written.toISOString() : String(written ?? "")).trim();
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const value = String(Number(text)) === text ? Number(text) : text;
  const isReference = /^(\$\{[\w.]+\}|\$\w+|<%=[^"']*(["']\w+["'][^"']*)?%>)$/.test(text);
  if (!isReference && isSecret(name, value)) return mask(text);
  return typeof value === "string" ? maskCredentials(value) : value;
}

/** The settings of a tree of mappings and lists. */
export function settingsIn({ value, lineOf }: Data, path: string, outer: string[] = []): Setting[] {
  const leaves: { keys: string[]; steps: PropertyKey[]; value: unknown }[] = [];
  const visit = (value: unknown, keys: string[], steps: PropertyKey[]): void => {
    if (leaves.length > MAX_SETTINGS) return;
    if (isMapping(value) && !(value instanceof Date)) {
      for (const [key, it] of Object.entries(value)) visit(it, [...keys, key], [...steps, key]);
    } else if (Array.isArray(value) && value.some(isEntry)) {
      const counts = new Map<string, number>();
      for (const [index, item] of value.entries()) {
        const [key, it] = entryOf(item, index);
        const count = (counts.get(key) ?? 0) + 1;
        counts.set(key, count);
        visit(it, [...keys, count > 1 ? `${key} ${count}` : key], [...steps, index]);
      }
    } else if (keys.length > 0) leaves.push({ keys, steps, value });
  };
  visit(value, outer, []);
  if (leaves.length > MAX_SETTINGS) return [];
  return leaves.map(({ keys, steps, value }) =>
    settingOf(keys, value, { path, line: lineOf(steps) })
  );
}

/** A mapping, or `NAME=value` as in a compose file's environment. */
function isEntry(item: unknown): boolean {
  return typeof item === "string"
    ? /^[A-Z_][\w.]*=/.test(item)
    : typeof item === "object" && !!item;
}

function entryOf(item: unknown, index: number): [key: string, value: unknown] {
  if (typeof item === "string") {
    const [, name, value = ""] = /^([\w.]+)(?:=([^]*))?$/.exec(item) ?? [];
    if (name) return [name, value];
  }
  const texts = isMapping(item)
    ? Object.keys(item).filter((it) => typeof item[it] === "string")
    : [];
  const [key] = IDENTIFYING.flatMap((word) => texts.filter((it) => it.toLowerCase() === word));
  if (!key) return [String(index + 1), item];
  const { [key]: name, ...rest } = item as Record<string, unknown>;
  const others = Object.keys(rest);
  return [`${name}`, others.length === 0 ? "" : `${others}` === "value" ? rest.value : rest];
}
