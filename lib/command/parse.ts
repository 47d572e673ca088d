/** The only module that knows which command parser lorekit uses. */

import { Argument, Command, CommanderError, Option } from "commander";
import { InputError } from "../errors.ts";
import { Invocation } from "./invocation.ts";
import { type CommandSpec, longName } from "./spec.ts";

/** A fixed width keeps help the same on every terminal and in the generated reference. */
const HELP_WIDTH = 100;

interface Outcome {
  options: Map<string, string[]>;
  printed: string;
  invocation?: Invocation;
}

/**
 * Parses `args`, giving the help text instead when that was asked for.
 *
 * @throws {InputError} On wrong usage.
 */
export function parseCommand(spec: CommandSpec, args: readonly string[]): Invocation | string {
  const outcome: Outcome = { options: new Map(), printed: "" };
  const print = (text: string): void => void (outcome.printed += text);
  const program = new Command(`lorekit ${spec.name}`).exitOverride().configureOutput({
    writeOut: print,
    writeErr: print,
    getOutHelpWidth: () => HELP_WIDTH,
    getErrHelpWidth: () => HELP_WIDTH,
    getOutHasColors: () => false,
    getErrHasColors: () => false,
  });
  declare(program, spec, [], outcome);
  try {
    program.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (!error.code.startsWith("commander.help")) throw usageError(spec, error);
  }
  return outcome.invocation ?? outcome.printed;
}

/** The text of `--help` for a command, or for its subcommand named by `words`. */
export function helpText(spec: CommandSpec, words: readonly string[] = []): string {
  return parseCommand(spec, [...words, "--help"]) as string;
}

function declare(command: Command, spec: CommandSpec, words: string[], outcome: Outcome): void {
  command.description(spec.summary).addHelpText("after", epilogue(spec));
  for (const { name, help, choices } of spec.operands ?? []) {
    const operand = new Argument(name, help);
    command.addArgument(choices ? operand.choices(choices) : operand);
  }
  for (const optionSpec of spec.options ?? []) {
    const { flags, help, choices, repeatable, hidden = false } = optionSpec;
    const option = new Option(flags, repeatable ? `${help} (repeatable)` : help).hideHelp(hidden);
    command.addOption(choices ? option.choices(choices) : option);
    command.on(`option:${option.name()}`, (value?: string | null) => {
      const values = outcome.options.get(longName(optionSpec)) ?? [];
      if (typeof value === "string") values.push(value);
      outcome.options.set(longName(optionSpec), values);
    });
  }
  for (const child of spec.commands ?? []) {
    declare(command.command(child.name), child, [...words, child.name], outcome);
  }
  if (spec.commands) return;
  command.allowUnknownOption(spec.freeText ?? false);
  command.action(() => {
    outcome.invocation = new Invocation(words.join(" "), command.args, outcome.options);
  });
}

function epilogue({ notes, examples }: CommandSpec): string {
  const exampleBlock = examples && ["Examples:", ...examples].join("\n  ");
  return [notes, exampleBlock].filter(Boolean).map((block) => `\n${block}`).join("\n");
}

function usageError(spec: CommandSpec, error: CommanderError): InputError {
  const reason = error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
  return new InputError(`${reason}\nSee "lorekit ${spec.name} --help"`);
}
