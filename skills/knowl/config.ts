/** `.knowl/config.json`: committed settings under dotted keys. */

import { InputError, messageOf } from "../../lib/errors.ts";
import { join } from "node:path";
import { MIB, readTextIfPresent } from "../../lib/files/text.ts";
import { assertConfined, writeAtomic } from "../../lib/files/write.ts";
import { isMapping, type Mapping } from "../../lib/mapping.ts";
import { KNOWL_FOLDER } from "./project.ts";

const FORMAT = 1;
export const CONFIG_FILE = `${KNOWL_FOLDER}/config.json`;
export const NEW_CONFIG = serialise({});

/** Every key with its default, which also gives its type. Numbers are whole and not negative. */
const DEFAULTS = {
  "impact.enabled": false as boolean,
  "briefing.enabled": true as boolean,
  "query.limit": 10 as number,
  "gc.staleDays": 60 as number,
  "gc.compressDays": 30 as number,
  "gc.minBytes": 180 as number,
};

export type ConfigKey = keyof typeof DEFAULTS;
export const CONFIG_KEYS = Object.keys(DEFAULTS) as ConfigKey[];

/** One key as it stands. */
export interface Setting {
  key: ConfigKey;
  /** `null` when the file does not set it. */
  value: boolean | number | null;
  default: boolean | number;
}

/** The value in force. */
export function configured<Key extends ConfigKey>(root: string, key: Key): typeof DEFAULTS[Key] {
  return (getSetting(root, key).value ?? DEFAULTS[key]) as typeof DEFAULTS[Key];
}

export function getSetting(root: string, name: string): Setting {
  const key = knownKey(name);
  const [section, field] = key.split(".");
  const stored = sectionOf(readConfig(root), section)[field] ?? null;
  const value = stored === null ? null : parseValue(key, String(stored));
  return { key, value, default: DEFAULTS[key] };
}

/** Sets a key from its text, or removes it. Keys that this version does not know are kept. */
export function changeSetting(root: string, name: string, text: string | undefined): Setting {
  const key = knownKey(name);
  const [section, field] = key.split(".");
  const config = readConfig(root);
  const values = sectionOf(config, section);
  if (text === undefined) delete values[field];
  else values[field] = parseValue(key, text);
  config[section] = Object.keys(values).length > 0 ? values : undefined;
  writeAtomic(join(root, CONFIG_FILE), serialise(config), { within: root });
  return getSetting(root, key);
}

function knownKey(name: string): ConfigKey {
  const key = CONFIG_KEYS.find((known) => known.toLowerCase() === name.toLowerCase());
  if (key) return key;
  throw new InputError(`Cannot use the setting "${name}": expected ${CONFIG_KEYS.join(", ")}`);
}

function parseValue(key: ConfigKey, text: string): boolean | number {
  const isSwitch = typeof DEFAULTS[key] === "boolean";
  if (isSwitch && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (!isSwitch && /^\d{1,9}$/.test(text)) return Number(text);
  const expected = isSwitch ? "true or false" : "a whole number";
  throw new InputError(`Cannot use "${text}" for ${key} in ${CONFIG_FILE}: expected ${expected}`);
}

function sectionOf(config: Mapping, name: string): Mapping {
  const section = config[name] ?? {};
  if (isMapping(section)) return section;
  throw new InputError(`Cannot read "${CONFIG_FILE}": "${name}" must be an object`);
}

function readConfig(root: string): Mapping {
  const path = join(root, CONFIG_FILE);
  assertConfined(root, path);
  const text = readTextIfPresent(path, { maxBytes: MIB, label: CONFIG_FILE })?.trim() || "{}";
  try {
    const config: unknown = JSON.parse(text);
    if (!isMapping(config)) throw new Error("expected a JSON object");
    if (Number(config.format) > FORMAT) throw new Error("it needs a newer lorekit");
    return config;
  } catch (error) {
    throw new InputError(`Cannot read "${CONFIG_FILE}": ${messageOf(error)}`);
  }
}

function serialise(config: Mapping): string {
  return `${JSON.stringify({ format: FORMAT, ...config }, null, 2)}\n`;
}
