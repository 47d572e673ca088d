/** The lines that a shell command shows. */

import { type Span, union } from "../../impact/lines.ts";
import { type Call, pathsOf } from "./calls.ts";
import { VIEWERS } from "./viewers.ts";

export interface ShellRead {
  /** Absolute. */
  location: string;
  lines(count: number): Span[];
}

/** A pipeline counts only if all of it shows whole lines: `cat a | grep b` is a search. */
export function readsOf(pipeline: readonly Call[]): ShellRead[] {
  const viewings = pipeline.map(({ program, args }) => VIEWERS.get(program)?.(args));
  if (pipeline.some(({ isRedirected }) => isRedirected)) return [];
  if (!viewings.every((viewing) => viewing !== undefined)) return [];
  const [{ input, folder, program }] = pipeline;
  const [{ files }, ...later] = viewings;
  if (later.some((viewing) => viewing.files.length > 0)) return [];
  const locations = (files.length > 0 ? files : input ? [input] : [])
    .flatMap((word) => pathsOf(word, folder));
  // Several files run together, and then nothing says where each one's lines fall.
  const counts = ({ program }: Pick<Call, "program">): boolean => /^(head|tail|sed)$/.test(program);
  const runTogether = program === "sed" || pipeline.slice(1).some(counts);
  if (locations.length > 1 && runTogether) return [];
  const lines = (count: number): Span[] => {
    const all = Array.from({ length: count }, (_, index) => index + 1);
    const shown = viewings.reduce((numbers, { select }) => select(numbers), all);
    return union(shown.map((line) => [line, line]));
  };
  return locations.map((location) => ({ location, lines }));
}
