/** The programs that a shell command runs, each with the folder that it runs in. */

import { basename, dirname, join, resolve } from "node:path";
import { isGranted } from "../../../../lib/files/paths.ts";
import { entryAt } from "../../code/entry.ts";
import type { Command, Statement, Word } from "./words.ts";

const MAX_GLOB_MATCHES = 200;
/** Words that may stand before a program's name. */
const PREFIX = /^(\w+=.*|[{!]|if|then|else|elif|while|do|time|command|builtin|env|sudo|nice)$/s;

export interface Call extends Command {
  program: string;
  args: Word[];
  /** Absent after a `cd` to a place that is not known. */
  folder?: string;
}

/** The pipelines of a command, when it is started in the folder `start`. */
export function pipelinesOf(statements: readonly Statement[], start: string): Call[][] {
  const pipelines: Call[][] = [];
  const outer: (string | undefined)[] = [];
  let folder: string | undefined = start;
  for (const statement of statements) {
    if (statement === "(") outer.push(folder);
    else if (statement === ")") folder = outer.length > 0 ? outer.pop() : folder;
    else if (statement.some(({ words, outputs }) => words.length + outputs.length > 0)) {
      const calls: Call[] = statement.map((command) => callOf(command, folder));
      if (calls.length === 1 && /^(cd|pushd|popd)$/.test(calls[0].program)) {
        const target = calls[0].args.find(({ text }) => !text.startsWith("-"));
        folder = target && pathOf(target, folder);
      } else pipelines.push(calls);
    }
  }
  return pipelines;
}

/** The absolute paths that a word names. A wildcard is understood in the last part only. */
export function pathsOf(word: Word, folder: string | undefined): string[] {
  const path = pathOf(word, folder);
  if (path === undefined || !word.isGlob) return path ? [path] : [];
  const parent = dirname(path);
  if (!isGranted(parent) || !entryAt(parent)?.isDirectory) return [];
  return [...Deno.readDirSync(parent)].map(({ name }) => name)
    .filter((name) => !name.startsWith(".") && fitsGlob(name, basename(path)))
    .sort().slice(0, MAX_GLOB_MATCHES).map((name) => join(parent, name));
}

/** Whether `text` fits a pattern of `*` and `?`. Unlike a regular expression, it cannot blow up. */
export function fitsGlob(text: string, pattern: string): boolean {
  let [at, next, star, retry] = [0, 0, -1, 0];
  while (at < text.length) {
    if (pattern[next] === "*") [star, retry] = [next++, at];
    else if (pattern[next] === "?" || pattern[next] === text[at]) [at, next] = [at + 1, next + 1];
    else if (star >= 0) [at, next] = [++retry, star + 1];
    else return false;
  }
  return /^\**$/.test(pattern.slice(next));
}

export function pathOf({ text, isUnknown }: Word, folder: string | undefined): string | undefined {
  if (isUnknown || text === "" || text.startsWith("~") || text.includes("\0")) return undefined;
  return folder === undefined && !text.startsWith("/") ? undefined : resolve(folder ?? "/", text);
}

function callOf(command: Command, folder: string | undefined): Call {
  const first = command.words.findIndex(({ text }) => !PREFIX.test(text));
  const [program, ...args] = first < 0 ? [] : command.words.slice(first);
  return { ...command, program: basename(program?.text ?? ""), args, folder };
}
