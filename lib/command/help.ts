/** The text of `--help`. */

import { type CommandSpec, HELP_OPTION, type OperandSpec, type OptionSpec } from "./spec.ts";

/** A fixed width keeps help the same on every terminal and in the generated reference. */
const WIDTH = 100;

type Row = readonly [term: string, description: string];

/** The help of `spec`, which is called by the words in `name`. */
export function helpOf(spec: CommandSpec, name: string): string {
  const { summary, notes, examples, commands = [], operands = [], options = [] } = spec;
  const shown = [...options.filter(({ hidden }) => !hidden), HELP_OPTION];
  const sections: [string, Row[]][] = [
    ["Commands", commands.map((child) => [`${child.name}${synopsis(child)}`, child.summary])],
    ["Arguments", operands.map((operand) => [operand.name, describe(operand)])],
    ["Options", shown.map((option) => [option.flags, describe(option)])],
  ];
  const column = Math.max(...sections.flatMap(([, rows]) => rows.map(([term]) => term.length))) + 4;
  const blocks = [
    `Usage: ${name}${synopsis(spec)} [options]`,
    summary,
    ...sections.filter(([, rows]) => rows.length > 0)
      .map(([title, rows]) => [`${title}:`, ...rows.map((it) => row(it, column))].join("\n")),
    notes,
    examples && ["Examples:", ...examples].join("\n  "),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function synopsis({ commands, operands = [] }: CommandSpec): string {
  return commands ? " <command>" : operands.map(({ name }) => ` ${name}`).join("");
}

function describe(spec: OperandSpec | OptionSpec): string {
  const repeatable = "repeatable" in spec && spec.repeatable ? " (repeatable)" : "";
  return `${spec.help}${spec.choices ? ` (${spec.choices.join(", ")})` : ""}${repeatable}`;
}

function row([term, description]: Row, column: number): string {
  const lines = description.match(new RegExp(`\\S(?:.{0,${WIDTH - column - 1}}(?!\\S)|\\S*)`, "g"));
  return `  ${term}`.padEnd(column) + (lines ?? []).join(`\n${" ".repeat(column)}`);
}
