/** The scripts, tasks and targets that a project's manifests define. */

import { posix } from "node:path";
import { isMapping } from "../../../../../lib/mapping.ts";

/** One kind of manifest. */
interface Runner {
  verbs: readonly string[];
  file: RegExp;
  scripts(text: string): string[];
}

const RUNNERS: readonly Runner[] = [
  {
    verbs: ["npm", "pnpm", "yarn", "bun"],
    file: /^package\.json$/,
    // These tools also run the program that a dependency installs.
    scripts: (text) => keysOf(text, ["scripts", "dependencies", "devDependencies"]),
  },
  { verbs: ["composer"], file: /^composer\.json$/, scripts: (text) => keysOf(text, ["scripts"]) },
  { verbs: ["deno"], file: /^deno\.json$/, scripts: (text) => keysOf(text, ["tasks"]) },
  {
    verbs: ["make"],
    file: /^(GNU)?makefile$|\.mk$/i,
    scripts: (text) => captured(text, /^([\w%./ -]+):(?!=)/gm).flatMap((it) => it.split(" ")),
  },
  {
    verbs: ["just"],
    file: /^\.?justfile$/i,
    scripts: (text) => captured(text, /^(?:alias |@)?([\w-]+)[^\n]*:/gm),
  },
  {
    verbs: ["task"],
    file: /^taskfile(\.\w+)?\.ya?ml$/i,
    scripts: (text) => captured(text, /^ {2}["']?([\w:-]+?)["']?:(?: |$)/gm),
  },
];

/** Whether the file at `path` is one in which the scripts that `verb` runs, or any, are defined. */
export function definesScripts(path: string, verb?: string): boolean {
  const runner = runnerOf(path);
  return runner !== undefined && (verb === undefined || runner.verbs.includes(verb));
}

/** The names that the manifest at `path` gives its tool to run. */
export function scriptsIn(path: string, text: string): string[] {
  return runnerOf(path)?.scripts(text) ?? [];
}

function runnerOf(path: string): Runner | undefined {
  const name = posix.basename(path);
  return RUNNERS.find(({ file }) => file.test(name));
}

function keysOf(json: string, sections: readonly string[]): string[] {
  try {
    const manifest: unknown = JSON.parse(json);
    return sections.map((it) => isMapping(manifest) && manifest[it]).filter(isMapping)
      .flatMap(Object.keys);
  } catch {
    // In a broken manifest every key may be a script, and none must pass for removed.
    return captured(json, /"([^"]+)"\s*:/g);
  }
}

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name]) => name);
}
