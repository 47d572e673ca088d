/** What a shell command reads and writes in a project. */

import { join } from "node:path";
import type { ShellEdit } from "../../impact/editing.ts";
import { type Span, union } from "../../impact/lines.ts";
import type { Reading } from "../../impact/reading.ts";
import { trackedPath } from "../../impact/snapshot.ts";
import type { ShellCommand } from "../event.ts";
import { type Call, pathsOf, pipelinesOf } from "./calls.ts";
import { parsePowerShell } from "./powershell.ts";
import { VIEWERS } from "./viewers.ts";
import { parseShell } from "./words.ts";
import { reaches, writesOf } from "./writes.ts";

/** Each costs a few looks at the disk, and a command written by an agent has a handful. */
const MAX_PIPELINES = 200;
const MAX_NAMED_FILES = 50;
/** A longer command is not looked into. */
const MAX_COMMAND_LENGTH = 1024 * 1024;

export interface ShellEffects {
  readings: Reading[];
  shellEdit: ShellEdit;
}

interface ShellRead {
  /** Absolute. */
  location: string;
  lines(count: number): Span[];
}

export function effectsOf(
  { command, isPowerShell }: ShellCommand,
  { root, folder }: { root: string; folder: string },
): ShellEffects {
  const parse = isPowerShell ? parsePowerShell : parseShell;
  const statements = command.length > MAX_COMMAND_LENGTH ? [] : parse(command);
  const pipelines = pipelinesOf(statements, folder).slice(0, MAX_PIPELINES);
  const writes = pipelines.flat().map(writesOf);
  const places = writes.flatMap(({ places }) => places);
  return {
    readings: pipelines.flatMap(readsOf).flatMap(({ location, lines }) => {
      const path = trackedPath(root, location);
      return path === undefined ? [] : { path, lines };
    }),
    shellEdit: {
      targets: writes.flatMap(({ targets }) => targets).flatMap((at) =>
        trackedPath(root, at) ?? []
      ),
      named: places.slice(0, MAX_NAMED_FILES).flatMap((at) => trackedPath(root, at) ?? []),
      explains: places.length > 0 ? (path) => reaches(places, join(root, path)) : undefined,
    },
  };
}

/** A pipeline counts only if all of it shows whole lines: `cat a | grep b` is a search. */
function readsOf(pipeline: readonly Call[]): ShellRead[] {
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
