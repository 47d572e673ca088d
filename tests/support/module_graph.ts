import assert from "node:assert/strict";
import { exec, repoPath } from "./run.ts";

export interface Module {
  specifier: string;
  dependencies?: {
    code?: { specifier: string };
    type?: { specifier: string };
    isDynamic?: boolean;
  }[];
}

/** What `deno info` finds from `entry`, with this project's import map. */
export async function moduleGraph(entry: string): Promise<{ roots: string[]; modules: Module[] }> {
  const args = ["info", "--json", "--config", "deno.json", entry];
  const result = await exec(Deno.execPath(), args, { cwd: repoPath(".") });
  assert.equal(result.code, 0, result.stderr);
  return result.json;
}

/** The specifiers that importing `entry` loads at once, or with `lazy` all that it can come to load. */
export async function loadedBy(entry: string, { lazy = false } = {}) {
  const { roots, modules } = await moduleGraph(entry);
  const imports = new Map(modules.map(({ specifier, dependencies }) => [specifier, dependencies]));
  const loaded = new Set(roots);
  for (const specifier of loaded) {
    for (const { code, isDynamic } of imports.get(specifier) ?? []) {
      if (code && (lazy || !isDynamic)) loaded.add(code.specifier);
    }
  }
  return [...loaded];
}
