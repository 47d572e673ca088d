/** The command tree, flattened into what each shell's script needs. */

import { type CommandSpec, HELP_OPTION, longName, takesValue } from "../../lib/command/spec.ts";

/** A word to offer. */
export interface Candidate {
  word: string;
  help: string;
}

/** A flag to offer, by its long name. */
export interface Flag extends Candidate {
  takesValue: boolean;
  choices: readonly string[];
}

/** What may follow one sequence of command words, such as `lorekit knowl config`. */
export interface Context {
  path: string;
  /** Subcommands, or the choices of an operand. */
  words: Candidate[];
  flags: Flag[];
}

/** The context of `spec` and those of all its subcommands. */
export function contextsOf(spec: CommandSpec, path: string = spec.name): Context[] {
  const { commands = [], operands = [], options = [] } = spec;
  const words = [
    ...commands.map(({ name, summary }) => ({ word: name, help: summary })),
    ...operands.flatMap(({ choices = [], help }) => choices.map((word) => ({ word, help }))),
  ];
  const flags = [...options, HELP_OPTION]
    .filter((option) => !option.hidden)
    .map((option) => ({
      word: `--${longName(option)}`,
      help: option.help,
      takesValue: takesValue(option),
      choices: option.choices ?? [],
    }));
  const below = commands.flatMap((child) => contextsOf(child, `${path} ${child.name}`));
  return [{ path, words, flags }, ...below];
}
