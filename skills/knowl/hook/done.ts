/** What a tool call does to the files of the project. */

import { resolve } from "node:path";
import type { Done } from "../impact/activity.ts";
import type { Reader } from "../impact/readers.ts";
import { trackedPath } from "../impact/snapshot.ts";
import type { HookEvent } from "./event.ts";

export async function doneBy(reader: Reader, event: HookEvent): Promise<Done> {
  const { root } = reader.store;
  const { cwd, read, edits = [], shell } = event;
  if (shell) {
    const { effectsOf } = await import("./shell/effects.ts");
    const start = event.moment === "before" ? cwd : shellStart(reader) ?? cwd;
    return effectsOf(shell, { root, folder: resolve(start, shell.folder ?? ".") });
  }
  const located = <T extends { file: string }>(use: T): (T & { path: string })[] => {
    const path = trackedPath(root, resolve(cwd, use.file));
    return path === undefined ? [] : [{ ...use, path }];
  };
  return { readings: read && located(read), edits: edits.flatMap(located) };
}

/** Keeps where a command starts. The event after it has the folder that its `cd` led to. */
export function noteShellStart({ db, key }: Reader, folder: string | null): void {
  db.run("UPDATE impact_readers SET shell_folder = ? WHERE key = ?", folder, key);
}

function shellStart({ db, key }: Reader): string | null | undefined {
  const query = "SELECT shell_folder AS folder FROM impact_readers WHERE key = ?";
  return db.get<{ folder: string | null }>(query, key)?.folder;
}
