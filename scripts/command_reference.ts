/**
 * Writes docs/commands.md from each command's `--help`. A test fails when that file is out of date.
 * @module
 */

import { allCommands, overview } from "../cli/about.ts";
import { helpText } from "../lib/command/parse.ts";
import type { CommandSpec } from "../lib/command/spec.ts";
import { codeBlock } from "../lib/markdown/write.ts";

/** The whole page. */
export async function commandReference(): Promise<string> {
  const blocks = [
    "# Commands",
    "Generated from `--help` by `deno task reference`.",
    codeBlock(await overview(), "text"),
    ...(await allCommands()).flatMap((command) => sectionsOf(command, command, [])),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function sectionsOf(top: CommandSpec, spec: CommandSpec, words: string[]): string[] {
  return [
    `${words.length === 0 ? "##" : "###"} ${[top.name, ...words].join(" ")}`,
    codeBlock(helpText(top, words), "text"),
    ...(spec.commands ?? []).flatMap((child) => sectionsOf(top, child, [...words, child.name])),
  ];
}

if (import.meta.main) {
  Deno.writeTextFileSync(new URL("../docs/commands.md", import.meta.url), await commandReference());
}
