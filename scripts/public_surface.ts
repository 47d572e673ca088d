/**
 * Records new exports and flags in tests/compatibility/surface.txt. It never removes a line: a
 * released one is a promise, and a test fails while the code does not keep it.
 * @module
 */

import { allCommands } from "../cli/about.ts";
import type { CommandSpec } from "../lib/command/spec.ts";
import { librarySurface } from "./surface/library.ts";

const SNAPSHOT = new URL("../tests/compatibility/surface.txt", import.meta.url);

/** What the code offers now. */
export async function currentSurface(): Promise<Set<string>> {
  const commands = (await allCommands()).flatMap((command) => commandLines(command, "lorekit"));
  return new Set([...commands, ...await librarySurface()]);
}

/** What has been promised. */
export function recordedSurface(): Set<string> {
  return new Set(Deno.readTextFileSync(SNAPSHOT).split("\n").filter(Boolean));
}

/** Hidden flags count too: `lorekit permissions` prints them into people's CI jobs. */
function commandLines(spec: CommandSpec, parent: string): string[] {
  const path = `${parent} ${spec.name}`;
  const operands = (spec.operands ?? []).map(({ name, choices }, index) => (
    { text: `operand ${index + 1} ${name}`, choices }
  ));
  const options = (spec.options ?? []).map(({ flags, choices }) => ({ text: flags, choices }));
  return [
    path,
    ...[...operands, ...options].flatMap(({ text, choices = [] }) => [
      `${path} ${text}`,
      ...choices.map((choice) => `${path} ${text} = ${choice}`),
    ]),
    ...(spec.commands ?? []).flatMap((child) => commandLines(child, path)),
  ];
}

if (import.meta.main) {
  const lines = [...recordedSurface().union(await currentSurface())].sort();
  Deno.writeTextFileSync(SNAPSHOT, `${lines.join("\n")}\n`);
}
