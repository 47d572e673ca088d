/** Small readers that turn untyped data into checked values. They load faster than a library. */

import { InputError } from "../../../lib/errors.ts";
import { isMapping, type Mapping } from "../../../lib/mapping.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { editDistance } from "../../../lib/nearest.ts";

export type FieldPath = readonly (string | number)[];

/** Where a value stands, and how its author spelled it if YAML took it for a number. */
export interface FieldOrigin {
  path: FieldPath;
  asWritten?: (path: FieldPath) => unknown;
}

export type Reader<T> = (value: unknown, place: FieldOrigin) => T;

const MAX_TEXT = 20_000;
const MAX_ITEMS = 1000;
const MAX_DEPTH = 20;

/** A field that holds the wrong thing. */
export class FieldError extends InputError {
  constructor(readonly path: FieldPath, reason: string) {
    super(path.length > 0 ? `"${path.join(".")}" ${reason}` : `The front matter ${reason}`);
  }
}

export const text: Reader<string> = (value, { path, asWritten }) => {
  if (value === undefined || value === null) throw new FieldError(path, "is missing");
  if (typeof value === "object") throw new FieldError(path, "must be text");
  const result = typeof value === "string" ? value : String(asWritten?.(path) ?? value);
  if (result.length > MAX_TEXT) throw new FieldError(path, `is over ${MAX_TEXT} characters`);
  return result.toWellFormed();
};

/** Text that is not blank, without the space round it. */
export const name: Reader<string> = (value, place) => {
  const result = text(value, place).trim();
  if (result === "") throw new FieldError(place.path, "is empty");
  return result;
};

export const flag: Reader<boolean> = (value, { path }) => {
  if (/^(true|false)$/i.test(String(value))) return String(value).toLowerCase() === "true";
  throw new FieldError(path, "must be true or false");
};

export const json: Reader<Mapping> = (value, { path }) => {
  if (!isMapping(value)) throw new FieldError(path, "must be a mapping");
  if (isDeeperThan(value, MAX_DEPTH)) throw new FieldError(path, `nests over ${MAX_DEPTH} deep`);
  return value;
};

export function numberIn(minimum: number, maximum: number): Reader<number> {
  return (value, place) => {
    const result = typeof value === "number" ? value : Number(name(value, place));
    if (result >= minimum && result <= maximum) return result;
    throw new FieldError(place.path, `must be a number from ${minimum} to ${maximum}`);
  };
}

export function oneOf<T extends string>(choices: readonly T[]): Reader<T> {
  return (value, place) => {
    if (choices.includes(value as T)) return value as T;
    const written = name(value, place);
    const choice = choices.find((known) => known === written.toLowerCase().replace(/[- ]/g, "_"));
    if (choice) return choice;
    const found = oneLine(written, 40);
    throw new FieldError(place.path, `is "${found}": expected ${choices.join(", ")}`);
  };
}

export function optional<T>(read: Reader<T>): Reader<T | undefined>;
export function optional<T>(read: Reader<T>, fallback: T): Reader<T>;
export function optional<T>(read: Reader<T>, fallback?: T): Reader<T | undefined> {
  return (value, place) => value === undefined || value === null ? fallback : read(value, place);
}

/** A list. One item may stand alone. */
export function listOf<T>(read: Reader<T>): Reader<T[]> {
  return (value, place) => {
    if (value === undefined || value === null) return [];
    if (!Array.isArray(value)) return [read(value, place)];
    if (value.length > MAX_ITEMS) throw new FieldError(place.path, `has over ${MAX_ITEMS} items`);
    return value.map((item, index) => read(item, below(place, index)));
  };
}

export type Readers<T> = { [Key in keyof Required<T>]: Reader<T[Key]> };

/**
 * A mapping with known keys, in any letter case, read in the table's order. An unknown key goes
 * to `extra` where `keepsExtra` is set, unless it looks like a slip: a misspelt `evidence` must not
 * leave an atom unwatched.
 */
export function record<T>(readers: Readers<T>, keepsExtra = false): Reader<T> {
  const entries = Object.entries<Reader<unknown>>(readers);
  const folded = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");
  const known = new Map(entries.map(([key]) => [folded(key), key]));
  const slipFor = (key: string): string | undefined =>
    [...known].find(([plain]) => editDistance(plain, folded(key.slice(0, 40))) <= plain.length / 6)
      ?.[1];

  return (value, place) => {
    if (!isMapping(value)) throw new FieldError(place.path, "must be a mapping of fields");
    const spellings: Record<string, string> = {};
    const extra: [string, unknown][] = [];
    for (const written of Object.keys(value)) {
      if (Object.hasOwn(readers, written)) continue;
      const key = known.get(folded(written));
      const path = [...place.path, written];
      if (key && (key in value || key in spellings)) throw new FieldError(path, "is given twice");
      const slip = key ? undefined : slipFor(written);
      if (slip) throw new FieldError(path, `is not a field: did you mean "${slip}"?`);
      if (key) spellings[key] = written;
      else if (keepsExtra) extra.push([written, value[written]]);
      else throw new FieldError(path, "is not a field");
    }
    const result: Mapping = {};
    for (const [key, read] of entries) {
      const written = spellings[key] ?? key;
      const field = read(value[written], below(place, written));
      if (field !== undefined) result[key] = field;
    }
    if (extra.length > 0) result.extra = json(Object.fromEntries(extra), place);
    return result as T;
  };
}

function below({ path, asWritten }: FieldOrigin, step: string | number): FieldOrigin {
  return { path: [...path, step], asWritten };
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}
