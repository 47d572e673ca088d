/** One connector's section of `harness.config.json`. */

import { InputError } from "../../../../lib/errors.ts";
import { isMapping } from "../../../../lib/mapping.ts";

/** The configuration itself remarks on these. */
const VARIABLE_KEYS = ["apiKeyEnv", "baseUrlEnv"];

/** Checks each value as it is asked for. Keys are dotted, such as `filters.status`. */
export class Settings {
  readonly #asked = new Set(VARIABLE_KEYS);

  constructor(private readonly connector: string, private readonly values: object) {}

  text(key: string): string | undefined {
    const value = this.#value(key);
    if (value === undefined) return undefined;
    return isText(value) ? value.trim() : this.refuse(key, "a string that is not empty");
  }

  texts(key: string): string[] {
    const value = this.#value(key) ?? [];
    if (Array.isArray(value) && value.every(isText)) return value.map((item) => item.trim());
    return this.refuse(key, "a list of strings");
  }

  positiveNumber(key: string): number | undefined {
    const value = this.#value(key);
    if (value === undefined || (typeof value === "number" && value > 0)) return value;
    return this.refuse(key, "a number above 0");
  }

  /** @throws {InputError} Always. */
  refuse(key: string, expected: string): never {
    throw new InputError(`Cannot use the configuration: ${this.#name(key)} must be ${expected}`);
  }

  /** A remark for each key that was never asked for. A misspelt filter would select too much. */
  remarks(): string[] {
    const keys = Object.entries(this.values).flatMap(([key, value]) =>
      isMapping(value) ? Object.keys(value).map((inner) => `${key}.${inner}`) : key
    );
    const known = [...this.#asked].slice(VARIABLE_KEYS.length).join(", ");
    return keys.filter((key) => !this.#asked.has(key))
      .map((key) => `Ignored the setting ${this.#name(key)}: expected one of ${known}`);
  }

  #value(key: string): unknown {
    this.#asked.add(key);
    return key.split(".").reduce<unknown>(
      (value, part) => isMapping(value) ? value[part] : undefined,
      this.values,
    );
  }

  #name(key: string): string {
    return `"graph.connectors.${this.connector}.${key}"`;
  }
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
