/** What a shell command reads and writes in a project. */

import { join } from "node:path";
import type { ShellEdit } from "../../impact/editing.ts";
import type { Reading } from "../../impact/reading.ts";
import { trackedPath } from "../../impact/snapshot.ts";
import type { ShellCommand } from "../event.ts";
import { pipelinesOf } from "./calls.ts";
import { parsePowerShell } from "./powershell.ts";
import { readsOf } from "./reads.ts";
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
