/** Commands described as data, so that parsing, help, completions and docs share one source. */

/** A flag. */
export interface OptionSpec {
  /** Such as `--json`, `--domain <name>` or `-o, --output <path>`. */
  flags: string;
  help: string;
  choices?: readonly string[];
  /** May be given several times. */
  repeatable?: boolean;
  /** Passed by the front door, not by people, and so left out of help. */
  hidden?: boolean;
}

/** A positional argument. */
export interface OperandSpec {
  /** `<required>`, `[optional]`, or either with `...` after the name. */
  name: string;
  help: string;
  choices?: readonly string[];
}

/** A command, or a group of subcommands. */
export interface CommandSpec {
  name: string;
  /** One line, shown in lists of commands and on top of the help. */
  summary: string;
  /** Printed after the options: exit codes, variables, anything a flag's line cannot hold. */
  notes?: string;
  operands?: readonly OperandSpec[];
  options?: readonly OptionSpec[];
  /** Takes an unknown word that starts with a dash as an operand, for operands that are any text. */
  freeText?: boolean;
  /** Whole command lines that work as they stand. */
  examples?: readonly string[];
  commands?: readonly CommandSpec[];
}

/** The flag that every reporting command has. */
export const JSON_OPTION: OptionSpec = { flags: "--json", help: "print one JSON value" };

/** The long name of a flag without its dashes: `output` for `-o, --output <path>`. */
export function longName(option: OptionSpec): string {
  return /--([\w-]+)/.exec(option.flags)?.[1] ?? option.flags;
}

/** The flag that every command has. */
export const HELP_OPTION: OptionSpec = { flags: "-h, --help", help: "show this help" };

/** Whether a value follows the flag. */
export function takesValue(option: OptionSpec): boolean {
  return option.flags.includes("<");
}
