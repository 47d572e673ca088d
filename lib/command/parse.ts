/**
 * The only module that knows which argument parser lorekit uses. Every command line is parsed
 * twice, by the front door and by the skill, so it is Node's own, which costs no time to load.
 */

import { parseArgs } from "node:util";
import { InputError } from "../errors.ts";
import { editDistance, nearest } from "../nearest.ts";
import { helpOf } from "./help.ts";
import { Invocation } from "./invocation.ts";
import { type CommandSpec, HELP_OPTION, longName, type OptionSpec, takesValue } from "./spec.ts";

/** A mistake in a command line. `parseCommand` adds where to find help. */
class UsageError extends Error {}

/**
 * Parses `args`, giving the help text instead when that was asked for.
 *
 * @throws {InputError} On wrong usage.
 */
export function parseCommand(top: CommandSpec, args: readonly string[]): Invocation | string {
  const words: string[] = [];
  const name = (): string => ["lorekit", top.name, ...words].join(" ");
  let [spec, rest] = [top, args];
  try {
    while (spec.commands) {
      const [word = "--help", ...others] = rest;
      if (word === "--help" || word === "-h") return helpOf(spec, name());
      rest = word === "help" ? [...others, "--help"] : others;
      if (word === "help") continue;
      spec = spec.commands.find((child) => child.name === word) ??
        refuse("command", word, spec.commands.map((child) => child.name));
      words.push(word);
    }
    const { operands, options } = read(spec, rest);
    if (options.has("help")) return helpOf(spec, name());
    checkOperands(spec, operands);
    return new Invocation(words.join(" "), operands, options);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new InputError(`${error.message}\nSee "${name()} --help"`);
  }
}

/** The text of `--help` for a command, or for its subcommand named by `words`. */
export function helpText(spec: CommandSpec, words: readonly string[] = []): string {
  return parseCommand(spec, [...words, "--help"]) as string;
}

function read(
  spec: CommandSpec,
  args: readonly string[],
): { operands: string[]; options: Map<string, string[]> } {
  const known = new Map([...spec.options ?? [], HELP_OPTION].map((it) => [longName(it), it]));
  const settings = Object.fromEntries([...known].map(([name, option]) => {
    const short = /^-(\w),/.exec(option.flags)?.[1];
    return [
      name,
      { type: takesValue(option) ? "string" : "boolean", ...short && { short } } as const,
    ];
  }));
  const { tokens } = parseArgs({ args: [...args], options: settings, strict: false, tokens: true });
  const operands: string[] = [];
  const options = new Map<string, string[]>();
  // A word such as "-hello" comes as one token a letter; only its first says what it is.
  for (const [index, [token, ...letters]] of Map.groupBy(tokens, (it) => it.index)) {
    const word = args[index];
    const option = token.kind === "option" && letters.length === 0 && known.get(token.name);
    if (option) {
      const values = options.get(token.name) ?? [];
      options.set(token.name, [...values, ...valuesOf(option, token.value)]);
    } else if (token.kind === "positional") operands.push(token.value);
    else if (token.kind === "option-terminator") continue;
    else if (spec.freeText || /^-\d/.test(word)) operands.push(word);
    else refuse("flag", word.split("=")[0], [...known.keys()].map((name) => `--${name}`));
  }
  return { operands, options };
}

function valuesOf(option: OptionSpec, value: string | undefined): string[] {
  const flag = `--${longName(option)}`;
  if (!takesValue(option)) {
    if (value !== undefined) {
      throw new UsageError(`Cannot use ${flag} "${value}": it takes no value`);
    }
    return [];
  }
  if (value === undefined) throw new UsageError(`Missing the value of ${option.flags}`);
  const values = option.repeatable && option.choices ? value.split(",") : [value];
  for (const one of values) checkChoice(flag, one, option.choices);
  return values;
}

function checkOperands({ operands: expected = [] }: CommandSpec, given: readonly string[]): void {
  const missing = expected[given.length];
  if (missing?.name.startsWith("<")) {
    throw new UsageError(`Missing ${missing.name}: ${missing.help}`);
  }
  const repeated = expected.at(-1)?.name.includes("...") ? expected.at(-1) : undefined;
  for (const [index, value] of given.entries()) {
    const operand = expected[index] ?? repeated;
    if (!operand) throw new UsageError(`Cannot use "${value}": there is one argument too many`);
    checkChoice(operand.name, value, operand.choices);
  }
}

function checkChoice(name: string, value: string, choices: readonly string[] | undefined): void {
  if (!choices || choices.includes(value)) return;
  throw new UsageError(`Cannot use ${name} "${value}": expected one of ${choices.join(", ")}`);
}

function refuse(kind: string, word: string, choices: readonly string[]): never {
  const guess = nearest(word, choices);
  const isClose = guess && editDistance(guess, word.slice(0, 40)) <= 2;
  throw new UsageError(`Unknown ${kind} "${word}"${isClose ? `: did you mean "${guess}"?` : ""}`);
}
