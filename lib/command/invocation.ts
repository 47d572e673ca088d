import { InputError } from "../errors.ts";

/** A parsed command line. Flags go by their long name without dashes, such as `no-write`. */
export class Invocation {
  readonly #options: ReadonlyMap<string, readonly string[]>;

  constructor(
    /** The subcommand's words, such as `config get`; empty for the top command. */
    readonly subcommand: string,
    readonly operands: readonly string[],
    options: ReadonlyMap<string, readonly string[]>,
  ) {
    this.#options = options;
  }

  /** Whether the flag was given. */
  has(name: string): boolean {
    return this.#options.has(name);
  }

  /** The flag's last value. */
  value(name: string): string | undefined {
    return this.values(name).at(-1);
  }

  /** Every value of a repeatable flag, in order. */
  values(name: string): readonly string[] {
    return this.#options.get(name) ?? [];
  }

  /** The flag's value as a whole number of at least `minimum`. */
  integer(name: string, minimum = 0): number | undefined {
    const text = this.value(name);
    if (text === undefined) return undefined;
    if (!/^\d{1,15}$/.test(text) || Number(text) < minimum) {
      throw new InputError(
        `Cannot use --${name} "${text}": expected a whole number of at least ${minimum}`,
      );
    }
    return Number(text);
  }
}
