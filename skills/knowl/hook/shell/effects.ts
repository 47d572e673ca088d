/** What a shell command reads and writes in a project. */

import { join } from "node:path";
import type { ShellEdit } from "../../impact/editing.ts";
import type { Reading } from "../../impact/reading.ts";
import { trackedPath } from "../../impact/snapshot.ts";
import { pipelinesOf } from "./calls.ts";
import { readsOf } from "./reads.ts";
import { reaches, writesOf } from "./writes.ts";

/** Each costs a few looks at the disk, and a command written by an agent has a handful. */
const MAX_PIPELINES = 200;

export interface ShellEffects {
  readings: Reading[];
  shellEdit: ShellEdit;
}

export function effectsOf(
  command: string,
  { root, folder }: { root: string; folder: string },
): ShellEffects {
  const pipelines = pipelinesOf(command, folder).slice(0, MAX_PIPELINES);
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
      explains: places.length > 0 ? (path) => reaches(places, join(root, path)) : undefined,
    },
  };
}
