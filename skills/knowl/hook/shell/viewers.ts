/** The programs that show a file's lines. A new one is one function and one line in the table. */

import type { Word } from "./words.ts";

/** Takes the numbers of the lines that come in, and gives those that go out. */
export type Selection = (lines: number[]) => number[];

export interface Viewing {
  files: Word[];
  select: Selection;
}

/** Gives nothing for arguments with which the program does anything but show whole lines. */
type Viewer = (args: Word[]) => Viewing | undefined;

const DEFAULT_COUNT = "10";
const SED_PRINT = /^(\d+|\$)(?:,(\+?\d+|\$))?p$/;

export const VIEWERS: ReadonlyMap<string, Viewer> = new Map([
  ["cat", whole],
  ["nl", whole],
  ["less", whole],
  ["more", whole],
  ["tee", () => ({ files: [], select: (lines) => lines })],
  ["head", counted(head)],
  ["tail", counted(tail)],
  ["sed", sed],
]);

function whole(args: Word[]): Viewing {
  return { files: args.filter(({ text }) => !text.startsWith("-")), select: (lines) => lines };
}

function head(lines: number[], count: string): number[] {
  return count === "-0" ? lines : lines.slice(0, Number(count));
}

function tail(lines: number[], count: string): number[] {
  const number = Math.abs(Number(count));
  return lines.slice(Math.max(count.startsWith("+") ? number - 1 : lines.length - number, 0));
}

function counted(select: (lines: number[], count: string) => number[]): Viewer {
  return (args) => {
    const files: Word[] = [];
    let count = DEFAULT_COUNT;
    for (let index = 0; index < args.length; index++) {
      const { text } = args[index];
      const joined = /^(?:-n|--lines=|-(?=\d)|(?=\+\d))(.+)$/.exec(text);
      if (text === "-n" || text === "--lines") count = args[++index]?.text ?? "";
      else if (joined) count = joined[1];
      else if (!text.startsWith("-")) files.push(args[index]);
      else if (!/^(-[qv-]?|--quiet|--silent|--verbose)$/.test(text)) return undefined;
    }
    if (!/^[+-]?\d+$/.test(count)) return undefined;
    return { files, select: (lines) => select(lines, count) };
  };
}

/** `sed -n` with scripts that print ranges of lines, and may quit after them. */
function sed(args: Word[]): Viewing | undefined {
  const operands = args.filter(({ text }) => !text.startsWith("-"));
  const flags = args.map(({ text }) => text).filter((text) => text.startsWith("-"));
  const isQuiet = flags.some((flag) => /^(-[Er]*n|--quiet|--silent)/.test(flag));
  const isPlain = flags.every((flag) => /^(-[nEr]*e?|--|--quiet|--silent)$/.test(flag));
  if (!isQuiet || !isPlain) return undefined;
  const named = args.filter((_, index) => /^-\w*e$/.test(args[index - 1]?.text ?? ""));
  const scripts = named.length > 0 ? named : operands.slice(0, 1);
  const prints = scripts.flatMap(({ text }) => text.replace(/[ \t]/g, "").split(/[;\n]/))
    .filter((step) => !/^(\d+q)?$/.test(step)).map((step) => SED_PRINT.exec(step));
  if (prints.length === 0 || !prints.every((print) => print !== null)) return undefined;
  return {
    files: operands.filter((word) => !scripts.includes(word)),
    select: (lines) =>
      prints.flatMap(([, from, to = from]) => {
        const place = (address: string): number => address === "$" ? lines.length : Number(address);
        const last = to.startsWith("+") ? place(from) + Number(to) : place(to);
        return lines.slice(Math.max(place(from) - 1, 0), Math.max(last, place(from)));
      }),
  };
}
